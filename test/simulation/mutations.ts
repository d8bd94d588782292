// One deliberate fault for each guarantee, applied to the source as it loads, to show that the simulation can fail.
import { registerHooks } from 'node:module'

/** A guarantee, and perhaps a focus after a colon: [file under src/, text, replacement]. */
export const MUTATIONS = {
  safe: ['mail/custody.ts', "entry.type === 'input' && ids.has(entry.id)", 'false'],
  'safe:takeover': ['processes/holding.ts', 'if (staker) throw', 'if (false) throw'],
  once: ['mail/mailbox.ts', 'message, { route }', "message, { route, state: 'delivered' }"],
  'once:order': ['mail/steps.ts', '&& !overtakes', ''],
  answer: ['mail/answers.ts', 'ending: entry.ending', "ending: { kind: 'completed' }"],
  heard: [
    'mail/outcomes.ts',
    "tellSender(core, amend(core.store, question, { state: 'answered', reply, hops }))",
    "amend(core.store, question, { state: 'answered', reply, hops })",
  ],
  ring: ['mail/waits.ts', 'if (ring) throw', 'if (false) throw'],
  budget: ['mail/posting.ts', 'cause.hops > core.settings.maxIdleHops', 'false'],
  stop: ['mail/holding.ts', 'isStartedBeforeStop(chain, target)', 'false'],
  'stop:stop': ['mail/courier.ts', 'mailbox.lastStop = ', ''],
  'stop:chain': ['mail/front.ts', "kind = 'message' AND EXISTS", 'false AND EXISTS'],
  quiet: ['mail/routing.ts', "message.mode === 'quiet' || message.mode === 'gather'", "message.mode === 'gather'"],
  peer: ['mail/framing.ts', 'defuse(message.body)', 'message.body'],
  faults: ['mail/steps.ts', 'const waiting =', 'await store.record(() => {}); const waiting ='],
}

export const guaranteeOf = (name) => name.split(':')[0]

export function mutate(name) {
  if (!Object.hasOwn(MUTATIONS, name)) throw new Error(`--break takes one of ${Object.keys(MUTATIONS).join(', ')}`)
  const [file, text, replacement] = MUTATIONS[name]
  const target = new URL(`../../src/${file}`, import.meta.url).href
  registerHooks({
    load(url, context, next) {
      const loaded = next(url, context)
      if (url !== target) return loaded
      const parts = String(loaded.source).split(text)
      if (parts.length !== 2)
        throw new Error(`src/${file} must hold "${text}" once. Update test/simulation/mutations.ts.`)
      return { ...loaded, source: parts.join(replacement) }
    },
  })
}
