// Compiled once against each line's own types: what the adapter expects of every dsh is what dsh declares.
import type { Context, Events } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-sandbox-policy'
import type { Session, SessionEvent, SessionEventMap } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-session-persistence'
import type {} from '@deepseek-ai/dsh-session-query'
import type {} from '@deepseek-ai/dsh-session-title'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import type {} from '@deepseek-ai/dsh-user-approval'
import type * as Ours from '../../../src/host/dsh.ts'

/** Compiles only if the host's type will do where the adapter expects its own. */
export type Fits<Theirs extends Expected, Expected> = Theirs

/** A type of the host's without its brands. Its four central types become ours, as each is checked by itself. */
export type Plain<Type> = Type extends Context
  ? Ours.Context
  : Type extends Session
    ? Ours.DshSession
    : Type extends Agent
      ? Ours.Agent
      : Type extends SessionEvent
        ? Ours.DshEvent
        : Shape<Type>
type Shape<Type> = Type extends string
  ? keyof Type extends keyof string
    ? Type
    : string
  : Type extends number
    ? number
    : Type extends AbortSignal
      ? Type
      : Type extends Promise<infer Value>
        ? Promise<Plain<Value>>
        : Type extends (...args: infer Args) => infer Result
          ? (...args: { [At in keyof Args]: Plain<Args[At]> }) => Plain<Result>
          : { [Key in keyof Type]: Plain<Type[Key]> }

/** The log events that the adapter reads and this line does not declare. */
export type Undeclared = Exclude<Ours.EventType, keyof SessionEventMap>
type Declared = Exclude<Ours.EventType, Undeclared>
type First<Name extends keyof Events> = Plain<Parameters<Events[Name]>[0]>
type Common = 'sessions' | 'sessionQuery' | 'sessionPersistence' | 'sessionTitle' | 'sandboxPolicy'

export type Checks = [
  Fits<Shape<Session>, Omit<Ours.DshSession, 'append'>>,
  Fits<'append', keyof Session>,
  Fits<Shape<Agent>, Ours.Agent>,
  Fits<Plain<ToolExecution>, Ours.Execution>,
  Fits<Plain<Context['agents']>, Ours.Agents>,
  Fits<Plain<Context['tools']>, Ours.Context['tools']>,
  Fits<Plain<Context['fiber']>, Ours.Context['fiber']>,
  Fits<Plain<Pick<Context, Common>>, Pick<Ours.Services, Common>>,
  Fits<Plain<Pick<SessionEventMap, Declared>>, { [Type in Declared]: Ours.DataOf<Type> }>,
  Fits<First<'agent/created' | 'agent/disposed'>, { agent: Ours.Agent }>,
  Fits<First<'agent/status'>, { agent: Ours.Agent; status: Ours.Agent['status'] }>,
  Fits<First<'agent/inbox/inserted' | 'agent/inbox/discarded'>, { agent: Ours.Agent; message: Ours.DshMessage }>,
  Fits<First<'agent/pre-step'>, { turn: number; step: number; signal: AbortSignal; messages: Ours.DshMessage[] }>,
  Fits<First<'tools/pre-execute' | 'tools/execute' | 'tools/post-execute'>, Ours.Execution>,
  Fits<First<'session/event'>, Ours.DshSession>,
  Fits<'agent/request' | 'system-prompt/assemble', keyof Events>,
]
