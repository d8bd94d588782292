import { cpSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { scratchFolder } from '../rig/cleanup.ts'
import { launch, until } from '../rig/index.ts'
import { sharedTemplate, tarballOf } from '../rig/template.ts'
import { SAMPLES } from '../unit/imports/samples.ts'
import { using } from './support.ts'

/** A stand-in for dsh-sidecar, which is not on npm: it has that package's name, and registers one of its tools and its command. */
function standIn(folder) {
  const manifest = { name: 'dsh-sidecar', version: '0.0.0', type: 'module', main: 'index.js' }
  const files = {
    'package.json': JSON.stringify({ ...manifest, dsh: { bundle: { patch: './patch.yml' } } }),
    'patch.yml': JSON.stringify([{ insert: [{ id: 'sidecar', name: 'dsh-sidecar' }] }]),
    'index.js': `
      export const inject = ['tools', 'commands']
      export function apply(ctx) {
        const output = { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] }
        const parameters = { type: 'object', properties: {} }
        ctx.tools.register({ name: 'sidecar_list', description: 'Stand-in', parameters, output, execute: async () => 'stand-in' })
        ctx.commands.register({ name: 'sidecar', description: 'Stand-in', handler: () => ({ kind: 'success', text: '' }) })
      }`,
  }
  mkdirSync(folder, { recursive: true })
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text)
  return folder
}

test.each(['before', 'after'])(
  'with an older plugin loaded %s ours, the host boots and says what to remove',
  async (order) => {
    const folder = scratchFolder('stand-in')
    onTestFinished(() => folder.remove())
    const plugins = [standIn(folder.path), tarballOf(await sharedTemplate())]
    const rig = await launch({ plugin: order === 'before' ? plugins : plugins.reverse(), start: false })
    onTestFinished(() => rig.close())
    cpSync(join(SAMPLES, 'sidecar-results'), rig.home, { recursive: true })
    await rig.host.start()
    const on = using(rig)
    const [lead] = await on.team('lead')
    const advice = 'Run "dsh plugin --profile web remove dsh-sidecar"'
    await until(() => on.host.output.includes(advice))
    for (const command of ['/huddle', '/huddle doctor']) expect(await on.command(lead, command)).toContain(advice)
    expect(await on.tool(lead, 'sidecar_list')).toBe('stand-in')
    expect(await on.tool(lead, 'conversation_list')).toMatchObject({ self: lead })
    // Its results are its own for as long as it runs.
    expect(on.rows('SELECT 1 FROM sidecars')).toEqual([])

    await on.host.stop()
    const without = using(rig, await rig.addHost({ patch: [{ id: 'sidecar', disabled: true }] }))
    expect(await without.command(lead, '/huddle doctor')).not.toContain(advice)
    expect(on.rows('SELECT 1 FROM sidecars')).toHaveLength(4)
  },
  180_000,
)
