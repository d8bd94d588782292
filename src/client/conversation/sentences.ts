// What each of our tool calls says. A model's arguments can have any shape, so nothing here trusts one.
import type { ToolSentence } from '../words/tools.ts'

export type Fields = Record<string, unknown>

interface Sentence {
  says: ToolSentence
  /** Whom it concerns, as the model named them. */
  who?: string
  /** The gist, after the sentence. */
  gist?: string
  /** What was written to the other, as Markdown. */
  message?: string
}

export function fieldsOf(json: string): Fields {
  try {
    return { ...JSON.parse(json) }
  } catch {
    return {}
  }
}

export const textIn = (value: unknown): string => (typeof value === 'string' ? value : '')

/** The names that a question goes to. */
export const namesIn = ({ session, sessions }: Fields): string[] =>
  (Array.isArray(sessions) && sessions.length > 0 ? sessions : [session]).map(textIn).filter((name) => name.trim())

const firstOf = (...values: unknown[]) => values.flat().map(textIn).find(Boolean)

const listing = (args: Fields): Sentence => ({ says: 'list', gist: textIn(args.query) })

const SENTENCES: Record<string, (args: Fields, result: Fields) => Sentence> = {
  conversation_list: listing,
  nest_list_sessions: listing,
  conversation_link: ({ target, name }) => ({ says: 'link', who: textIn(target), gist: textIn(name) }),
  conversation_unlink: ({ target }) => ({ says: 'unlink', who: textIn(target) }),
  conversation_send: ({ target, message, report }, { state }) => ({
    says: state === 'held' ? 'held' : state === 'undeliverable' ? 'undelivered' : report === true ? 'hand' : 'send',
    who: textIn(target),
    message: textIn(message),
  }),
  conversation_status: ({ target }, result) => ({
    says: 'status',
    who: textIn(target),
    gist: firstOf(result.lastError, result.lastAssistantText),
  }),
  conversation_read: ({ target, messageId }) => ({
    says: textIn(messageId) ? 'readAnswer' : 'read',
    who: textIn(target),
  }),
  conversation_spawn: ({ title, name, prompt }) => ({
    says: 'spawn',
    who: firstOf(title, name),
    message: textIn(prompt),
  }),
  nest_ask_session(args) {
    const names = namesIn(args)
    const says = names.some((name) => name.trim() === '*') ? 'askTeam' : names.length > 1 ? 'askSeveral' : 'ask'
    return { says, who: names[0], message: textIn(args.message) }
  },
  conversation_rule: (args) => ({
    says: args.action === 'add' ? 'addRule' : args.action === 'remove' ? 'removeRule' : 'listRules',
    gist: firstOf(args.command, args.path, args.text, args.match, args.matchResult, args.tool, args.id),
  }),
  conversation_watch: (args) => ({
    says: args.action === 'remove' ? 'unwatch' : args.action === 'list' ? 'listWatches' : 'watch',
    who: textIn(args.target),
    gist: firstOf(args.command, args.path, args.id),
  }),
  sidecar_list: () => ({ says: 'listSidecars' }),
  sidecar_result: ({ id }) => ({ says: 'sidecarResult', who: textIn(id) }),
  sidecar_log: ({ id }) => ({ says: 'sidecarLog', who: textIn(id) }),
}

export const TOOL_NAMES = Object.keys(SENTENCES)

export const sentenceFor = (tool: string, args: Fields, result: Fields): Sentence =>
  SENTENCES[tool]?.(args, result) ?? { says: 'list' }
