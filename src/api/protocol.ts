// What the page and the plugin say to each other. Types only: this is the one file that both halves read.

/** A conversation, as the page shows it. */
export interface Peer {
  id: string
  kind: 'local' | 'outside' | 'remote'
  handle: string
  title: string
  cwd: string
  createdAt: number
  state: 'running' | 'approval' | 'idle' | 'inactive' | 'archived' | 'deleted' | 'blank'
}

export type MessageKind = 'message' | 'question' | 'task' | 'answer' | 'failure' | 'notice'
export type MessageState = 'queued' | 'held' | 'delivered' | 'withdrawn' | 'undeliverable' | 'answered' | 'failed'
export type Hold = 'hops' | 'wakes' | 'stop' | 'stale' | 'permissions'

export interface Logged {
  id: string
  kind: MessageKind
  state: MessageState
  /** A `Hold` while it is held, and otherwise the cause of its failure. */
  reason: string | null
  sender: Peer | null
  target: Peer
  createdAt: number
  excerpt: string
}

/** Held messages that one action releases. */
export interface Held {
  sender: Peer | null
  target: Peer
  reason: Hold
  chain: string | null
  count: number
  excerpt: string
}

export interface Chain {
  id: string
  began: Peer | null
  startedAt: number
  wakes: number
  spawns: number
  hops: number
  messages: number
  held: number
  resumable: number
  stopped: boolean
  active: boolean
}

export interface Budget {
  wakes: number
  spawns: number
  hops: number
}

export interface Tie {
  from: string
  to: string
  kind: 'waits' | 'held' | 'task' | 'nest' | 'spawned' | 'link'
}

export interface Picture {
  peers: Peer[]
  ties: Tie[]
  /** How many related conversations were left out. */
  more: number
}

export interface Overview {
  self: Peer
  links: { peer: Peer; name: string; note: string }[]
  linkedBy: Peer[]
  parents: Peer[]
  children: Peer[]
  /** The senders that may write to it despite narrower permissions, and on what grounds. */
  grants: { sender: Peer; bases: ('person' | 'nest' | 'import' | 'wrote')[] }[]
}

export interface Asked {
  target: Peer
  state: MessageState
  /** The answer, or the cause of a failure. */
  text: string
}

export interface NestUpdate {
  cursor: number
  /** Whether `peers` is all of them, or only those that changed. */
  whole: boolean
  peers: Peer[]
  /** Each child's parents. Missing when no relation changed. */
  parents?: Record<string, string[]>
}

/** What a rule applies to and says. Texts that it lacks are empty, and `tool` is `*` for any. */
export interface RuleTerms {
  stage: 'before' | 'after' | 'input'
  tool: string
  command: string
  path: string
  match: string
  matchResult: string
  text: string
  reason: string
  inherit: boolean
}

export interface Rule extends RuleTerms {
  id: string
  /** It has one of these two. */
  owner: Peer | null
  workspace: string | null
  locked: boolean
  hits: number
  lastHitAt: number | null
  lastCall: string | null
}

export interface Watch {
  id: string
  /** Null for all its colleagues. */
  target: Peer | null
  events: ('done' | 'error' | 'approval' | 'tool')[]
  /** The command and path that narrow `tool`. */
  selectors: string[]
  wake: boolean
  once: boolean
}

export interface Sidecar {
  id: string
  name: string
  /** The beginning of its task. */
  label: string
  parent: Peer | null
  state: 'queued' | 'running' | 'completed' | 'failed' | 'cancelled' | 'interrupted'
  live: boolean
  unread: boolean
  branch: string | null
  /** It has ended, and its worktree waits to be merged or discarded. */
  leftover: boolean
  settled: 'merged' | 'discarded' | null
  createdAt: number
}

export interface SidecarRun {
  id: string
  task: string
  answer: string
  /** Why it did not complete, and whatever else went wrong. */
  problems: string[]
  files: string[]
  evidence: string
}

/** What came of a merge or a discard. */
export interface Settlement {
  outcome: 'merged' | 'nothing-to-merge' | 'conflict' | 'local-changes' | 'filtered' | 'discarded' | 'kept'
  branch: string
  into?: string
  /** The files in the way of a merge. */
  files?: string[]
  /** The command that brings discarded work back. */
  restore?: string
  notes: string[]
}

/** Each call's arguments and result. */
export interface Calls {
  /** What changed after the cursor, waiting for it unless told not to. Each reads `topic:key`; null means that anything may have changed. */
  changes: [{ after?: number; wait?: boolean }, { cursor: number; changed: string[] | null }]
  peer: [{ handle: string }, Peer | null]
  /** Null for a session that is not a conversation, such as a subagent. */
  overview: [{ session: string }, Overview | null]
  colleagues: [{ session: string; query: string }, { related: Peer[]; others: Peer[] }]
  /** How far a call of `nest_ask_session` has got. */
  asked: [{ session: string; since: number; opening: string; names: string[] }, Asked[]]
  /** A message or answer without truncation. Null once the store has deleted it. */
  fullText: [{ id: string }, string | null]
  watches: [{ session: string }, Watch[]]
  removeWatch: [{ session: string; id: string }, null]
  unlink: [{ owner: string; peer: string }, null]

  nest: [{ after?: number }, NestUpdate]
  /** Takes in what the host stores and no running plugin saw being made or deleted. */
  rescan: [Record<string, never>, null]
  addParent: [{ child: string; parent: string }, null]
  removeParent: [{ child: string; parent: string }, null]

  picture: [Record<string, never>, Picture]
  chains: [{ limit: number }, { chains: Chain[]; budget: Budget; more: boolean }]
  messages: [{ chain: string | null; limit: number }, Logged[]]
  message: [{ id: string }, { body: string; reply: string | null }]
  held: [{ session?: string }, Held[]]
  resume: [{ chain: string }, null]
  allow: [{ sender: string; target: string }, null]
  reject: [{ sender: string; target: string }, null]
  revoke: [{ sender: string; target: string }, null]
  stop: [{ chain: string }, null]

  /** Those that bind one conversation, or everybody's. */
  rules: [{ session?: string }, Rule[]]
  addRule: [{ session: string; workspace: boolean; rule: Partial<RuleTerms> }, { note?: string }]
  lockRule: [{ id: string }, null]
  removeRule: [{ id: string }, null]

  /** All that need the person, and the latest `done` of the rest. */
  sidecars: [{ session?: string; done: number }, Sidecar[]]
  /** Marks it as read. */
  sidecarResult: [{ id: string }, { sidecar: Sidecar; runs: SidecarRun[] }]
  sidecarDiff: [{ id: string }, { patch: string; truncated: boolean; range: string; saveError?: string }]
  cancelSidecar: [{ id: string }, null]
  mergeSidecar: [{ id: string }, Settlement]
  discardSidecar: [{ id: string }, Settlement]
}

export type CallName = keyof Calls
export type Args<Name extends CallName> = Calls[Name][0]
export type Result<Name extends CallName> = Calls[Name][1]
