import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { CallView, compileSelector } from '../../../src/selectors/index.ts'
import { fillProject, matches, scratch, shellCall, table } from './project.ts'

const root = fillProject(scratch())

const changing = table`
  git restore $(git diff --name-only)
  git diff --name-only | xargs git checkout --
  git checkout $(git diff --name-only HEAD)
  git checkout $(git status --porcelain | awk '{print $2}')
  git diff --name-only | while read -r f; do git checkout "$f"; done
  cat list | xargs git checkout
  xargs -a list -I{} git checkout HEAD {}
  git checkout --theirs "$file"
  git checkout --pathspec-from-file=- < list
  cd app && git restore "$file"
  git rm -f $(cat list)
  git clean -f -- $FILES
  git stash push -- $FILES
  git checkout-index -f $FILES
  git diff | git apply -R
  git diff --name-only -z | xargs -0 rm
  git status -s | cut -c4- | xargs rm -r
  sed -i s/a/b/ $(git show --name-only --format=)
  git ls-files | xargs sed -i s/a/b/
  git ls-files packages | xargs sed -i s/a/b/
  ls | xargs rm -rf
  git grep -l old | xargs sed -i s/old/new/
  mapfile -t files < <(find packages/api -type f); rm "\${files[@]}"
  cd "$(dirname packages/api/a.ts)" && rm a.ts
  cd packages/api && curl -sO https://example.com/x
  cd packages/api && wget https://example.com/x
  pnpm prettier --write packages/api
  git checkout packages/api/deleted.ts
  cd packages/api && git checkout a.ts
  echo x > packages/api/a.ts
  echo x 2>> ./packages//api/new.ts
  { echo x; } &> packages/web/../api/a.ts
  cat > "$PWD/packages/api/a.ts" <<EOF⏎x⏎EOF
  echo x | sudo tee -a packages/api/a.ts
  rm -rf packages/api/
  rm -rf packages
  rm -rf *
  rm packages/*/a.ts
  rm packages/{web,api}/a.ts
  rm link/a.ts
  rm link/../api/a.ts
  echo x > dangling
  mv packages old
  mv notes.md packages/api
  cp -t packages/api notes.md
  cp -r staged/api packages/
  cp -r staged/. packages
  cp -r staged/* packages
  rsync -a staged/ packages
  ln -s /x packages/api/x
  sed -i.bak 's/a/b/' packages/api/a.ts
  sed -i '' -e 's/a/b/' packages/api/a.ts
  perl -pi -e 's/a/b/' packages/api/a.ts
  touch -m packages/api/x
  mkdir -p packages/api/x
  chmod -R 700 packages
  chmod -x packages/api/a.ts
  dd if=x of=packages/api/a.ts
  tar xzf x.tgz -C packages/api
  curl -sSLo packages/api/x "$URL"
  npx prettier --write .
  cd packages && cd api && rm a.ts
  cd packages/web; cd -; rm packages/api/a.ts
  pushd app; popd; rm packages/api/a.ts
  (cd app); rm packages/api/a.ts
  cd missing; rm packages/api/a.ts
  if test -f x; then cd app; fi; rm packages/api/a.ts
  cd app && rm "$(git rev-parse --show-toplevel)/packages/api/a.ts"
  env -C packages rm api/a.ts
  d=packages/api; rm "$d/a.ts"
  export d=packages; rm -r \${d}/api
  rm packages/api/$name
  for p in web api; do cp notes.md packages/$p/; done
  for f in packages/*/a.ts; do rm "$f"; done
  find packages/api -name '*.ts' -delete
  find . -name '*.sql' -exec rm {} +
  find . -name '*.sql' | while read -r f; do rm "$f"; done
  find . -name '*.sql' -exec sh -c 'rm "$1"' _ {} \;
  grep -rl old packages | xargs sed -i s/old/new/
  rm $(find packages -name a.ts)
  git rm -r packages/api
  git -C packages mv api/a.ts b.ts
  git checkout HEAD -- packages/api
  git checkout .
  git restore '*.sql'
  git clean -fd
  cd app && git reset --hard
  git apply <<'EOF'⏎--- a/packages/api/a.ts⏎+++ b/packages/api/a.ts⏎EOF
  rm packages/api/a.ts; echo "unclosed
`
const harmless = table`
  git checkout "$branch"
  git checkout "$remote/$branch" --
  git checkout $(git describe --tags)
  git checkout -b "$branch" "$base"
  git checkout "$commit" -- packages/web
  git restore --source "$commit" "packages/web/$file"
  git restore --staged $(git diff --cached --name-only)
  git restore $(git diff --name-only -- packages/web)
  git diff --name-only | xargs git add
  git diff --name-only | xargs wc -l > counts.txt
  git ls-files packages/web | xargs sed -i s/a/b/
  rm "$tmpfile"
  sed -i s/a/b/ "$file"
  cd packages/api && wget -qO- https://example.com/x
  cd packages/api && tar -czf - . | wc -c
  cd packages/api && rsync -a . me@host:backup/
  cd packages/api && scp a.ts host:
  cd packages/api && git checkout feature/login
  cd packages/api && cd "$OLDPWD" && touch x
  cd packages/api && pnpm install left-pad right-pad --dry-run
  perl -Mstrict -ne print packages/api/a.ts
  ruby -Ilib test.rb packages/api/a.ts
  git stash show -p -- packages/api
  cat packages/api/a.ts > out.txt
  cd packages/api && ls 2>&1 >/dev/null
  wc -l < packages/api/a.ts
  echo "rm -rf packages/api"
  cp -r packages/api backup
  cp packages/api/a.ts .
  cp notes.md packages
  cp -r app/* .
  mv notes.md packages/
  ln -s packages/api other
  rm link
  rm loop/x
  rm -rf packages/api-docs packages/web
  rm *.md packages/*/*.log
  mkdir -p packages
  sed -n 1p packages/api/a.ts
  cd packages/api && sed -i s/a/b/ ../web/a.ts
  cd packages/api && chmod 644 ../web/a.ts
  (cd packages/api); rm a.ts
  cd app; rm -rf *
  mkdir out; cd out; rm -rf *
  cd missing && rm -rf *
  cd missing || exit 1; rm -rf *
  cd "$(mktemp -d)"; rm -rf *
  rm -rf "$somewhere"/*
  find . -name '*.log' -delete
  find packages/api -type f | xargs grep old
  find packages/api -type f -exec cp {} app \;
  tar czf out.tgz packages/api
  npx prettier --check .
  git add packages/api && git commit -m x
  git diff -- packages/api
  git checkout main
  git restore --staged packages/api
  git rm --cached packages/api/a.ts
  git clean -nd
`

