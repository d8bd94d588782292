// The dsh-huddle command: its subcommands, the options that they share, and how a failure ends it.
import { Command, CommanderError } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import { causeOf, HuddleError } from '../errors.ts'
import { MAX_WAIT_SECONDS } from '../operations/ask.ts'
import { addAsk } from './ask.ts'
import { addBackupCommands } from './backup.ts'
import { addDoctor } from './doctor.ts'
import { addExport } from './export.ts'
import { addImport } from './import.ts'
import { addInbox } from './inbox.ts'
import { secondsUpTo } from './input.ts'
import { addList } from './list.ts'
import { addLog } from './log.ts'
import { EXIT, ignoreStreamErrors, OutputError, print, warn, writeOutput } from './output.ts'
import { addSend } from './send.ts'
import type { SharedOptions } from './shell.ts'
import { addStatus } from './status.ts'

/** In the order of the help. */
const SUBCOMMANDS = [
  addList,
  addSend,
  addAsk,
  addStatus,
  addInbox,
  addLog,
  addExport,
  addImport,
  addBackupCommands,
  addDoctor,
  addMcp,
]

function addMcp(program: Command): void {
  program
    .command('mcp')
    .description('serve the huddle to an MCP client on standard input and output')
    .option(
      '--max-wait <seconds>',
      "the longest wait of any call: keep it below the client's timeout",
      secondsUpTo(MAX_WAIT_SECONDS),
    )
    .action(async (_options, command) => (await import('./mcp.ts')).serve(command, manifest.version))
}

export async function run(): Promise<void> {
  ignoreStreamErrors()
  // Commander would exit with 0 before a failed write of --help or --version is reported.
  let helpText = ''
  const program = new Command('dsh-huddle')
    .description('Talk to DeepSeek Harness conversations from a shell or another agent')
    .version(manifest.version, '--version')
    .option('--json', 'print JSON')
    .option('--as <name>', 'the name that conversations see and reply to (default: shell)')
    .option('--state-dir <folder>', "the plugin's stateDir (default: $DSH_HOME/huddle)")
    .showHelpAfterError('(See --help. Put -- before a message that starts with a dash.)')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => {
        helpText += text
      },
    })
    .exitOverride()
  for (const add of SUBCOMMANDS) add(program)
  try {
    await program.parseAsync().catch((error) => {
      if (!(error instanceof CommanderError)) throw error
      process.exitCode = error.exitCode
      return writeOutput(helpText)
    })
  } catch (error) {
    const isOutputError = error instanceof OutputError
    process.exitCode = isOutputError ? EXIT.outputFailed : EXIT.refused
    const code = error instanceof HuddleError ? error.code : 'internal'
    // If this write fails too, the exit code and standard error still report the original error.
    if (program.opts<SharedOptions>().json && !isOutputError)
      await print(JSON.stringify({ error: { code, message: causeOf(error) } })).catch(() => {})
    warn(causeOf(error))
  }
}
