// The table of running turns and background jobs, from which any process can tell what works for a chain.
import type { Store } from '../store/store.ts'

export interface RunningWork {
  process: string
  session: string
  /** Empty for the session's running turn. */
  job: string
  chain: string
  /** The conversation that the session is, or works for. */
  conversation: string
  /** A job's command. */
  label: string
}

/** A subquery. Of another machine's work, only the running turns of shared conversations are known. */
export const RUNNING_WORK = `(
  SELECT * FROM running_work
  UNION ALL SELECT process, session, '', chain, session, '' FROM holds CROSS JOIN conversations ON id = session
    WHERE running AND kind = 'remote')`

/** One row for each turn or job, however many of `chainIds` it works for. */
export const listRunningWork = (store: Store, chainIds: string[]): RunningWork[] =>
  store.all(
    `SELECT * FROM ${RUNNING_WORK} WHERE chain IN (SELECT value FROM json_each(?)) GROUP BY process, session, job`,
    JSON.stringify(chainIds),
  )

export const listProcessWork = (store: Store, processId: string): RunningWork[] =>
  store.all('SELECT * FROM running_work WHERE process = ?', processId)

/** Inside a transaction. */
export function replaceSessionWork(store: Store, processId: string, sessionId: string, rows: RunningWork[]): void {
  store.run('DELETE FROM running_work WHERE process = ? AND session = ?', processId, sessionId)
  for (const { job, chain, conversation, label } of rows)
    store.run(
      'INSERT INTO running_work VALUES (?, ?, ?, ?, ?, ?)',
      processId,
      sessionId,
      job,
      chain,
      conversation,
      label,
    )
  store.announce('work', processId)
}
