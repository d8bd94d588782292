// Why a message is held, in the store's terms and in words.
import { conversationOf } from '../directory/conversations.ts'
import { ownMachine } from '../directory/machines.ts'
import type { Store } from '../store/store.ts'
import { findChain } from './chains.ts'
import type { Core } from './core.ts'
import { isStartedBeforeStop, type LastStop } from './event-order.ts'
import type { Envelope, Hold } from './messages.ts'

/** Whether the user stopped the chain itself, or pressed Stop in `target` after the chain began. */
export function isChainStopped(store: Store, chainId: string | null, target: LastStop): boolean {
  const chain = findChain(store, chainId)
  return chain !== undefined && (chain.stopped === 1 || isStartedBeforeStop(chain, target))
}

/** Whether the person's Stop, or its age, keeps a message from waking its target. */
export function stoppedOrStale(
  { store, settings }: Core,
  message: Pick<Envelope, 'mode' | 'chain' | 'queuedAt'>,
  target: LastStop,
): Hold | undefined {
  if (message.mode === 'quiet') return undefined
  if (isChainStopped(store, message.chain, target)) return 'stop'
  return Date.now() - message.queuedAt > settings.staleHours * 3_600_000 ? 'stale' : undefined
}

/** The reason for a hold, and how the person can end it. */
export function explainHold(
  { store, settings }: Core,
  message: Pick<Envelope, 'reason' | 'sender' | 'target'>,
): string {
  if (message.reason === 'permissions') {
    const { handle: target, kind } = conversationOf(store, message.target)
    const from = kind === 'remote' ? `@${ownMachine(store)}` : ''
    const sender = conversationOf(store, message.sender ?? '').handle + from
    return `${target} has wider permissions than ${sender}. The user can run /huddle allow ${sender} in ${target}.`
  }
  const reasons: Record<string, string> = {
    hops: `${settings.maxIdleHops} messages in a row came from turns that did no work (maxIdleHops).`,
    wakes: `This work has used its ${settings.maxWakes} wakes (maxWakes).`,
    stop: 'The user stopped this work.',
    stale: `It waited more than ${settings.staleHours} hours (staleHours).`,
  }
  return `${reasons[message.reason ?? '']} The user can run /huddle resume.`
}
