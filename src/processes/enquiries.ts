// A shell has no host of its own, so it asks one that is running, through the store.
import { causeOf, HuddleError } from '../errors.ts'
import { contain } from '../faults.ts'
import type { Store } from '../store/store.ts'
import { startWait } from '../store/waiting.ts'
import type { Process } from './processes.ts'

/** A paused host never replies. */
const PATIENCE_MS = 5000

export interface Enquiry {
  about: string
  session: string
  /** JSON. */
  args: string
}

export async function enquire(store: Store, asker: string, host: Process, enquiry: Enquiry): Promise<unknown> {
  const id = await store.write(() => {
    const sql = 'INSERT INTO enquiries (asker, host, about, session, args) VALUES (?, ?, ?, ?, ?)'
    store.run(sql, asker, host.id, enquiry.about, enquiry.session, enquiry.args)
    store.announce('enquiries')
    return store.value<number>('SELECT last_insert_rowid()') as number
  })
  const read = () => store.value<string>('SELECT reply FROM enquiries WHERE id = ?', id)
  if (!read()) {
    const patience = { deadline: Date.now() + PATIENCE_MS }
    await startWait(patience, (end) => [store.on('enquiries', () => read() && end())]).ended
  }
  const reply = read()
  contain('forget an enquiry', () => store.record(() => store.run('DELETE FROM enquiries WHERE id = ?', id)))
  if (!reply) throw new HuddleError('unsupported', `The dsh process ${host.pid} does not respond. It may be paused.`)
  const { value, error } = JSON.parse(reply) as { value?: unknown; error?: string }
  if (error !== undefined) throw new HuddleError('unsupported', error)
  return value
}

export function replyToEnquiries(store: Store, self: string, replyTo: (enquiry: Enquiry) => Promise<unknown>): void {
  let seen = 0
  store.on('enquiries', () => {
    const sql = 'SELECT id, about, session, args FROM enquiries WHERE id > ? AND host = ? AND reply IS NULL ORDER BY id'
    for (const enquiry of store.all<Enquiry & { id: number }>(sql, seen, self)) {
      seen = enquiry.id
      contain('reply to a shell', async () => {
        const reply = await replyTo(enquiry).then(
          (value) => ({ value }),
          (error) => ({ error: causeOf(error) }),
        )
        await store.record(() => {
          store.run('UPDATE enquiries SET reply = ? WHERE id = ?', JSON.stringify(reply), enquiry.id)
          store.announce('enquiries')
        })
      })
    }
  })
}
