// dsh-huddle doctor
import type { Command } from 'commander'
import { machinesSection } from '../commands/remote.ts'
import { listOf } from '../commands/sections.ts'
import { diagnose, examineHosts } from '../operations/doctor.ts'
import { diagnoseMachines } from '../operations/remote.ts'
import { plural } from '../text.ts'
import { EXIT } from './output.ts'
import { inShell } from './shell.ts'

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('check the store and every running dsh')
    .action((_options, command) =>
      inShell(command, async ({ huddle, show }) => {
        const { store } = diagnose(huddle)
        const hosts = await examineHosts(huddle)
        const nats = diagnoseMachines(huddle.store)
        const integrity = huddle.store.value<string>('PRAGMA quick_check(1)')
        if (integrity !== 'ok' || hosts.some(({ error }) => error)) process.exitCode = EXIT.failed
        const open = Object.entries(store.openMessages).map(([state, count]) => `${count} ${state}`)
        const { maxIdleHops, maxWakes, staleHours } = huddle.settings
        await show(
          { store: { ...store, integrity }, hosts, nats, budgets: { maxIdleHops, maxWakes, staleHours } },
          () => [
            `Store: ${store.file} (format ${store.format}, integrity: ${integrity})`,
            `Conversations: ${store.conversations}. Unfinished messages: ${open.join(', ') || 'none'}.`,
            `Budgets: maxIdleHops ${maxIdleHops}, maxWakes ${maxWakes}, staleHours ${staleHours}.`,
            ...hosts.flatMap(({ pid, role, holds, error, probes = {}, faults = [] }) =>
              listOf(`dsh pid ${pid}, ${role}, holds ${plural(holds, 'session')}`, [
                ...(error ? [error] : []),
                ...(role === 'off' ? ['The plugin is unloaded there.'] : []),
                ...Object.entries(probes).map(([need, found]) => `${need}: ${found}`),
                ...faults.map(({ at, text }) => `problem at ${new Date(at).toISOString()}: ${text}`),
              ]),
            ),
            ...machinesSection(nats),
            ...(hosts.length > 0 ? [] : ['No dsh is running with the plugin. Messages wait until one starts.']),
          ],
        )
      }),
    )
}