describe.each(['packages/api/**', 'packages/api', ' ./packages/api/ ', join(root, 'packages/api'), 'link'])(
  'path %#',
  (path) => {
    test('matches each spelling of a change', () =>
      expect(changing.filter((text) => !matches({ path }, text, root))).toEqual([]))
    if (path !== 'link')
      test('allows the rest', () => expect(harmless.filter((text) => matches({ path }, text, root))).toEqual([]))
  },
)

test.each([
  ['*.sql', 'touch app/new.sql', true],
  ['*.sql', 'rm -r packages', true],
  ['*.sql', 'rm -r packages/web', false],
  ['packages/*/db', 'touch packages/web/db/x', true],
  ['packages/{api,web}/a.ts', 'rm packages/web/a.ts', true],
  ['app/[id]/**', 'rm "app/[id]/page.ts"', true],
  ['.env', 'rm -rf *', false],
  ['.env', 'rm .e*', true],
  ['.env', "find . -name '*.log' -delete", false],
  ['~/.ssh', 'echo x >> $HOME/.ssh/config', true],
  ['**', 'touch x', true],
  ['**', 'ls > /dev/null', false],
  ['/', 'touch /x', true],
  ['packages/api', 'rm PACKAGES/api/a.ts', false],
])('path %j on %j is %s', (path, text, expected) => expect(matches({ path }, text, root)).toBe(expected))

describe('on Windows', () => {
  const hits = (text) => matches({ path: 'Packages\\api\\**' }, text, 'C:\\Proj', 'powershell', 'win32')
  test.each(table`
    Remove-Item -Recurse -Force PACKAGES\API
    rm -r -fo packages
    Remove-Item a.txt, "c:/proj/packages/api/a.ts"
    Set-Content -Value x -Path packages\api\a.ts
    Set-Content -Encoding utf8 packages\api\a.ts @'⏎it's⏎'@
    'x' | Out-File -Append .\packages\api\a.ts
    echo x > packages\api\a.ts
    Set-Location packages; ni api\x -ItemType File
    New-Item -Path packages -Name api
    Copy-Item a.ts -Destination packages\api\a.ts
    Move-Item packages\api\a.ts b.ts
    Rename-Item packages\web api
    $p = Join-Path $PWD 'packages\api'; Remove-Item $p
    Remove-Item (Join-Path packages api)
    Get-ChildItem packages\api -Recurse |⏎ Remove-Item
    gci packages\api | ForEach-Object { Remove-Item $_.FullName }
    if (Test-Path x) { del packages\api\a.ts }
    [System.IO.File]::WriteAllText("packages\api\a.ts", $text)
    cmd /c "rd /s /q packages\api"
    git rm packages/api/a.ts
  `)('matches %j', (text) => expect(hits(text)).toBe(true))
  test.each(table`
    Get-Content packages\api\a.ts | Set-Content out.txt
    Set-Content notes.md packages\api
    Copy-Item packages\api\a.ts b.ts
    Remove-Item packages\api -WhatIf
    Remove-Item D:\proj\packages\api
    Write-Host "del packages\api" # del packages\api
    cd packages\api; ls 2>$null
  `)('allows %j', (text) => expect(hits(text)).toBe(false))
  test('understands the drive letters of Git Bash', () =>
    expect(matches({ path: 'packages/api' }, 'rm /c/proj/packages/api/a', 'C:\\Proj', 'sh', 'win32')).toBe(true))
})

test('a write tool is matched through symlinks, under whichever root is given', () => {
  const selector = compileSelector({ path: 'packages/api' })
  const view = new CallView({ tool: 'write', args: {}, cwd: root, writes: ['link/new/x.ts'] })
  expect([root, join(root, 'staged'), root].map((from) => selector.call(view, from))).toEqual([true, false, true])
})

test('tells where a script leaves its shell', () =>
  expect(shellCall('cd packages; (cd web); cd api', root).script.endsIn).toBe(join(root, 'packages/api')))

test.each(['`packages/api`', '“packages/api”'])('path %j means the folder', (path) =>
  expect(['rm packages/api/a.ts', 'rm packages/web/a.ts'].map((text) => matches({ path }, text, root))).toEqual([
    true,
    false,
  ]),
)

test('$HOME in a path is the home folder', () =>
  expect(matches({ path: '$HOME/.ssh' }, 'touch ~/.ssh/x', root)).toBe(true))

test.each(['', ' ', '!src', 'a\nb', '*/../x'])('refuses path %j', (path) =>
  expect(() => compileSelector({ path })).toThrow(/names no place/),
)
