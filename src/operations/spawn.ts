// Creating a colleague. Everything that can refuse does so before the conversation exists.
import { realpath, stat } from 'node:fs/promises'
import { conversationOf, remember } from '../directory/conversations.ts'
import { checkNickname, link } from '../directory/links.ts'
import { HuddleError } from '../errors.ts'
import { contain } from '../faults.ts'
import { refundSpawn, spendSpawn } from '../mail/chains.ts'
import { explainHold } from '../mail/holding.ts'
import { brief } from '../mail/notices.ts'
import { checkBody, post } from '../mail/posting.ts'
import { expandPath, isWithin } from '../paths.ts'
import type { Session } from '../ports/host.ts'
import { exceedsPermissions } from '../ports/permissions.ts'
import { claim } from '../processes/holds.ts'
import { addLateAnswerNote, type Caller } from './caller.ts'
import type { Huddle } from './huddle.ts'
import { sentBy } from './send.ts'

export interface SpawnRequest {
  name?: string
  title?: string
  cwd?: string
  preset?: string
  prompt?: string
}

export async function spawn(huddle: Huddle, caller: Caller, request: SpawnRequest) {
  const { store, host } = huddle
  const { self, session: creator, cause } = caller
  if (host.role !== 'web' || !creator) {
    throw new HuddleError('unsupported', 'Only the web and desktop apps can spawn a conversation. Use a subagent here.')
  }
  const [name, title, preset, prompt] = [request.name, request.title, request.preset, request.prompt].map(
    (text) => text?.trim() || undefined,
  )
  if (prompt) checkBody(prompt)
  // The host refuses a title that it cleans away to nothing, but only once the conversation exists.
  const shown = (title ?? name)?.replace(/\p{Cc}/gu, ' ')
  if (shown && !/[^\s\p{C}]/u.test(shown)) throw new HuddleError('invalid', 'A title needs a visible character.')
  const requestedDirectory = await resolveDirectory(huddle, creator, request.cwd?.trim())
  // By default it joins the creator's workspace, and follows the creator into a worktree.
  const cwd = requestedDirectory ?? creator.cwd
  const workingDirectory = requestedDirectory ?? creator.getWorkingDirectory()
  await store.write(() => {
    if (name) checkNickname(store, self.id, name)
    spendSpawn(huddle, cause.chain)
  })
  const session = await host.create({ creator, cwd, workingDirectory, preset, title: shown }).catch((error) => {
    contain('refund a spawn', () => store.record(() => refundSpawn(store, cause.chain)))
    throw error
  })
  // The tools of a preset, requested or default, are known only once it is mounted.
  const isPresetReplaced = exceedsPermissions(session.getPermissions(), creator.getPermissions())
  if (isPresetReplaced) await session.copyAgentPreset(creator.id)
  const model = creator.model()
  if (model) session.startWith(model)
  await session.flush()

  // Until this commits the new session is blank, so neither the sidebar nor any list shows it.
  const result = await store.write(() => {
    // While the plugin unloads, nobody hears that the session opened, and its task must not wake it in another process.
    claim(store, huddle.processes, session.id)
    remember(store, session.id, { cwd: session.cwd, spawnedBy: self.id, spawnModel: model && JSON.stringify(model) })
    const peer = conversationOf(store, session.id)
    const made = name || prompt ? link(store, self.id, peer, { name }) : undefined
    brief(huddle, peer, self)
    const task = prompt
      ? post(huddle, { ...sentBy(caller), kind: 'task', target: peer.id, mode: 'queue', body: prompt })
      : undefined
    const notes = [
      isPresetReplaced &&
        `It uses your preset: ${preset ? `"${preset}"` : 'the default'} has tools that bypass your sandbox.`,
      task &&
        addLateAnswerNote(
          caller,
          task.state === 'held' ? explainHold(huddle, task) : 'Its result will arrive by itself. Do not poll.',
        ),
    ]
    return {
      ok: true,
      handle: peer.handle,
      sessionId: peer.id,
      name: made?.name,
      linked: made !== undefined,
      delivered: task?.state === 'queued',
      messageId: task?.id,
      note: notes.filter(Boolean).join(' ') || undefined,
    }
  })
  if (!result.delivered) {
    // New Session would reuse a blank conversation, with its title, permissions and links.
    await session.runEmptyTurn()
    await session.flush()
  }
  return result
}

/** Whether `session` may have another write in `folder`, which is a real path. */
export async function isWithinReach(host: Huddle['host'], session: Session, folder: string): Promise<boolean> {
  if (isWithin(await realpath(session.getWritableRoot()), folder)) return true
  // Entering a worktree can end a session's access to its own workspace, which a child must not regain.
  return session.getWorkingDirectory() === session.cwd && host.isWorkspace(folder)
}

/** Its folder is where it may write, so choosing one must not widen what the creator could do. */
async function resolveDirectory(
  { host }: Huddle,
  creator: Session,
  given: string | undefined,
): Promise<string | undefined> {
  if (!given) return undefined
  const path = expandPath(given, creator.getWorkingDirectory())
  const found = await stat(path).catch(() => undefined)
  if (!found?.isDirectory())
    throw new HuddleError('invalid', `${path} is not an existing folder. Create it first, or leave cwd out.`)
  const folder = await realpath(path)
  if (creator.sandbox() === 'danger-full-access' || (await isWithinReach(host, creator, folder))) return folder
  throw new HuddleError(
    'refused',
    `${folder} is outside your folder. It must be a workspace, which the user can add, and you must not be in a worktree.`,
  )
}
