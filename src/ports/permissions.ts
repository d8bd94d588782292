// What a session may do, as one comparable value.
import type { PermissionMode } from './log.ts'

/**
 * The rank of the selected mode, and the rank of what the session's tools can do. They differ on an agent preset with
 * tools that the sandbox does not confine. No entry precedes one that it includes.
 */
const RANKS = {
  'read-only': { mode: 0, tools: 0 },
  'workspace-write': { mode: 1, tools: 1 },
  'read-only+unsandboxed': { mode: 0, tools: 3 },
  'workspace-write+unsandboxed': { mode: 1, tools: 3 },
  auto: { mode: 2, tools: 2 },
  'danger-full-access': { mode: 3, tools: 3 },
} as const

export type Permissions = keyof typeof RANKS

export const PERMISSIONS = Object.keys(RANKS) as Permissions[]

/** Whether `a` permits anything that `b` does not. The order is partial: two values can exceed each other. */
export const exceedsPermissions = (a: Permissions, b: Permissions): boolean =>
  RANKS[a].mode > RANKS[b].mode || RANKS[a].tools > RANKS[b].tools

/** The widest value that exceeds none of `limits`. */
export const intersectPermissions = (...limits: Permissions[]): Permissions =>
  PERMISSIONS.findLast((value) => limits.every((limit) => !exceedsPermissions(value, limit))) ?? 'read-only'

export const toPermissionMode = (permissions: Permissions): PermissionMode =>
  permissions.replace('+unsandboxed', '') as PermissionMode
