// `node test/unit/core/make-store-fixture.ts` writes a small store of the current format. Run it once for each new format.
import { DatabaseSync } from 'node:sqlite'
import { fileURLToPath } from 'node:url'
import { conversationOf, remember } from '../../../src/directory/conversations.ts'
import { link } from '../../../src/directory/links.ts'
import { addChild } from '../../../src/directory/nest.ts'
import { newChain } from '../../../src/mail/chains.ts'
import { allow } from '../../../src/mail/consent.ts'
import { amend } from '../../../src/mail/messages.ts'
import { post } from '../../../src/mail/posting.ts'
import { insertRule } from '../../../src/rules/records.ts'
import { termsOf } from '../../../src/rules/rule.ts'
import { DEFAULTS } from '../../../src/settings.ts'
import { importSidecar } from '../../../src/sidecars/imported.ts'
import { keepTranscript, packTranscript } from '../../../src/sidecars/transcript.ts'
import { MIGRATIONS } from '../../../src/store/schema.ts'
import { Store } from '../../../src/store/store.ts'
import { saveWatch } from '../../../src/watches/watches.ts'
import { scratchFolder } from '../../rig/cleanup.ts'

const folder = scratchFolder('fixture')
const store = await Store.open(folder.path)
const core = { store, settings: DEFAULTS }
const transcript = await packTranscript([{ type: 'output', text: 'Fixed it.', thinking: '' }])
await store.write(() => {
  const [lead, api] = [
    ['lead', 'amber-otter', 'Release lead'],
    ['api', 'calm-heron', '接口'],
  ].map(([id, handle, title]) => {
    remember(store, id, { handle, title, cwd: '/shop', blank: 0 })
    return conversationOf(store, id)
  })
  link(store, 'lead', api, { name: 'backend', note: 'owns invoices' })
  addChild(store, lead, api)
  allow(store, {
    sender: 'api',
    target: 'lead',
    basis: 'person',
    senderMode: 'read-only',
    targetMode: 'workspace-write',
  })
  const from = { sender: 'lead', target: 'api', mode: 'queue', cause: { chain: newChain('lead'), hops: 1 } }
  amend(store, post(core, { ...from, kind: 'question', body: 'Which port?' }), { state: 'answered', reply: '8080' })
  amend(store, post(core, { ...from, kind: 'task', body: 'Migrate.' }), { state: 'held', reason: 'stop' })
  post(core, { ...from, kind: 'message', body: 'The schema changed.' })
  const made = { createdAt: 1, imported: false, addedBy: 'person', locked: true }
  insertRule(store, { id: 'rule-1', scope: 'conversation', owner: 'api', ...termsOf({ command: 'git push' }), ...made })
  saveWatch(store, {
    id: 'watch-1',
    watcher: 'lead',
    target: 'api',
    events: ['done'],
    wake: true,
    once: false,
    createdAt: 1,
  })
  const result = { text: 'The login works.', label: 'Fix the login', failed: false, noticeOwed: false }
  importSidecar(core, { id: 'child', parent: 'lead', name: 'fix-login', cwd: '/shop', createdAt: 1, result })
  keepTranscript(store, 'child', transcript)
})
store.close()

const db = new DatabaseSync(store.file)
db.exec('PRAGMA journal_mode = DELETE; PRAGMA page_size = 512')
db.prepare('VACUUM INTO ?').run(
  fileURLToPath(new URL(`../../fixtures/stores/format-${MIGRATIONS.length}.db`, import.meta.url)),
)
db.close()
folder.remove()
