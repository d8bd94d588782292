// The settings that the core obeys, with their defaults. config.ts fills them from the person's configuration.

export interface Settings {
  stateDir: string
  maxListed: number
  askTimeoutSeconds: number
  approvalSeconds: number
  autoLink: boolean
  briefOnLink: boolean
  messageForm: 'relay' | 'notice'
  notify: 'self' | 'off'
  notifyCooldownMs: number
  maxIdleHops: number
  maxWakes: number
  maxSpawns: number
  staleHours: number
  keepDays: number
  maxSidecars: number
  worktreeSetup: string
}

export const DEFAULTS: Omit<Settings, 'stateDir'> = {
  maxListed: 25,
  askTimeoutSeconds: 180,
  approvalSeconds: 120,
  autoLink: true,
  briefOnLink: true,
  messageForm: 'relay',
  notify: 'self',
  notifyCooldownMs: 10_000,
  maxIdleHops: 12,
  maxWakes: 500,
  maxSpawns: 16,
  staleHours: 12,
  keepDays: 30,
  maxSidecars: 8,
  worktreeSetup: '',
}
