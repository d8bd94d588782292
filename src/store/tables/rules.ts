// The table of standing rules. A selector or text that a rule lacks is empty.

export const RULES_TABLES = `
CREATE TABLE rules (
  id TEXT PRIMARY KEY,
  scope TEXT NOT NULL,
  owner TEXT NOT NULL,
  stage TEXT NOT NULL,
  tool TEXT NOT NULL,
  "match" TEXT NOT NULL,
  matchResult TEXT NOT NULL,
  command TEXT NOT NULL,
  path TEXT NOT NULL,
  text TEXT NOT NULL,
  once TEXT NOT NULL,
  reason TEXT NOT NULL,
  notify TEXT NOT NULL,
  inherit INTEGER NOT NULL,
  imported INTEGER NOT NULL,
  addedBy TEXT NOT NULL,
  locked INTEGER NOT NULL,
  createdAt INTEGER NOT NULL,
  hits INTEGER NOT NULL DEFAULT 0,
  lastHitAt INTEGER,
  lastCall TEXT
) STRICT;
CREATE INDEX rules_by_owner ON rules (scope, owner);
`
