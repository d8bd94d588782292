import { readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readNatsConfig } from '../../../src/remote/config.ts'

const read = (more) => readNatsConfig({ servers: '127.0.0.1:4222', machine: 'desk', ...more })

test('by default nothing is shared, and a sender elsewhere counts as workspace-write', () => {
  expect(read({ token: null })).toEqual({
    servers: ['127.0.0.1:4222'],
    machine: 'desk',
    share: [],
    trust: 'workspace-write',
  })
})

test('values are read as people type them', () => {
  expect(read({ servers: ' NATS://a:1/ , b:2', machine: ' Ｄesk ', share: '~/code/', trust: 'Read-Only' })).toEqual({
    servers: ['a:1', 'b:2'],
    machine: 'desk',
    share: [join(homedir(), 'code')],
    trust: 'read-only',
  })
})

test("a URL's scheme and credentials count, and leave the address", () => {
  expect(read({ servers: 'tls://me:p%40ss@a:1' })).toMatchObject({
    servers: ['a:1'],
    tls: {},
    user: 'me',
    password: 'p@ss',
  })
  expect(read({ servers: ['t0ken@a:1', 't0ken@b:1'] })).toMatchObject({ servers: ['a:1', 'b:1'], token: 't0ken' })
})

test.each([
  [{ servers: 'ws://me:s3cret@a' }, 'servers.0'],
  [{ servers: 'nats://me:s3cret/x@a' }, 'servers.0'],
  [{ servers: 'nats://me:s3cret%@a' }, 'servers.0'],
  [{ servers: 'nats://me:12#s3cret@a' }, 'servers.0'],
  [{ servers: [] }, 'servers'],
  [{ machine: undefined }, 'machine'],
  [{ machine: 'a.b' }, 'machine'],
  [{ machine: '*' }, 'machine'],
  [{ share: ['code'] }, 'share.0'],
  [{ trust: 's3cret' }, 'trust'],
  [{ token: ['s3cret'] }, 'token'],
  [{ tokn: 's3cret' }, 'tokn'],
  [{ password: 's3cret' }, 'user and password'],
  [{ token: 's3cret', credsFile: 'a' }, 'only one of'],
  [{ tls: { rejectUnauthorized: false } }, 'tls'],
])('%j is refused by name, without its value', (given, named) => {
  expect(() => read(given)).toThrow(named)
  expect(() => read(given)).not.toThrow('s3cret')
})

test('neither the plugin nor the command loads NATS before a bridge connects', () => {
  const files = new Set(
    ['index', 'cli/program', 'remote/bridge'].map((name) => new URL(`../../../src/${name}.ts`, import.meta.url).href),
  )
  const packages = new Set()
  for (const file of files) {
    for (const [, name] of readFileSync(new URL(file), 'utf8').matchAll(/^import (?!type )[^']*'([^']+)'/gm)) {
      if (name.startsWith('.')) files.add(new URL(name, file).href)
      else packages.add(name.split('/')[0])
    }
  }
  expect(packages).toContain('zod')
  expect(packages).not.toContain('@nats-io')
})
