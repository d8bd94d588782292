// A home with this checkout's tarball installed, made once a run and cloned for each launch.
import { copyFileSync, cpSync, existsSync, linkSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs'
import { join, relative } from 'node:path'
import { scratchFolder } from './cleanup.ts'
import { checkout, installPlugin, run, searchPath } from './dsh.ts'

const NOT_SOURCE = /^(\..*|node_modules|lib|test|.*\.tgz)$/

/** Builds and packs a copy, so that runs side by side never share a `lib`. */
async function pack(folder) {
  const copy = join(folder, 'source')
  for (const name of readdirSync(checkout).filter((entry) => !NOT_SOURCE.test(entry))) {
    cpSync(join(checkout, name), join(copy, name), { recursive: true })
  }
  symlinkSync(join(checkout, 'node_modules'), join(copy, 'node_modules'), 'junction')
  const options = { cwd: copy, env: { ...process.env, PATH: searchPath } }
  await run(process.execPath, ['--run', 'build'], options)
  await run('pnpm', ['pack', '--config.ignore-scripts=true', '--out', '../dsh-huddle.tgz'], {
    ...options,
    shell: process.platform === 'win32',
  })
}

export const tarballOf = (template) => join(template, 'dsh-huddle.tgz')

export async function buildTemplate() {
  const folder = scratchFolder('template')
  await pack(folder.path)
  await Promise.all(['web', 'headless'].map((profile) => installPlugin(folder.path, tarballOf(folder.path), profile)))
  return folder
}

let built: ReturnType<typeof buildTemplate> | undefined

/** The test run's template, or else one that lasts as long as this process. */
export async function sharedTemplate() {
  if (process.env.HUDDLE_TEMPLATE) return process.env.HUDDLE_TEMPLATE
  built ??= buildTemplate()
  return (await built).path
}

/** Installed packages are hard links, as pnpm itself makes them; files that dsh or pnpm rewrite are copies. */
export function cloneProfile(template, home, profile) {
  const folder = join('profiles', profile)
  if (existsSync(join(home, folder))) return
  mkdirSync(join(home, folder), { recursive: true })
  const canLink = statSync(template).dev === statSync(home).dev
  for (const entry of readdirSync(join(template, folder), { recursive: true, withFileTypes: true })) {
    const from = join(entry.parentPath, entry.name)
    const name = relative(template, from)
    const to = join(home, name)
    if (entry.isDirectory()) mkdirSync(to, { recursive: true })
    else if (entry.isSymbolicLink()) cpSync(from, to, { verbatimSymlinks: true })
    else if (canLink && /node_modules[\\/][^.]/.test(name)) linkSync(from, to)
    else copyFileSync(from, to)
  }
}
