// This process as others see it: an id, the lock that proves it alive, and a bell that they can ring.
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, unlinkSync } from 'node:fs'
import { createServer, type Server, type Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { contain } from '../faults.ts'
import { getHostLockDirectory } from '../paths.ts'
import { getFileId } from '../store/files.ts'
import { takeLock } from '../store/lock.ts'

export interface Presence {
  id: string
  /** The address of a socket that carries no data: any byte means "look in the store". */
  bell: string
  onRing: () => void
  /** Creates the lock file and the socket again if they were deleted or replaced. Returns whether either was. */
  repair(): Promise<boolean>
  end(): void
}

/** macOS allows 104 bytes in a socket's path, and Linux 108. */
const MAX_SOCKET_PATH = 100

export const lockFile = (stateDir: string, id: string): string => join(stateDir, 'run', `${id}.lock`)

/** A host holds this second lock, so that it does not count as dead when `run/` is deleted. */
export const getHostLockFile = (id: string): string => join(getHostLockDirectory(), `process-${id}.lock`)

/** Best first. Some file systems, such as a Windows drive under WSL, cannot hold a socket. */
function bellAddresses(stateDir: string, id: string): string[] {
  if (process.platform === 'win32') return [`\\\\.\\pipe\\dsh-huddle-${id}`]
  const elsewhere = [tmpdir(), '/tmp'].map((folder) => join(folder, `dsh-huddle-${id}.sock`))
  return [join(stateDir, 'run', `${id}.sock`), ...elsewhere].filter(
    (path) => Buffer.byteLength(path) <= MAX_SOCKET_PATH,
  )
}

async function listenOnFirst(server: Server, [address = '', ...others]: string[]): Promise<string> {
  try {
    await once(server.listen(address), 'listening')
    return address
  } catch (error) {
    if (others.length === 0) throw error
    return listenOnFirst(server, others)
  }
}

export function removeTraces(stateDir: string, { id, bell }: { id: string; bell: string }): void {
  const lockFiles = [lockFile(stateDir, id), getHostLockFile(id)]
  for (const file of process.platform === 'win32' ? lockFiles : [...lockFiles, bell]) {
    try {
      unlinkSync(file)
    } catch {} // Windows refuses while another process probes the lock. An empty file left behind does no harm.
  }
}

export async function appear(stateDir: string): Promise<Presence> {
  const id = randomBytes(6).toString('hex')
  const file = lockFile(stateDir, id)
  let lock = takeLock(file)
  let lockFileId = getFileId(file)
  const callers = new Set<Socket>()
  const server = createServer((socket) => {
    callers.add(socket.unref())
    socket.on('data', () => presence.onRing())
    socket.on('error', () => {})
    // A short-lived caller may be gone before its ring was written.
    socket.on('close', () => callers.delete(socket) && presence.onRing())
  })
  const presence: Presence = {
    id,
    bell: '',
    onRing() {},
    async repair() {
      const isLockLost = getFileId(file) !== lockFileId
      if (isLockLost) {
        lock.close()
        lock = takeLock(file)
        lockFileId = getFileId(file)
      }
      const isSocketLost = process.platform !== 'win32' && !existsSync(presence.bell)
      if (isSocketLost) await once(server.close().listen(presence.bell), 'listening')
      return isLockLost || isSocketLost
    },
    end() {
      lock.close()
      server.close()
      for (const socket of callers) socket.destroy()
      removeTraces(stateDir, presence)
    },
  }
  presence.bell = await listenOnFirst(server.unref(), bellAddresses(stateDir, id)).catch((error) => {
    presence.end()
    throw error
  })
  server.on('error', () => {})
  return presence
}

/** A host's conversations stay open when the plugin reloads, so its presence must last as long as the process. */
export async function lastingPresence(stateDir: string): Promise<Presence> {
  const key = Symbol.for(`dsh-huddle.presence:${stateDir}`)
  const lasting = globalThis as Record<symbol, Presence | undefined>
  if (lasting[key]) return lasting[key]
  const presence = await appear(stateDir)
  // The connection must stay referenced, since garbage collection would release its lock.
  contain('lock this process', () => Object.assign(presence, { hostLock: takeLock(getHostLockFile(presence.id)) }))
  lasting[key] = presence
  return presence
}
