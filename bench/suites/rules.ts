// What rules add to a tool call. The host's log counts whole milliseconds, so the fine figures come from our own hooks,
// called by a stand-in for the host on a real store. The real host is then timed over a long run of calls.
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describeCall } from '../../src/host/calls.ts'
import { Bindings } from '../../src/rules/binding.ts'
import { Enforcer } from '../../src/rules/enforcer.ts'
import { Fired } from '../../src/rules/lifting.ts'
import { insertRule } from '../../src/rules/records.ts'
import { termsOf } from '../../src/rules/rule.ts'
import { DEFAULTS } from '../../src/settings.ts'
import { Store } from '../../src/store/store.ts'
import { launch } from '../../test/rig/index.ts'
import { figure, middle, target, time, toolMs } from '../kit.ts'

const hundred = (kinds) => Array.from({ length: 100 }, (_, n) => kinds[n % kinds.length](n))
const REGEXES = [
  (n) => ({ match: `/drop\\s+table\\s+t${n}/i` }),
  (n) => ({ match: `/\\bsecret_${n}[a-z]+=/` }),
  (n) => ({ match: `/(staging|production)-${n}\\.example/i` }),
]
const SETS = {
  mixed: hundred([
    (n) => ({ command: `git push remote${n}` }),
    (n) => ({ path: `packages/api${n}/**` }),
    (n) => ({ match: `deploy service${n}` }),
    REGEXES[0],
    (n) => ({ stage: 'after', matchResult: `/key-${n}-[0-9a-f]{8}/` }),
  ]),
  regex: hundred(REGEXES),
}

const SOURCE = 'export function total(items) {\n  return items.reduce((sum, item) => sum + item.price, 0)\n}\n'.repeat(
  20,
)
const CALLS = {
  'a shell command': [
    'bash',
    { command: 'git status && pnpm test 2>&1 | tail -20 > out.log', description: 'Test' },
    SOURCE,
  ],
  'a 1.8 KB write': ['write', { file_path: 'src/total.ts', content: SOURCE }, 'Wrote src/total.ts'],
  'a read': ['read', { file_path: 'src/total.ts' }, SOURCE],
}
const LINE = 'echo "one line" | sort >> out.log\n'
const LARGE = {
  command: (bytes) => ['bash', { command: LINE.repeat(bytes / LINE.length) }, ''],
  result: (bytes) => ['read', { file_path: 'big' }, ''.padEnd(bytes, SOURCE)],
}

export async function run() {
  const rig = await launch()
  const store = await Store.open(join(rig.root, 'bench'))
  try {
    // In this order, as the second keeps the event loop for longer than the host keeps a connection.
    await onHost(rig)
    await inHooks(store, rig.work)
  } finally {
    store.close()
    await rig.close()
  }
}

async function inHooks(store, cwd) {
  await store.write(() => {
    for (const [owner, drafts] of Object.entries(SETS))
      for (const [n, draft] of drafts.entries()) {
        const origin = { imported: false, addedBy: 'person', locked: true, createdAt: n }
        insertRule(store, { id: `${owner}-${n}`, scope: 'conversation', owner, ...termsOf(draft), ...origin })
      }
  })
  const hooks = {}
  const gate = {
    beforeTool: (before) => Object.assign(hooks, { before }),
    afterTool: (after) => Object.assign(hooks, { after }),
    beforeLogging() {},
  }
  const resources = {
    stateDir: dirname(store.file),
    getApiAddress: () => ({ port: 3080, variable: 'DSH_WEB_URL', path: '/dsh-huddle/call' }),
  }
  const bindings = new Bindings(store, { session() {} }, resources, { getPending() {} }, { isSideChat: () => false })
  new Enforcer({ store, settings: DEFAULTS }, gate, bindings, new Fired())
  const sessions = Object.fromEntries(
    ['none', 'mixed', 'regex'].map((id) => [id, { id, cwd, ancestors: [], getWorkingDirectory: () => cwd }]),
  )

  async function pass(owner, [tool, args, text]) {
    const use = { session: sessions[owner], tool, nested: false, call: describeCall(tool, args, cwd) }
    const objection = (await hooks.before(use)) ?? (await hooks.after(use, { ran: true, failed: false, text }))
    if (objection) throw new Error(objection)
  }
  async function each(owner, call) {
    const ten = async () => {
      for (let n = 0; n < 10; n++) await pass(owner, call)
    }
    return (await time(ten, 201)) / 10
  }

  target('No rules, added to a call', await each('none', CALLS['a shell command']), { atMost: 0.005, unit: 'ms' })
  for (const set of Object.keys(SETS))
    for (const [name, call] of Object.entries(CALLS))
      target(`100 ${set} rules, added to ${name}`, await each(set, call), { atMost: 0.2, unit: 'ms' })

  execFileSync('git', ['init', '-q', cwd])
  const push = ['bash', { command: 'git push' }, '']
  figure('100 mixed rules, added to a push whose destination git resolves', await time(() => pass('mixed', push), 21))

  for (const [name, callOf] of Object.entries(LARGE)) {
    const ms = (bytes, call = callOf(bytes)) => time(() => pass('mixed', call), 5)
    const megabyte = figure(`100 mixed rules, a 1 MB ${name}`, await ms(1e6))
    // 100 KB stays in the processor's cache and the young heap, so growth is judged above that. Its square would give 16.
    figure(`A 1 MB ${name} against 100 KB`, megabyte / (await ms(1e5)), '×')
    target(`A 4 MB ${name} against 1 MB`, (await ms(4e6)) / megabyte, { atMost: 6 })
  }
  const lowering = (bytes, text = ''.padEnd(bytes, SOURCE)) => time(() => text.toLowerCase(), 5)
  figure('A bare toLowerCase of 4 MB against 1 MB', (await lowering(4e6)) / (await lowering(1e6)), '×')
}

async function onHost({ host, work }) {
  const READS = 100
  writeFileSync(join(work, 'total.ts'), SOURCE)
  const bare = await host.conversation('bare', { preset: 'code' })
  const ruled = await host.conversation('ruled', { preset: 'code' })
  async function rule(session, line) {
    const { kind, text } = await host.command(session, `/huddle rule ${line}`)
    if (kind !== 'success') throw new Error(text)
  }
  const optionsOf = (draft) => Object.entries(draft).map(([name, value]) => `--${name} "${value}"`)
  const list = figure('/huddle rule list, with none', await time(() => rule(bare, 'list')))
  const add = await time((n) => rule(ruled, `add ${optionsOf(SETS.mixed[n]).join(' ')}`), 100)
  figure('/huddle rule add, against that', add / list, '×')
  figure('/huddle rule test with 100, against that', (await time(() => rule(ruled, 'test ls'))) / list, '×')

  const code = `for (let n = 0; n < ${READS}; n++) await tools.read({ file_path: 'total.ts' })`
  const ms = (session) => toolMs(host, session, 'run_code', { code, description: 'Read' })
  const pairs = []
  for (let run = 0; run < 7; run++) pairs.push([await ms(bare), await ms(ruled)])
  figure('A read on the host, no rules', middle(pairs.map(([none]) => none)) / READS)
  figure('A read on the host, 100 rules against none', middle(pairs.map(([none, many]) => many / none)), '×')
}
