import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { connect, nkeys } from '@nats-io/transport-node'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { conversationOf } from '../../../src/directory/conversations.ts'
import { whyOffline } from '../../../src/directory/machines.ts'
import { checkOn } from '../../../src/remote/inquiries.ts'
import { startNats } from '../../rig/nats.ts'
import { until } from '../../rig/until.ts'
import { startNode } from './node.ts'

let server
const printed = vi.spyOn(console, 'error').mockImplementation(() => {})
const login = (name) => ({
  user: name,
  password: `the-password-of-${name}`,
  tls: { caFile: join(server.folder, 'server.crt') },
})

/** The configuration in the docs, with its user repeated for a second machine and its paths in a scratch folder. */
beforeAll(async () => {
  server = await startNats((folder) => {
    const certificate = 'req -x509 -newkey rsa:2048 -nodes -days 1 -keyout server.key -out server.crt -subj /CN=nats'
    const names = ['-addext', 'subjectAltName=IP:127.0.0.1']
    execFileSync('openssl', [...certificate.split(' '), ...names], { cwd: folder, stdio: 'ignore' })
    const page = readFileSync(new URL('../../../docs/machines.md', import.meta.url), 'utf8').replaceAll('\r', '')
    return /```conf\n(.*?)```/s
      .exec(page)[1]
      .replace(/\/(etc|var\/lib)\/nats/g, () => folder.replaceAll('\\', '/'))
      .replace(/^ {4}\{\n.*^ {4}\}\n/ms, (user) => user + user.replaceAll('desk', 'lab'))
  })
})
afterAll(() => server.close())

async function node(name) {
  const started = await startNode(name)
  onTestFinished(started.close)
  return started
}

test('two machines work together on the documented server, also after a reconnect', async () => {
  const [desk, lab] = [await node('desk'), await node('lab')]
  const [lead, api] = [await desk.add(), await lab.add()]
  for (const one of [desk, lab, lab])
    expect(await one.connect(server, login(one.name))).toEqual({ link: 'up', problem: null })
  await desk.sees(api.far)
  await lab.reaches((await desk.post(lead.id, api.far)).id, 'queued')
  await until(() => !desk.store.get('SELECT 1 FROM packets_out'))
  const target = conversationOf(desk.store, api.far)
  await checkOn(desk.store, [target], new AbortController().signal)
  await until(() => desk.store.get('SELECT 1 FROM machines WHERE online AND NOT doubted'))
  expect(whyOffline(desk.store, target)).toBeUndefined()
  expect(printed).not.toHaveBeenCalled()
})

test("a machine's login does not work under another name", async () => {
  expect((await (await node('lab')).connect(server, login('desk'))).problem).toMatch(/permissions violation/i)
  const { user, password: pass, tls } = login('desk')
  const client = await connect({ servers: server.url, user, pass, tls, inboxPrefix: 'huddle.inbox.desk' })
  onTestFinished(() => client.close())
  const readsMail = '$JS.API.CONSUMER.CREATE.HUDDLE_MAIL.desk.huddle.mail.lab.*'
  for (const subject of ['huddle.mail.desk.lab', 'huddle.directory.lab.card', readsMail]) {
    await expect(client.request(subject, '', { timeout: 20_000 })).rejects.toThrow(/permissions violation/i)
  }
})

test('a wrong password, an unknown certificate and a server without TLS are refused, and no secret is shown', async () => {
  const desk = await node('desk')
  const plain = await startNats()
  onTestFinished(plain.close)
  const tries = [
    [{ servers: `tls://desk:s3cret@${server.url}`, tls: login('desk').tls }, /authorization/i],
    [{ servers: `tls://desk:s3cret@${server.url}` }, /certificate/i],
    [{ servers: `tls://s3cret@${plain.url}` }, /tls/i],
    [{ credsFile: join(server.folder, 'missing.creds') }, /missing\.creds/],
  ]
  for (const [nats, cause] of tries) {
    const { problem } = await desk.connect(server, nats)
    expect(problem).toMatch(cause)
    expect(problem + printed.mock.calls.join()).not.toContain('s3cret')
  }
})

test('a token logs in', async () => {
  const guarded = await startNats(
    (folder) => `jetstream { store_dir: ${JSON.stringify(folder)} }\nauthorization { token: "t0ken" }`,
  )
  onTestFinished(guarded.close)
  expect((await (await node('desk')).connect(guarded, { token: 't0ken' })).link).toBe('up')
})

test('a credentials file logs in', async () => {
  const [operator, system, account] = [nkeys.createOperator(), nkeys.createAccount(), nkeys.createAccount()]
  const user = nkeys.createUser()
  const token = (issuer, subject, nats) => {
    const claims = { iat: 1, iss: issuer.getPublicKey(), sub: subject.getPublicKey(), nats: { version: 2, ...nats } }
    const parts = [{ typ: 'JWT', alg: 'ed25519-nkey' }, claims].map((part) => Buffer.from(JSON.stringify(part)))
    const signed = parts.map((part) => part.toString('base64url')).join('.')
    return `${signed}.${Buffer.from(issuer.sign(Buffer.from(signed))).toString('base64url')}`
  }
  const unlimited = { subs: -1, data: -1, payload: -1 }
  const limits = { ...unlimited, conn: -1, disk_storage: -1, mem_storage: -1, streams: -1, consumer: -1 }
  const guarded = await startNats(
    (folder) => `jetstream { store_dir: ${JSON.stringify(folder)} }
      operator: "${token(operator, operator, { type: 'operator' })}"
      system_account: ${system.getPublicKey()}
      resolver: MEMORY
      resolver_preload: {
        ${system.getPublicKey()}: "${token(operator, system, { type: 'account' })}"
        ${account.getPublicKey()}: "${token(operator, account, { type: 'account', limits })}"
      }`,
  )
  onTestFinished(guarded.close)
  const block = (name, text) => `-----BEGIN ${name}-----\n${text}\n------END ${name}------\n\n`
  const credsFile = join(guarded.folder, 'desk.creds')
  const creds =
    block('NATS USER JWT', token(account, user, { type: 'user', ...unlimited })) +
    block('USER NKEY SEED', Buffer.from(user.getSeed()))
  for (const saved of [creds, `\ufeff${creds.replaceAll('\n', '\r\n')}`]) {
    writeFileSync(credsFile, saved)
    const desk = await node(`desk${saved.length}`)
    expect(await desk.connect(guarded, { credsFile })).toEqual({ link: 'up', problem: null })
  }
})
