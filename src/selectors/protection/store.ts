// Detects a call that would modify the plugin's store.

import { posix } from 'node:path'
import type { Disk } from '../disk.ts'
import { compilePath } from '../path.ts'
import { readOptions, UNKNOWN } from '../shell/options.ts'
import type { Run } from '../shell/script.ts'
import type { CallView } from '../view.ts'

const DATABASE = 'huddle.db'
/** Not the whole state directory: sidecars work in its `worktrees`. */
const STORE_PATHS = `{${DATABASE}{,-wal,-shm,-journal},run}`
const DATABASE_NAME = /^huddle\.db(-wal|-shm|-journal)?$/
const SQLITE_CLIENT = /^(sqlite.*|litecli|duckdb|usql)$/
/** These only read the store or exchange messages. Any other subcommand, also a future one, counts as a write. */
const ALLOWED_SUBCOMMAND = /^(list|status|log|export|backup|doctor|help|send|ask|inbox|mcp)$/

export class StoreMatcher {
  readonly #stateDir: string
  readonly #matchesPath: ReturnType<typeof compilePath>

  constructor(stateDir: string, platform: NodeJS.Platform) {
    this.#stateDir = stateDir
    this.#matchesPath = compilePath(STORE_PATHS, platform)
  }

  isChangedByCall(view: CallView): boolean {
    return this.#matchesPath(view, this.#stateDir)
  }

  /** For a run that is not known to be read-only: any such program that is given the database may write it. */
  isOpenedByRun(run: Run, disk: Disk): boolean {
    const { name, args, cwds, input } = run
    if (this.#isModifyingCliRun(run, disk)) return true
    if (SQLITE_CLIENT.test(name)) {
      const paths = args.flatMap((arg) => cwds.map((cwd) => disk.real(disk.join(cwd, arg))))
      const expanded = paths.flatMap((path) => [path, ...disk.glob(posix.dirname(path), posix.basename(path))])
      if (expanded.some((path) => this.#isDatabase(path, disk))) return true
    }
    return [...args, input].some((word) => {
      if (!word.toLowerCase().includes(DATABASE)) return false
      // A path with spaces is one word, and so is a program's source text.
      if (cwds.some((cwd) => this.#isDatabase(disk.join(cwd, word), disk))) return true
      const isPlainPath = !/[\s'"`(=:*]/.test(word) && !word.includes(UNKNOWN)
      return !isPlainPath && this.isNamedInCode(word, disk)
    })
  }

  /** Code may compute the directory, so only an absolute path to another directory is known to be another file. */
  isNamedInCode(code: string, disk: Disk): boolean {
    if (!code.toLowerCase().includes(DATABASE)) return false
    return code.split(/[\s'"`(),;=?]+|file:/).some((token) => {
      const path = token.replace(/\\+/g, '/')
      if (!DATABASE_NAME.test(posix.basename(path).toLowerCase())) return false
      const directory = disk.join('/', posix.dirname(path))
      const isAbsolute = /^([a-z]:|~)?\/[^/]+\//i.test(path) && disk.isFolder(directory)
      return !isAbsolute || this.#isStateDirectory(directory, disk)
    })
  }

  #isModifyingCliRun({ name, args, cwds }: Run, disk: Disk): boolean {
    const scriptIndex = args.findIndex((arg) => /dsh-huddle([/\\]lib[/\\]cli\.js|(?<=\.bin[/\\]dsh-huddle))$/.test(arg))
    const isCli = name === 'dsh-huddle' || (scriptIndex >= 0 && /^(node|bun|deno)$/.test(name))
    if (!isCli) return false
    const { operands, values, has } = readOptions(args.slice(scriptIndex + 1), '--as --state-dir')
    const [subcommand] = operands
    if (subcommand === undefined || ALLOWED_SUBCOMMAND.test(subcommand) || has('-h --help')) return false
    const directory = values('--state-dir').at(-1)
    if (!directory || directory.includes(UNKNOWN)) return true
    return cwds.some((cwd) => this.#isStateDirectory(disk.join(cwd, directory), disk))
  }

  #isDatabase(path: string, disk: Disk): boolean {
    const realPath = disk.real(path)
    return (
      DATABASE_NAME.test(disk.fold(posix.basename(realPath))) && this.#isStateDirectory(posix.dirname(realPath), disk)
    )
  }

  #isStateDirectory(path: string, disk: Disk): boolean {
    return disk.fold(disk.real(path)) === disk.fold(disk.real(disk.resolve(this.#stateDir, '.')))
  }
}
