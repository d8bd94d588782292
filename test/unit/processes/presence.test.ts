import { once } from 'node:events'
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { openShell } from '../../../src/operations/shell.ts'
import { appear, removeTraces } from '../../../src/processes/presence.ts'
import { isLocked, takeLock } from '../../../src/store/lock.ts'
import { scratchFolder } from '../../rig/cleanup.ts'
import { gate } from '../../rig/until.ts'

function scratch() {
  const folder = scratchFolder('bell')
  onTestFinished(folder.remove)
  return folder.path
}

describe('a lock', () => {
  test('shows while it is held, however often it is probed, and not afterwards', () => {
    const file = join(scratch(), 'a.lock')
    const lock = takeLock(file)
    expect([isLocked(file), isLocked(file)]).toEqual([true, true])
    lock.close()
    expect(isLocked(file)).toBe(false)
  })

  test('is free when its file is missing or holds rubbish', () => {
    const file = join(scratch(), 'a.lock')
    expect(isLocked(file)).toBe(false)
    writeFileSync(file, 'x'.repeat(4096))
    expect(isLocked(file)).toBe(false)
  })

  test('counts as held when the probe fails', () => {
    const [folder, loop] = ['folder', 'loop'].map((name) => join(scratch(), name))
    mkdirSync(folder)
    symlinkSync(loop, loop)
    expect([isLocked(folder), isLocked(loop)]).toEqual([true, true])
  })
})

describe('a bell', () => {
  test("rings though the state and temporary folders are both too long for a socket's path", async () => {
    const deep = join(scratch(), '很长'.repeat(20))
    mkdirSync(deep)
    vi.stubEnv('TMPDIR', deep)
    const presence = await appear(deep).finally(vi.unstubAllEnvs)
    const rung = gate()
    presence.onRing = () => rung.open('rung')
    const line = connect(presence.bell)
    line.write('.')
    expect(await rung).toBe('rung')
    presence.end()
    await once(line.resume(), 'close')
    expect(readdirSync(join(deep, 'run'))).toEqual([])
  })

  test('is rung by a process that leaves straight after its commit', async () => {
    const stateDir = scratch()
    const listener = await openShell(stateDir)
    const heard = gate()
    listener.store.on('inbox', heard.open)
    const visitor = await openShell(stateDir)
    await visitor.store.write(() => visitor.store.announce('inbox', 'somebody'))
    await visitor.close()
    expect(await heard).toBe('somebody')
    await listener.close()
  })
})

test('a trace that cannot be removed, as on Windows during a probe, is no error', () => {
  const stateDir = scratch()
  // A folder stands in for a file that Windows refuses to delete.
  mkdirSync(join(stateDir, 'run/busy.lock'), { recursive: true })
  const bell = join(stateDir, 'run/busy.sock')
  writeFileSync(bell, '')
  removeTraces(stateDir, { id: 'busy', bell })
  expect(readdirSync(join(stateDir, 'run'))).toEqual(['busy.lock'])
})
