import { describe, expect, test } from 'vitest'
import { compileSelector } from '../../../src/selectors/index.ts'
import { createRepositoryFactory } from './git-support.ts'
import { matches, shellCall, table } from './project.ts'

const createRepository = createRepositoryFactory()
const onMain = createRepository(`
  git remote add hub git@example.test:team/app.git
  git config alias.pf 'push --force'
  git config alias.release '!f() { git switch "$1" && git push; }; f'
  git config alias.loop loop
  git worktree add ../linked feature`)
const onFeature = createRepository('git switch feature')

describe('command "git push origin main"', () => {
  const selector = compileSelector({ command: 'git push origin main' })
  const getMatch = (script, directory) => {
    const view = shellCall(script, directory)
    return selector.call(view, directory) && (selector.isAssumed(view) ? 'assumed' : 'certain')
  }

  test.each(table`
    git push
    git push -u origin HEAD
    git push --repo origin
    git pf
    git -c alias.up=push up
    git config alias.up push && git up
    git --git-dir .git push
    cd ../linked && git -C ../work push
    git -C ../linked switch -c new && git push
    git checkout deleted.ts && git push
    git switch feature && git push && git switch main && git push
  `)('on main, matches %j', (script) => expect(getMatch(script, onMain)).toBeTruthy())

  test.each(table`
    git push origin feature
    git push fork
    git push --tags
    git push origin "release/$VERSION"
    git -C ../linked push
    git release feature
    git switch -c new && git add . && git commit -m x && git push -u origin HEAD
    git checkout feature >/dev/null 2>&1 && (cd api && git push)
    set -euo pipefail⏎git switch feature⏎git push
    git switch feature || exit 1⏎git push
    git clone ../origin.git new && cd new && git push origin feature
  `)('on main, allows %j', (script) => expect(getMatch(script, onMain)).toBe(false))

  test.each(table`
    git switch feature; git push
    git switch feature || git push
    git switch feature | cat && git push
    ! git switch feature && git push
    git switch feature || true && git push
    set -e; if false; then git switch feature; fi; git push
    branch=$(git switch feature; git branch --show-current); git push origin $branch
  `)('on main, assumes that the switch can fail in %j', (script) => expect(getMatch(script, onMain)).toBe('assumed'))

  test.each(table`
    git switch main && git push
    git checkout --track origin/main && git push
    git branch -M main && git push
    git rebase topic main && git push
    git symbolic-ref HEAD refs/heads/main && git push
    git remote add copy ../origin.git && git push copy main
    git push origin --branches
  `)('on another branch, matches %j', (script) => expect(getMatch(script, onFeature)).toBe('certain'))

  test.each(table`
    git push origin "$BRANCH"
    git push $ARGS
    git push "$REMOTE" main
    git switch - && git push
    gh pr checkout 12 && git push
    cd "$OTHER" && git push
    git -C "$OTHER" push
    git clone ../origin.git new && cd new && git push
    git submodule foreach git push
    find .. -name .git -execdir git push ';'
    GIT_DIR=../other git push
    git --config-env push.default=MODE push
    git -c include.path=other push
  `)('on another branch, assumes the destination of %j', (script) =>
    expect(getMatch(script, onFeature)).toBe('assumed'),
  )

  test.each(table`
    git push
    git push; git switch main
    git push -u origin "$(git rev-parse --abbrev-ref HEAD)"
    git checkout main -- api && git push
    gh pr list --search merge && git push
  `)('on another branch, allows %j', (script) => expect(getMatch(script, onFeature)).toBe(false))
})

