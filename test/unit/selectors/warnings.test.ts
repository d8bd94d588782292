import { expect, test } from 'vitest'
import { doubtAbout } from '../../../src/selectors/index.ts'
import { createRepositoryFactory } from './git-support.ts'
import { scratch, table } from './project.ts'

const repository = createRepositoryFactory()()

test.each([
  ['git commits', 'Did you mean "git commit"?'],
  ['git yolo', '"yolo" is not a known git subcommand or a configured alias'],
  ['npm release', 'Did you mean "npm run release"?'],
  ['git push orign main', '"orign" is not a remote of this repository (origin, fork)'],
  ['git push main feature', '"main" is not a remote'],
  ['git push fork/main', 'Did you mean "git push fork main"?'],
  ['git push origin origin/main', 'Did you mean "git push origin main"?'],
  ['git push origin master', 'no branch "master"'],
  ['git push origin feature/topic', 'no branch "feature/topic"'],
  ['helm upgrade in production', '"in" is matched as a literal argument'],
])('warns about command %j', (command, expected) => expect(doubtAbout({ command }, repository)).toContain(expected))

test.each(table`
  git
  git push
  git push*
  git push *
  git ship
  git filter-branch
  git -C api push origin other
  git push fork
  git push feature
  git push -f origin HEAD:refs/heads/main
  git push origin HEAD
  git push origin v1
  git push origin release/*
  git push git@example.test:team/app.git main
  git commit -m "go to bed"
  npm pub
  npm -w docs publish
  cargo new
  rm -rf to
`)('has no warning for command %j', (command) => expect(doubtAbout({ command }, repository)).toBeUndefined())

test('without a repository, warns about a subcommand but not about a remote or branch', () => {
  for (const root of [scratch(), undefined]) {
    expect(doubtAbout({ command: 'git push fork trunk' }, root)).toBeUndefined()
    expect(doubtAbout({ command: 'git yolo' }, root)).toContain('"yolo"')
  }
})
