// Where a session or a message came from, which decides the rules that apply to it.
import type { Session } from './host.ts'

export interface Provenance {
  /** The conversation that `id` is a fork of. Where the host does not record it, the candidates' logs are searched. */
  findForkSource(id: string, listCandidates: (cwd: string) => Promise<string[]>): Promise<string | undefined>
  /** Whether the user continues the session's parent in it, so that it is not a delegation. */
  isSideChat(session: Session): boolean
  /** Whether an input of the session's current turn holds another session's text. */
  isRelayed(session: Session, messageId: string): boolean
}
