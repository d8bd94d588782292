// What a feature hands to index.ts to be wired in.
import type { HuddleParts } from '../commands/huddle.ts'
import type { Config } from '../config.ts'
import type { Huddle } from '../operations/huddle.ts'
import type { Adapter } from '../ports/adapter.ts'
import type { CommandSpec } from '../ports/surfaces.ts'
import type { Tool } from '../tools/tool.ts'

export interface Feature extends Partial<HuddleParts> {
  tools?: Tool[]
  commands?: CommandSpec[]
  /** As soon as the store is open, while the host may still be booting: the place for hooks and listeners. */
  open?(huddle: Huddle): void | Promise<void>
  /** Once the host has booted and mail is being delivered. */
  start?(huddle: Huddle): void | Promise<void>
  /** Before the store closes. */
  close?(huddle: Huddle): void | Promise<void>
}

/** Gives the running huddle, or throws the reason why it is off. */
export type Ready = () => Huddle

/** What a feature is built from. */
export interface Wiring extends Adapter {
  config: Config
  ready: Ready
}
