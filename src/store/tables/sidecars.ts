// The tables of sidecars. A sidecar is a name and a folder; each start or follow-up is a run with a session of its own.

export const SIDECARS_TABLES = `
CREATE TABLE sidecars (
  id TEXT PRIMARY KEY,
  parent TEXT,
  name TEXT NOT NULL,
  -- Not unique, because imported names repeat.
  nameKey TEXT NOT NULL,
  cwd TEXT NOT NULL,
  isolated INTEGER NOT NULL,
  worktree TEXT,
  settled TEXT,
  settler TEXT REFERENCES processes ON DELETE SET NULL,
  createdAt INTEGER NOT NULL
) STRICT;
CREATE INDEX sidecars_by_parent ON sidecars (parent);
CREATE INDEX sidecars_by_name ON sidecars (nameKey);
CREATE INDEX sidecars_by_settler ON sidecars (settler) WHERE settler IS NOT NULL;

CREATE TABLE sidecar_runs (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  session TEXT NOT NULL UNIQUE,
  sidecar TEXT NOT NULL REFERENCES sidecars ON DELETE CASCADE,
  state TEXT NOT NULL,
  live INTEGER NOT NULL AS (state IN ('queued', 'running')) STORED,
  process TEXT REFERENCES processes ON DELETE SET NULL,
  preparing INTEGER NOT NULL DEFAULT 0,
  cancelled INTEGER NOT NULL DEFAULT 0,
  unread INTEGER NOT NULL DEFAULT 0,
  createdAt INTEGER NOT NULL,
  startedAt INTEGER,
  endedAt INTEGER,
  label TEXT NOT NULL,
  task TEXT NOT NULL,
  report TEXT
) STRICT;
CREATE INDEX sidecar_runs_in_order ON sidecar_runs (sidecar, seq);
CREATE INDEX sidecar_runs_live ON sidecar_runs (seq) WHERE live;
CREATE INDEX sidecar_runs_unread ON sidecar_runs (sidecar) WHERE unread;
CREATE INDEX sidecar_runs_by_process ON sidecar_runs (process) WHERE process IS NOT NULL;

-- Gzipped JSON.
CREATE TABLE sidecar_transcripts (
  session TEXT PRIMARY KEY REFERENCES sidecar_runs (session) ON DELETE CASCADE, pieces BLOB NOT NULL
) STRICT;
`
