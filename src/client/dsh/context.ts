// The parts of dsh's browser context that the adapter touches, as plain shapes.
import type { FC } from 'react'

export interface Block {
  type: string
  text?: string
}

export const textOf = (content: readonly Block[]): string => content.flatMap(({ text }) => text ?? []).join('\n')

interface SlotOptions {
  name: string
  id?: string
  key?: string
  order?: number
  priority?: number
  label?(): string
  locale: string
}

interface Candidate {
  name: string
  description: string
  section: string
  value: string
}

/** All but `slots`, `locale` and `connection` may be missing, depending on the host's version. */
interface Services {
  slots: {
    inject(name: string, register: () => unknown): void
    register<Props>(options: SlotOptions, component: FC<Props>): unknown
    entries(name: string): readonly { options: { key?: string }; component: unknown }[]
  }
  locale: {
    register(namespace: string, dictionaries: Record<'en' | 'zh', Record<string, string>>): () => void
    bind(namespace: string): (key: string, values?: Record<string, unknown>) => string
  }
  connection: {
    rpc: {
      call(channel: string, endpoint: string, payload: unknown, signal?: AbortSignal): Promise<{ value?: unknown }>
    }
  }
  inputTriggers: {
    registerSource(source: {
      trigger: '@'
      name: string
      order: number
      showGroupTitle: false
      candidates(session: { sessionId: string }, request: { query: string; quoted?: boolean }): Promise<Candidate[]>
      onPick(pick: { candidate: Candidate }): { text: string }
    }): () => void
  }
  /** rc.8 only. */
  conversationEvents: object
  sessions: { open?(id: string): void; refresh?(): Promise<void> }
  /** 0.2 only. */
  uiConversation: { events: { register(definition: object): unknown } }
  uiWorkspace: { openSession?(id: string): void }
}

export interface Context extends Services {
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  inject(services: (keyof Services)[], use: (ctx: Context) => void): unknown
  effect(setUp: () => () => unknown): void
}

export const NAMESPACE = 'huddle'

/** The slot's `locale` has the host draw it again when the language changes. */
export function fill<Props>(ctx: Context, options: Omit<SlotOptions, 'locale'> & { locale?: string }, view: FC<Props>) {
  ctx.slots.inject(options.name, () => ctx.slots.register({ locale: NAMESPACE, ...options }, view))
}