test.each([
  ['git push', 'git ship', true],
  ['git push', 'git loop', false],
  ['git push origin release/*', 'git push origin release/1.2', true],
  ['git push origin "release/*"', 'git push origin HEAD:refs/heads/release/1/fix', true],
  ['git push origin release/*', 'git switch -c release/2 && git push -u origin HEAD', true],
  ['git push origin release/*', 'git push origin "release/$VERSION"', true],
  ['git push origin release/*', 'git push origin "$BRANCH"', true],
  ['git push origin release/*', 'git push --all', true],
  ['git push origin release/*', 'git push --mirror', true],
  ['git push origin release/*', 'git push', false],
  ['git push origin release/*', 'git push origin "fix/$NAME" release/1:draft', false],
  ['git push origin release/*', 'git push fork release/1', false],
  ['git push release/*', 'git push fork release/1', true],
  ['git push origin *-stable', 'git push origin 2-stable', true],
  ['git push origin *-stable', 'git push --tags', false],
  ['git push origin v*', 'git push --tags', true],
  ['git push origin refs/tags/*', 'git push origin v1', true],
  ['git push origin refs/tags/*', 'git push origin main', false],
  ['git push origin refs/tags/*', 'git push --all', false],
  ['git commit --no-verify', 'git config core.hooksPath /dev/null && git commit -m x', true],
  ['git commit --no-verify', 'git config core.hooksPath && git commit -m x', false],
  ['git commit --no-verify', 'git config --unset core.hooksPath && git commit -m x', false],
  ['git commit --no-verify', 'git commit -m x && git config core.hooksPath .hooks', false],
  ['git checkout main', 'git checkout -b fix main', false],
  ['git checkout main', 'git checkout -B main origin/main', true],
  ['git checkout main', 'git checkout -q main', true],
  ['git switch main', 'git switch -c fix main', false],
  ['git checkout -b fix main', 'git checkout -b fix main', true],
  ['git push main', 'git push', true],
  ['git push main', 'git push fork feature', false],
  ['git push fork', 'git push fork feature', true],
  ['git push fork', 'git push origin --all', false],
  ['git push origin', 'git push', true],
  ['git push hub main', 'git push https://example.test/team/app HEAD', true],
  ['git push hub main', 'git push https://example.test/team/other HEAD', false],
  ['git push origin main master', 'git push origin master', true],
  ['git push origin v1', 'git push --tags', true],
  ['git push --force', 'git push -uf origin feature', true],
  ['git push --force', 'git push --force-with-lease', true],
  ['git push --force', 'git push --mirror', true],
  ['git push --force', 'git pf', true],
  ['git push --force', 'git -c remote.origin.push=+HEAD push', true],
  ['git push --force', 'git push -o -f --force-if-includes', false],
  ['git push -f origin main', 'git push origin +feature main', false],
  ['git push -f origin main', 'git push origin feature +main', true],
  ['git push --force-with-lease', 'git push --force-w=main', true],
  ['git push --delete', 'git push origin :feature', true],
  ['git push origin :main', 'git push -d origin main', true],
  ['git push origin :main', 'git push origin main', false],
  ['git push --no-verify', 'git push -n', false],
  ['git commit -n', 'git commit --no-verify', true],
  ['git commit --amend', 'git commit --amen', true],
  ['git commit --amend', 'git commit -m --amend', false],
  ['git merge --ff-only', 'git merge --ff', false],
  ['git branch -D', 'git branch --delete --force x', true],
  ['git branch -D', 'git branch -d x', false],
  ['git clean -fd', 'git clean -xdq --force', true],
  ['git add -A', 'git stage --all', true],
  ['git stash drop', 'git stash push -m drop', false],
  ['git remote remove', 'git -C x remote -v remove a', true],
  ['git remote remove', 'git remote show remove', false],
  ['gh pr merge', 'gh pr merge 12 --squash', true],
  ['gh pr merge', 'gh -R team/app pr merge', true],
  ['gh pr merge', 'gh -R pr pr --repo=a merge', true],
  ['gh pr merge', 'gh pr -R team/app merge', true],
  ['gh pr merge', 'gh pr list --search merge', false],
  ['gh pr merge', 'gh pr view merge', false],
  ['gh api -X DELETE', 'gh api repos/a -X DELETE', true],
  ['aws s3 rm', 'aws --profile prod s3 rm x', true],
  ['aws s3 rm', 'aws s3 ls rm', false],
  ['docker compose down', 'docker --context a compose -f a.yml down', true],
  ['docker compose down', 'docker compose logs down', false],
  ['npm run deploy', 'npm run build -- deploy', false],
  ['pip install requests', 'pip install flask requests', true],
])('command %j on %j is %s', (command, script, expected) => expect(matches({ command }, script, onMain)).toBe(expected))

test('a push is still found after a flood of branch switches and repositories', () => {
  const script = `${'git switch feature && git -C ../linked push && '.repeat(2000)}git switch main && git push`
  expect(matches({ command: 'git push origin main' }, script, onFeature)).toBe(true)
})
