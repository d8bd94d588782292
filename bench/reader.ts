// The second process of the mail benchmark: it takes `count` messages and marks each delivered.
import { inbox, markRead } from '../src/operations/inbox.ts'
import { outsider } from '../src/operations/outside.ts'
import { openShell } from '../src/operations/shell.ts'

const [stateDir, count] = process.argv.slice(2)
const huddle = await openShell(stateDir)
const reader = await outsider(huddle, 'reader', '')
process.send('ready')
for (let taken = 0; taken < Number(count);) {
  const messages = await inbox(huddle, reader, { deadline: Infinity, signal: huddle.closing })
  markRead(huddle, messages)
  taken += messages.length
}
process.send('done')
await huddle.close()
