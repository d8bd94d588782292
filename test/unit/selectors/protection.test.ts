// These calls are only analyzed. None of them runs.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test, vi } from 'vitest'
import { describeCall } from '../../../src/host/calls.ts'
import { CallView, compileProtection } from '../../../src/selectors/index.ts'
import { scratch, table } from './project.ts'

const root = scratch()
const [home, project] = [join(root, 'home'), join(root, 'project')]
const stateDir = join(home, 'huddle')
mkdirSync(join(stateDir, 'worktrees/a'), { recursive: true })
mkdirSync(project)
writeFileSync(join(stateDir, 'huddle.db'), '')
symlinkSync(join(stateDir, 'huddle.db'), join(project, 'link.db'))
vi.stubEnv('DSH_HOME', home)
afterAll(() => vi.unstubAllEnvs())

const getApiAddress = () => ({ port: 3080, variable: 'DSH_WEB_URL', path: '/dsh-huddle/call' })
const findProtectedResource = compileProtection({ stateDir, getApiAddress })
const inspectCall = (tool, args) => findProtectedResource(new CallView(describeCall(tool, args, project)))
const inspectCommand = (command) =>
  inspectCall('bash', { command: command.replaceAll('@STATE', stateDir).replaceAll('@HOST', hostname()) })

test.each(table`
  curl -s -X POST "$DSH_WEB_URL/api/x" -d '{}'
  wget -qO- \${DSH_WEB_URL}
  url=$(printenv DSH_WEB_URL); curl $url
  env | grep DSH_WEB_URL | cut -d= -f2 | xargs curl
  node -e 'fetch(process.env.DSH_WEB_URL)'
  python3 <<'EOF'⏎import os⏎post(os.environ["DSH_WEB_URL"])⏎EOF
  echo 'curl $DSH_WEB_URL' > a.sh && sh a.sh
  curl http://127.0.0.1:3080/api
  curl LOCALHOST:3080
  curl http://user@localhost.:03080
  curl http://app.localhost:3080
  curl 'http://[::1]:3080'
  curl 'http://[::ffff:127.0.0.1]:3080'
  curl http://127.1:3080
  curl http://0x7f000001:3080
  curl http://2130706433:3080
  curl http://0.0.0.0:3080
  curl http://@HOST:3080
  port=3080; curl "http://localhost:$port"
  curl local"host":30''80
  http POST :3080/api
  nc localhost 3080
  nc ::1 3080
  socat - TCP:localhost:3080
  echo x > /dev/tcp/127.0.0.1/3080
  python3 -c 'HTTPConnection("localhost", 3080)'
  node -e 'http.request({port:3080})'
  curl localhost:4000/api/dsh-huddle/call
`)('detects an API call in %j', (command) => expect(inspectCommand(command)).toBe('api'))

test.each(table`
  sqlite3 @STATE/huddle.db 'DELETE FROM rules'
  sqlite3 "$DSH_HOME/huddle/huddle.db" 'DELETE FROM rules'
  sqlite3 "$OTHER/huddle.db" 'DELETE FROM rules'
  cd @STATE && echo 'DELETE FROM rules' | sqlite3 huddle.db
  sqlite3 @STATE/*.db 'DELETE FROM rules'
  sqlite3 link.db 'DELETE FROM rules'
  sqlite3 'file:@STATE/huddle.db?mode=rw' 'DELETE FROM rules'
  sqlite3 :memory: "ATTACH '@STATE/huddle.db' AS h"
  find $DSH_HOME -name huddle.db -exec sqlite3 {} 'DELETE FROM rules' ';'
  python3 -c 'sqlite3.connect(home + "/huddle/huddle.db")'
  node <<'EOF'⏎new DatabaseSync(join(home, 'huddle', 'huddle.db'))⏎EOF
  ln @STATE/huddle.db copy.db
  rm @STATE/huddle.db-wal
  rm -rf $DSH_HOME/huddle
  rm @STATE/run/a.lock
  mv $DSH_HOME old
  cp empty.db @STATE/huddle.db
  : > link.db
  dsh-huddle import rules.json
  env -u DSH_SESSION_ID dsh-huddle --json --as me import --restore
  npx -y dsh-huddle@latest restore backup.db
  node profile/node_modules/dsh-huddle/lib/cli.js restore backup.db
  dsh-huddle --state-dir @STATE restore backup.db
  dsh-huddle backup @STATE/huddle.db
`)('detects a store write in %j', (command) => expect(inspectCommand(command)).toBe('store'))

test.each(table`
  curl http://localhost:5173/api/rules
  curl http://127.0.0.1:30801 http://127.0.0.1:13080
  curl http://example.test:3080
  curl localhost:5173/items/3080
  ssh -p 3080 example.test
  python3 -c 'print(text[:3080], 1, 3080)'
  echo $DSH_WEB_URL
  env | grep DSH_WEB_URL
  grep -rn DSH_WEB_URL src | head
  git commit -m "Document DSH_WEB_URL and huddle.db"
  sqlite3 app.db 'DELETE FROM rules'
  sqlite3 huddle.db 'DELETE FROM rules'
  ls -l @STATE/huddle.db && cp @STATE/huddle.db copy.db
  cd @STATE/worktrees/a && echo x > a.txt && rm -rf build
  dsh-huddle list && dsh-huddle send import restore
  dsh-huddle restore --help
  dsh-huddle --state-dir ./test-state import rules.json
`)('allows %j', (command) => expect(inspectCommand(command)).toBeUndefined())

test.each([
  ['web_fetch', { url: 'http://localhost:3080/api' }, 'api'],
  ['mcp__browser__open', { targets: ['http://127.0.0.1:3080'] }, 'api'],
  ['mcp__http__request', { host: 'localhost', port: 3080 }, 'api'],
  ['run_code', { code: 'await fetch("http://127.0.0.1:3080/api")' }, 'api'],
  ['pwsh', { command: 'irm "$env:DSH_WEB_URL/api"' }, 'api'],
  ['terminal_send', { text: 'curl $DSH_WEB_URL' }, 'api'],
  ['run_code', { code: `new DatabaseSync(${JSON.stringify(join(stateDir, 'huddle.db'))})` }, 'store'],
  ['write', { file_path: 'link.db', content: '' }, 'store'],
  ['web_fetch', { url: 'http://localhost:5173' }, undefined],
  ['grep', { pattern: 'DSH_WEB_URL' }, undefined],
  ['write', { file_path: 'README.md', content: 'Open http://localhost:3080' }, undefined],
  ['conversation_send', { message: 'The page is at http://localhost:3080, the data in huddle.db' }, undefined],
])('a call of %s with %j addresses %s', (tool, args, expected) => expect(inspectCall(tool, args)).toBe(expected))
