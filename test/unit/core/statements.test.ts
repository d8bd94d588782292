import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { prepareStatement } from '../../../src/store/statements.ts'

test.each([
  ['? || ? || ?', 'abc'],
  ['?3 || ?1 || ?2 || ?1', 'caba'],
  ['? || ?1 || ? || ?3', 'aabc'],
  ['?2 || ?1 || ?', 'bac'],
  ["?3 || 'it''s ?1 or ?' || ?2 || ?1", "cit's ?1 or ?ba"],
])('%s binds as SQLite numbers it', (expression, expected) => {
  const db = new DatabaseSync(':memory:')
  expect(prepareStatement(db, `SELECT ${expression} AS text`).get('a', 'b', 'c').text).toBe(expected)
  db.close()
})
