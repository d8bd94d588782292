// The tables of watches.

export const WATCHES_TABLES = `
-- The target is a conversation, or '*' for all that are related to the watcher. Events are joined by commas.
CREATE TABLE watches (
  id TEXT PRIMARY KEY,
  watcher TEXT NOT NULL,
  target TEXT NOT NULL,
  events TEXT NOT NULL,
  command TEXT,
  path TEXT,
  wake INTEGER NOT NULL,
  once INTEGER NOT NULL,
  createdAt INTEGER NOT NULL
) STRICT;
CREATE INDEX watches_by_target ON watches (target, watcher);
CREATE INDEX watches_by_watcher ON watches (watcher);

-- Conversations whose process died in mid-turn, until their watchers are told. Any process may bury it, hence a trigger.
CREATE TABLE cutoffs (session TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
CREATE TRIGGER note_cutoff AFTER DELETE ON holds
WHEN old.running AND EXISTS (SELECT 1 FROM watches WHERE target IN (old.session, '*'))
  AND NOT EXISTS (SELECT 1 FROM conversations WHERE id = old.session AND kind = 'remote')
BEGIN INSERT OR IGNORE INTO cutoffs VALUES (old.session); END;
`
