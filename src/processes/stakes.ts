// A stake is an empty file that stands for a claim which the store cannot take yet. Only a living process's counts.
import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { contain } from '../faults.ts'
import type { Store } from '../store/store.ts'

const fileOf = (store: Store, process: string, session: string) =>
  join(dirname(store.file), 'run', `${process}.${encodeURIComponent(session)}.stake`)

/** A disk too full even for this must not lock the person out. */
export const stake = (store: Store, process: string, session: string): void =>
  contain('mark a conversation as open', () => writeFileSync(fileOf(store, process, session), ''))

export const unstake = (store: Store, process: string, session: string): void =>
  rmSync(fileOf(store, process, session), { force: true })

export const isStaked = (store: Store, process: string, session: string): boolean =>
  existsSync(fileOf(store, process, session))
