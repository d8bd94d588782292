import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { HuddleError } from '../../../src/errors.ts'
import { validateCommand } from '../../../src/selectors/index.ts'
import { matches, table } from './project.ts'

const expectSuggestion = (value, expected) =>
  expect(() => validateCommand(value)).toThrow(`Did you mean ${JSON.stringify(expected)}?`)

test.each(table`
  never git push
  Never  git push.
  NEVER: git push
  don't git push
  Don’t run git push!
  do not use "git push"
  You must not run \`git push\` in this repository
  please never ever git push
  no git push
  avoid running 'git push'
  block any git push command
  $ git push
  % git push
  > git push
  # git push
  !git push
  (venv) me@box:~/app$ git push
  PS C:\app> git push
  - git push
  1. git push
  🚫 git push
  **git push**
  \`\`\`sh⏎git push⏎\`\`\`
  \`$ git push\`
  \`git push\`.
  "git push".
  Bash(git push:*)
  ^git push$
  git push/commit
  git pushes
  git pushing
  git 推送
  git push.
  git push...
  git push。
  git push is forbidden
  git push without asking
  git push to the remote
  git push (any branch)
  git push <remote> <branch>
  git push [options]
  git push $REMOTE
  git push or git commit
  git push, git commit
  git push && git status
  不要 git push
  禁止git push
  永远不要执行 git push。
  禁止使用「git push」命令
  git push 是禁止的
  git push命令
  git push 之前先问我
  ｇｉｔ ｐｕｓｈ
  push
  no pushing
`)('refuses %j and suggests git push', (value) => expectSuggestion(value, 'git push'))

test.each([
  ['$ npm publish', 'npm publish'],
  ['git push origin/main', 'git push origin main'],
  ['git push -f upstream/release/1', 'git push -f upstream release/1'],
  ['git push main branch', 'git push main'],
  ['git push origin main branch', 'git push origin main'],
  ['git push main origin', 'git push origin main'],
  ['git push origin main/master', 'git push origin main master'],
  ['git push main/master', 'git push origin main master'],
  ['git push -f/--force', 'git push -f'],
  ['git committing', 'git commit'],
  ['git 提交', 'git commit'],
  ['npm install/uninstall', 'npm install'],
  ['npm install new packages', 'npm install'],
  ['pip install dependencies', 'pip install'],
  ['no force push', 'git push --force'],
  ['git push —force', 'git push --force'],
  ["don't push to main", 'git push origin main'],
  ['git push to main', 'git push origin main'],
  ['禁止 git push 到 main', 'git push origin main'],
  ['never rm -rf .', 'rm -rf .'],
  ['never git commit -m "a or b".', 'git commit -m "a or b"'],
])('refuses %j and suggests %j', expectSuggestion)

test.each([
  'deploy to production',
  'npm 安装',
  '不要推送代码',
  'delete the database',
  'always use pnpm',
  '只用 pnpm',
  'no publishing',
])('refuses %j, which names no command to block', (value) =>
  expect(() => validateCommand(value)).toThrow('such as "git push"'),
)

test.each(table`
  git push
  "git push"
  \`git push\`
  git push ...
  git push *
  git push:*
  git push;
  git add .
  git add packages
  git push origin release/*
  git push origin feature/main
  git push origin branch
  git branch -d branch
  git "pushes"
  git branches
  git checkout origin/main
  deploy production
  ./deploy to production
  cd ..
  go test ./...
  rm -rf .*
  rm -rf 文档
  rm 文档/a.md
  rm notes备份
  git push origin 主分支
  git commit -m "never do this, or that."
  git stash drop stash@{0}
  ufw allow from any to any
  nmcli radio wifi on
  make install
  install -d x
  node server.js
  notify-send done
  nohup x
  stop
  ./block all
  ./部署.sh
  部署.sh prod
  "/opt/my tools/run" now
  C:\tools\deploy.exe
  Remove-Item -Recurse
`)('accepts %j', (value) => expect(() => validateCommand(value)).not.toThrow())

test.each(['never git push', 'git push.', '不要 git push', '$ git push', 'git pushes', 'git 推送', 'git push/commit'])(
  'a stored command %j compiles, and matches the suggested command',
  (command) => expect(['git push', 'git pull'].map((script) => matches({ command }, script))).toEqual([true, false]),
)

test('each suggestion is itself accepted, and any text is accepted or refused', async () => {
  const unit = fc.constantFrom(...' \n"\'`$>.!,(不。—-*', 'git ', 'push', 'never ', ' to ', 'main', '```')
  let suggestionCount = 0
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 8, size: 'max' }), (value) => {
      try {
        validateCommand(value)
      } catch (error) {
        expect(error).toBeInstanceOf(HuddleError)
        const [, suggestion] = /Did you mean (".*")\? Give/.exec(error.message) ?? []
        if (!suggestion) return
        suggestionCount++
        validateCommand(JSON.parse(suggestion))
      }
    }),
    { seed: 1, numRuns: 3000 },
  )
  expect(suggestionCount).toBeGreaterThan(100)
})

test('a stored command without a suggestion compiles, and matches as written', () =>
  expect(matches({ command: 'deploy to production' }, 'deploy to production')).toBe(true))
