// Reads the plugin's row of configuration. A bad value is reported by name and never stops the host from booting.
import * as z from 'zod'
import { report } from './faults.ts'
import { defaultStateDir, expandPath, hostHome } from './paths.ts'
import { DEFAULTS, type Settings } from './settings.ts'
import { explainIssues } from './validation.ts'

export interface Config extends Settings {
  enabled: boolean
  /** Checked by the feature that uses it. */
  nats?: unknown
}

const count = z.int().min(0)
const positive = z.number().positive()

const SCHEMAS: { [Key in keyof Config]-?: z.ZodType<Config[Key]> } = {
  enabled: z.boolean(),
  stateDir: z
    .string()
    .trim()
    .transform((path) => (path ? expandPath(path, hostHome()) : defaultStateDir())),
  maxListed: count.min(1),
  askTimeoutSeconds: positive,
  approvalSeconds: positive.max(86_400),
  autoLink: z.boolean(),
  briefOnLink: z.boolean(),
  messageForm: z.enum(['relay', 'notice']),
  notify: z.enum(['self', 'off']),
  notifyCooldownMs: count,
  maxIdleHops: count.min(1),
  maxWakes: count,
  maxSpawns: count,
  staleHours: positive,
  keepDays: positive,
  maxSidecars: count.min(1),
  worktreeSetup: z.string(),
  nats: z.unknown(),
}

export function readConfig(given: unknown): Config {
  const config: Config = { ...DEFAULTS, enabled: true, stateDir: defaultStateDir() }
  const row = z.record(z.string(), z.unknown()).safeParse(given ?? {})
  if (!row.success) report('The config must be a mapping of names to values. Using the defaults.')
  for (const [key, value] of Object.entries(row.data ?? {})) {
    if (value === null || value === undefined) continue
    const parsed = Object.hasOwn(SCHEMAS, key) ? SCHEMAS[key as keyof Config].safeParse(value) : undefined
    if (!parsed) report(`Config "${key}" is not a setting of dsh-huddle and is ignored.`)
    else if (parsed.success) Object.assign(config, { [key]: parsed.data })
    else report(`Config "${key}" is not valid (${explainIssues(parsed.error)}). Using its default.`)
  }
  return config
}
