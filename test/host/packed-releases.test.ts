// The packed plugin, rather than its source, on the FAKES of later dsh releases in test/hosts/core020.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, test } from 'vitest'
import { RELEASES } from '../hosts/core020/releases.ts'
import { sharedTemplate } from '../rig/template.ts'
import { read } from '../unit/worktrees/scratch.ts'
import { sharedCore } from '../versions/support.ts'
import { sidecarsOn, writes } from './sidecars-support.ts'

const entry = join(await sharedTemplate(), 'profiles/web/node_modules/dsh-huddle/lib/index.js')
const plugin = await import(pathToFileURL(entry).href)

describe.each(RELEASES)('on $version', (release) => {
  const fixture = sharedCore(release, { plugin })
  const sidecars = sidecarsOn(fixture)

  test('the packed plugin asks, spawns and merges a worktree sidecar', async () => {
    const { parent: lead, repo } = await sidecars.inRepository()
    await fixture.tool(lead, 'conversation_spawn', { name: 'api', prompt: 'SAY started' })
    expect(await fixture.arrival(lead, 'started')).toHaveLength(1)
    const { reply } = await fixture.tool(lead, 'nest_ask_session', { session: 'api', message: 'SAY 8080' })
    expect(reply).toBe('8080')
    await sidecars.run(lead, '--worktree --name fix', writes('a.txt', 'fixed\n'))
    expect(read(repo, 'a.txt')).toBe('a\n')
    await fixture.command(lead, '/sidecar merge fix')
    expect(read(repo, 'a.txt')).toBe('fixed\n')
  })
})
