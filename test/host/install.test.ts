// Each way of installing, from a repository of this checkout's files that lies outside it.
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { scratchFolder } from '../rig/cleanup.ts'
import { run, searchPath } from '../rig/dsh.ts'
import { checkout, launch } from '../rig/index.ts'
import { using } from './support.ts'

// Each test installs and builds, which a busy machine makes slow.
vi.setConfig({ testTimeout: 240_000 })

const folder = scratchFolder('install')
const [origin, clone] = ['origin', 'clone'].map((name) => join(folder.path, name))
const git = (cwd, ...args) => run('git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args], { cwd })
const pnpm = (...args) =>
  run('pnpm', args, { cwd: clone, env: { ...process.env, PATH: searchPath }, shell: process.platform === 'win32' })

beforeAll(async () => {
  const files = await git(checkout, 'ls-files', '-z', '--cached', '--others', '--exclude-standard')
  for (const file of files.split('\0')) {
    if (file && existsSync(join(checkout, file))) cpSync(join(checkout, file), join(origin, file))
  }
  await git(origin, 'init')
  await git(origin, 'add', '.')
  await git(origin, 'commit', '--no-gpg-sign', '-m', 'Release')
  await git(folder.path, 'clone', origin, clone)
  await pnpm('install', '--prefer-offline')
})
afterAll(() => folder.remove())

async function emptyHome() {
  const rig = await launch({ plugin: false, start: false })
  onTestFinished(() => rig.close())
  return rig
}

/** Resolves the metadata as the Plugins page does: packages/boot/app-boot/src/package-meta.ts in dsh, at 841f76d. */
function expectPluginMetadata(rig) {
  const requireFromProfile = createRequire(join(rig.home, 'profiles/web/package.json'))
  const packageDirectory = dirname(requireFromProfile.resolve('dsh-huddle/package.json'))
  const readPackageFile = (path) => readFileSync(join(packageDirectory, path), 'utf8')
  for (const [language, script] of Object.entries({ en: /^\P{Script=Han}+$/u, zh: /\p{Script=Han}/u })) {
    const { title, description, detail } = requireFromProfile(`dsh-huddle/locale/${language}.json`).meta
    // packages/util/plugin-detail/README.md, at f3436fe: a relative Markdown path without `.` or `..` segments.
    expect(detail).toMatch(/^(\w+\/)*\w[\w.]*\.md$/)
    for (const text of [title, description, readPackageFile(detail)]) expect(text).toMatch(script)
  }
  const icon = readPackageFile(requireFromProfile('dsh-huddle/package.json').icon)
  expect(icon).toMatch(/^<svg xmlns="http:\/\/www\.w3\.org\/2000\/svg"/)
  expect(Buffer.byteLength(icon)).toBeLessThanOrEqual(256 * 1024)
}

async function expectMainJob(rig) {
  expectPluginMetadata(rig)
  const on = using(rig, await rig.host.start())
  const [lead] = await on.team('lead', 'api')
  const answer = await on.tool(lead, 'nest_ask_session', { session: 'api', message: 'SAY installed' })
  expect(answer.reply).toBe('installed')
  // This needs libraries that are loaded only when first used.
  await on.tool(lead, 'conversation_rule', { action: 'add', stage: 'before', command: 'git push', reason: 'Not yet' })
  expect(await on.refusal(lead, 'bash', { command: 'git push', description: 'Push' })).toContain('Not yet')
  expect(await on.command(lead, '/huddle doctor')).toContain('bundle: found')
  expect(rig.host.output).not.toContain('[huddle]')
}

test('the tarball holds only what runs, and installs', async () => {
  const tarball = join(folder.path, 'dsh-huddle.tgz')
  await pnpm('pack', '--out', tarball)
  const rig = await emptyHome()
  await rig.install(tarball)
  const installed = join(rig.home, 'profiles/web/node_modules/dsh-huddle')
  const wanted =
    /^(lib|locale|icon\.svg|node_modules|package\.json|patch\.yml|LICENSE|README(\.zh)?\.md|CHANGELOG\.md)$/
  expect(readdirSync(installed).filter((name) => !wanted.test(name))).toEqual([])
  expect(readdirSync(join(installed, 'lib')).filter((name) => !/\.c?js$/.test(name))).toEqual([])
  await expectMainJob(rig)
})

test('a git URL builds itself, once the key that pnpm prints is under allowBuilds', async () => {
  expect(existsSync(join(origin, 'lib'))).toBe(false)
  const rig = await emptyHome()
  const url = `git+${pathToFileURL(origin)}`
  const key = `dsh-huddle@${url}#${(await git(origin, 'rev-parse', 'HEAD')).trim()}`
  await expect(rig.install(url)).rejects.toThrow(key)
  appendFileSync(join(rig.home, 'profiles/web/pnpm-workspace.yaml'), `allowBuilds:\n  "${key}": true\n`)
  await rig.install(url)
  await expectMainJob(rig)
})

test('a linked checkout runs from its own folder', async () => {
  const rig = await emptyHome()
  await rig.install(`link:${clone}`)
  await expectMainJob(rig)
})
