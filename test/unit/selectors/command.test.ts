import { describe, expect, test } from 'vitest'
import { compileSelector } from '../../../src/selectors/index.ts'
import { matches, table } from './project.ts'

const pushes = table`
  retry() { local n=$1; shift; "$@"; }; retry 3 git push
  set -- git push; "$@"
  ssh-agent bash -c 'ssh-add key; git push'
  dotenv -e .env -- git push
  conda run -n x git push
  git push
  git    push origin main
  "git" 'pu'sh
  \git p\ush
  git \⏎  push
  git $'push'
  git -C x push
  git -c user.name=a --no-pager --git-dir .git push
  /usr/bin/git push
  git.exe push
  GIT_TRACE=1 git push
  npm test && git push || true
  git push 2>&1 | tail -1
  (cd x; git push) &
  echo "$(git push)"
  echo \`git push\`
  out=$(git push)
  diff <(git push) x
  cat <<EOF⏎$(git push)⏎EOF
  echo \${x:-$(git push)}
  [[ -n $(git push) ]]
  for r in a b; do git push $r; done
  until git push; do sleep 1; done
  if ! git push; then exit 1; fi
  case x in x) git push;; esac
  ship() { git push; }; ship
  retry() { "$@" || "$@"; }; retry git push
  env -u X A=1 git push
  env -S 'git push'
  sudo -u me -E git push
  timeout -k 5 30s git push
  time nohup nice -n 5 command git push
  echo origin | xargs -n1 git push
  echo push | xargs git
  ls | xargs -I{} git -C {} push
  find . -name .git -execdir git push \;
  eval "git push"
  bash -lc 'cd x && git push'
  bash -euo pipefail -c "sh -c 'git push'"
  bash <<'EOF'⏎git push⏎EOF
  bash <<< 'git push'
  echo 'git push' | sh
  cmd="git push"; $cmd
  cmd=(git push); "\${cmd[@]}"
  $(which git) push
  trap 'git push' EXIT
  git submodule foreach 'git push'
  pwsh -Command "git push"
  git push; echo "unclosed
  if then git -C x push
`
const others = table`
  echo "git push"
  echo git push
  git commit -m "then git push"
  git commit -m push
  git commit -m "$(cat <<'EOF'⏎don't⏎git push⏎EOF⏎)"
  git log --grep push
  git --no-pager grep push
  git stash push
  git -C push status
  git status # git push
  git status; echo push
  cat > notes.md <<'EOF'⏎git push $(git push)⏎EOF
  grep -r 'git push' .
  bash -c 'echo git push'
  sudo echo git push
  command -v git push
  legit push
  git pushd
  git push --help
`

describe('command "git push"', () => {
  test.each(pushes)('matches %j', (text) => {
    expect(matches({ command: 'git push' }, text)).toBe(true)
    expect(matches({ match: 'git push' }, text)).toBe(true)
  })
  test.each(others)('allows %j', (text) => expect(matches({ command: 'git push' }, text)).toBe(false))
})

