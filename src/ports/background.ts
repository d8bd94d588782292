// The work that outlives the turn which started it: background jobs and subagents.
import type { Session } from './host.ts'

export interface Job {
  /** Unique in this process. */
  id: string
  label: string
}

export interface Background {
  /** The session's own jobs that have not ended. */
  listJobs(session: Session): Job[]
  /** Call after the host has booted. The listener runs when a job of the session starts or ends. */
  onJobsChanged(listener: (session: Session) => void): void
  /** The job's end starts no turn in its owner. */
  killJob(session: Session, jobId: string): void
  /** Until the subagent runs again, neither its messages nor its end start a turn in its parent. */
  suppressWakes(subagent: Session): void
}
