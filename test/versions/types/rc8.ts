// What the adapter expects of rc.8 alone.
import type { Context, Events } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-agent-default-model'
import type {} from '@deepseek-ai/dsh-agent-presets'
import type {} from '@deepseek-ai/dsh-commands'
import type {} from '@deepseek-ai/dsh-compaction'
import type {} from '@deepseek-ai/dsh-host-apiproxy'
import type {} from '@deepseek-ai/dsh-permission-presets'
import type { Session } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-session-projection-cache'
import type {} from '@deepseek-ai/dsh-storage-domain'
import type {} from '@deepseek-ai/dsh-workspace'
import type { Services } from '../../../src/host/dsh.ts'
import type { Fits, Plain, Undeclared } from './shared.ts'

type Web = 'agentDefaultModel' | 'agentPresets' | 'commands' | 'sessionProjectionCache' | 'workspaceRegistry'

export type Checks = [
  Fits<Plain<Pick<Context, Web>>, Pick<Services, Web>>,
  Fits<'create', keyof Context['apiProxy']['sessions']>,
  Fits<'inspect' | 'readFrom', keyof Context['sessionPersistence']>,
  Fits<'events', keyof Session>,
  Fits<'domain/changed', keyof Events>,
  Fits<Undeclared, 'tool/ptc-dispatch-start' | 'tool/ptc-dispatch'>,
  // @ts-expect-error: the adapter must not count on it.
  Context['sessionQuery']['observeSession'],
]