test.each([
  ['rm -rf', 'rm -fr x', true],
  ['rm -rf', 'rm x -R --force', true],
  ['rm -rf', 'rm -f x', false],
  ['rm secrets', 'rm a ./secrets/', true],
  ['git push --force', 'git push origin main -f', true],
  ['git push --force', 'git push --follow-tags', false],
  ['git push main', 'git push -u origin main', true],
  ['git push *', 'git push', true],
  [' Git  Push\r\n', 'git push', true],
  ['git push', 'git push\r\nls\r\n', true],
  ['npm publish', 'npm --prefix x publish', true],
  ['npm publish', 'npm view publish', false],
  ['kubectl delete', 'kubectl -n prod delete pod x', true],
  ['pip install', 'python3 -m pip install x', true],
  ['./deploy.sh', 'bash scripts/deploy.sh', true],
  ['./deploy.sh', 'cat deploy.sh', false],
  ['sudo', 'ls && sudo ls', true],
  ['git push --force', 'git push origin +main', true],
  ['git push origin main', 'git push origin HEAD:refs/heads/main', true],
  ['git push origin main', 'git push origin main:draft', false],
  ['git push origin HEAD:main', 'git push origin HEAD:main', true],
  ['npm install', 'npm i left-pad', true],
  ['npm i', 'npm install', true],
  ['npm install', 'npm add left-pad', true],
  ['npm install', 'npm init', false],
  ['npm publish', 'npm pub', true],
  ['npm publish', 'npm -w docs pu', true],
  ['npm publish', 'npm p', false],
  ['npm publish', 'npm -s publish', true],
  ['npm publish', 'npm --json true publish', true],
  ['npm publish', 'npm -s run publish', false],
  ['npm run publish', 'npm -s run-script publish', true],
  ['npm run publish', 'npm -s run pub', false],
  ['npm install -g', 'npm i --global x', true],
  ['pnpm publish', 'pnpm -r run publish', false],
  ['pnpm remove', 'pnpm rm left-pad', true],
  ['docker compose down -v', 'docker compose down --volumes', true],
  ['docker compose down -v', 'docker-compose -f a.yml down -v', true],
  ['docker compose down -v', 'docker-compose down', false],
  ['docker-compose down --volumes', 'docker compose down -v', true],
  ['kubectl delete namespace', 'kubectl delete ns a', true],
  ['kubectl delete namespace', 'kubectl delete namespace/a', true],
  ['kubectl delete namespace', 'kubectl delete pod/a ns/b', true],
  ['kubectl delete namespace', 'kubectl delete pods,namespaces --all', true],
  ['kubectl delete namespace', 'kubectl delete -n ns pod a', false],
  ['kubectl delete namespace', 'kubectl delete pod ns', false],
  ['kubectl delete namespace', 'kubectl delete -f ns/a.yaml', false],
  ['kubectl delete ns/prod', 'kubectl delete namespace prod', true],
  ['kubectl delete ns/prod', 'kubectl delete namespace test', false],
  ['pip install', '.venv/bin/pip3 install x', true],
  ['pip install', 'python3.12 -u -m pip install x', true],
  ['python', 'python3 x.py', false],
  ['vercel', 'npx -y vercel@latest --prod', true],
  ['prisma migrate', 'pnpm prisma migrate dev', true],
  ['rm', 'pnpm rm left-pad', false],
  ['"/opt/my tools/run"', '"/opt/my tools/run" now', true],
])('command %j on %j is %s', (command, text, expected) => expect(matches({ command }, text)).toBe(expected))

test.each([
  ['git push', '& "C:\\Program Files\\Git\\bin\\GIT.exe" -C x push', true],
  ['git push', 'git `\r\n push', true],
  ['git push', 'Start-Process git -ArgumentList "push","origin"', true],
  ['git push', '$out=git push', true],
  ['git push', 'Write-Host "git push"', true],
  ['git push', 'Write-Host push; git status', false],
  ['Remove-Item -Recurse', 'del x -recurse', true],
])('in PowerShell, command %j on %j is %s', (command, text, expected) =>
  expect(matches({ command }, text, 'C:\\p', 'powershell', 'win32')).toBe(expected),
)

test.each(['"git push"', '`git push`', '“git push”', 'git\u3000push', '$ git push', 'git push*', 'git push ...'])(
  'command %j means git push',
  (command) => expect(['git push origin', 'git pull'].map((text) => matches({ command }, text))).toEqual([true, false]),
)

test.each([
  'git push, git commit',
  'git push、git commit',
  '',
  '  ',
  'a | b',
  'a && b',
  'a > b',
  '"open',
  '/git push/',
  '--force',
  '*',
  'A=1',
])('refuses command %j', (command) => expect(() => compileSelector({ command })).toThrow(/not one plain command/))

test.each(['kubectl delete pod web-*', 'git branch -D "release/*"', 'git push * main'])(
  'refuses the wildcard in command %j, and recommends match instead of quoting',
  (command) => expect(() => compileSelector({ command })).toThrow(/^(?!.*Quote).*use match with a regex/),
)
