// Checks the `nats` setting. No message here repeats a value, since any of them may hold a secret.
import { isAbsolute } from 'node:path'
import * as z from 'zod'
import { MACHINE_NAME } from '../directory/machines.ts'
import { HuddleError } from '../errors.ts'
import { expandPath, hostHome } from '../paths.ts'
import { SANDBOXES } from '../ports/log.ts'
import { nameKey } from '../text.ts'
import { explainIssues } from '../validation.ts'

const text = z.string().trim().min(1)
const file = text.transform((path) => expandPath(path, hostHome()))
const oneOrMore = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((given) => (typeof given === 'string' ? [given] : given), z.array(item))

const server = text.transform((given, context) => {
  const url = URL.parse(given.includes('://') ? given : `nats://${given}`)
  try {
    if (
      url?.hostname &&
      ['nats:', 'tls:'].includes(url.protocol) &&
      url.pathname.length <= 1 &&
      !url.search &&
      !url.hash
    ) {
      const [user, password] = [url.username, url.password].map(decodeURIComponent)
      return { host: url.host, secure: url.protocol === 'tls:', user, password }
    }
  } catch {} // A stray percent sign.
  context.addIssue('expected host:port, nats://host:port or tls://host:port, with any credentials percent-encoded')
  return z.NEVER
})

const SCHEMA = z.strictObject({
  servers: z.preprocess((given) => (typeof given === 'string' ? given.split(',') : given), z.array(server).min(1)),
  machine: z
    .string()
    .transform(nameKey)
    .pipe(z.string().regex(MACHINE_NAME, 'expected up to 32 of a-z, 0-9, - and _, starting with a letter or digit')),
  share: oneOrMore(
    text
      .refine((path) => isAbsolute(path) || /^~($|[\\/])/.test(path), 'expected an absolute path, or one from ~')
      .transform((path) => expandPath(path)),
  ).default([]),
  trust: z.string().transform(nameKey).pipe(z.enum(SANDBOXES)).default('workspace-write'),
  token: text.optional(),
  user: text.optional(),
  password: z.string().min(1).optional(),
  credsFile: file.optional(),
  tls: z
    .preprocess(
      (given) => (given === true ? {} : given === false ? undefined : given),
      z
        .strictObject({
          caFile: file.optional(),
          certFile: file.optional(),
          keyFile: file.optional(),
          handshakeFirst: z.boolean().optional(),
        })
        .optional(),
    )
    .optional(),
})

export type NatsConfig = Omit<z.output<typeof SCHEMA>, 'servers'> & {
  /** As host:port, which is safe to show. */
  servers: string[]
}

export function readNatsConfig(given: unknown): NatsConfig {
  const refuse = (cause: string) =>
    new HuddleError('invalid', `Config "nats" is not valid (${cause}). Other machines are off until it is mended.`)
  const isMapping = typeof given === 'object' && given !== null && !Array.isArray(given)
  const parsed = SCHEMA.safeParse(
    isMapping ? Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)) : given,
  )
  if (!parsed.success) throw refuse(explainIssues(parsed.error))
  const { servers, ...config } = parsed.data
  if (!config.user !== !config.password) throw refuse('user and password go together')
  // The client drops a URL's scheme and credentials, so tls:// would otherwise allow plain text.
  if (servers.some(({ secure }) => secure)) config.tls ??= {}
  const logins = new Map(servers.filter(({ user }) => user).map((login) => [`${login.user} ${login.password}`, login]))
  if (logins.size + [config.token, config.user, config.credsFile].filter(Boolean).length > 1) {
    throw refuse('give only one of token, user, credsFile and credentials in servers')
  }
  const [login] = logins.values()
  const inUrl = login && (login.password ? { user: login.user, password: login.password } : { token: login.user })
  return { ...config, ...inUrl, servers: servers.map(({ host }) => host) }
}

/** For text that came from the client or the server. */
export const redact = ({ token, password }: NatsConfig, words: string): string =>
  [token, password].reduce<string>((rest, secret) => (secret ? rest.replaceAll(secret, '***') : rest), words)
