import type { DatabaseSync, StatementSync } from 'node:sqlite'

const STRING_LITERAL_OR_PARAMETER = /'[^']*'|\?\d*/g

/** A unary plus hides each bound value from the query planner, which would otherwise recompile on every call. */
export function prepareStatement(db: DatabaseSync, sql: string): StatementSync {
  return db.prepare(sql.replace(STRING_LITERAL_OR_PARAMETER, (token) => (token.startsWith('?') ? `+${token}` : token)))
}
