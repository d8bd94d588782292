// The migration from format 1 to format 2.

export const FORMAT_2 = `
-- Event order that does not depend on the wall clock. Format 1 rows precede all later events.
ALTER TABLE chains ADD COLUMN startSeq INTEGER DEFAULT 0;
ALTER TABLE chains ADD COLUMN stopSeq INTEGER;
ALTER TABLE conversations ADD COLUMN stopSeq INTEGER NOT NULL DEFAULT 0;
ALTER TABLE messages ADD COLUMN releaseSeq INTEGER;

-- The chain of the running turn that the user steered to begin this one.
ALTER TABLE chains ADD COLUMN parent TEXT;
CREATE INDEX chains_by_parent ON chains (parent) WHERE parent IS NOT NULL;

-- Running turns (job = '') and background jobs, with one row for each chain that they work for.
CREATE TABLE running_work (
  process TEXT NOT NULL REFERENCES processes ON DELETE CASCADE,
  session TEXT NOT NULL, job TEXT NOT NULL, chain TEXT NOT NULL, conversation TEXT NOT NULL, label TEXT NOT NULL,
  PRIMARY KEY (process, session, job, chain)
) STRICT, WITHOUT ROWID;

-- The latest notice about each subject, so that it can be replaced or withdrawn while it is unread.
CREATE TABLE status_notices (
  seq INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
  subject TEXT NOT NULL UNIQUE, count INTEGER NOT NULL, labels TEXT NOT NULL
) STRICT;
CREATE INDEX messages_held_by_sender ON messages (sender, reason, target) WHERE state = 'held';
CREATE INDEX messages_held_by_chain ON messages (chain) WHERE state = 'held';

-- The arguments of a CLI process's request to a host, as JSON.
ALTER TABLE enquiries ADD COLUMN args TEXT NOT NULL DEFAULT '{}';

-- The session root that last had each conversation, and since when that root's listing has lacked it.
CREATE TABLE conversation_locations (
  conversation TEXT PRIMARY KEY, sessionRoot TEXT NOT NULL, missingSince INTEGER, isPurged INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

-- For listing the distinct workspaces. As an expression, it does not change the plans of queries that filter by cwd.
CREATE INDEX conversations_by_workspace ON conversations (cwd || '') WHERE visible AND kind != 'remote';

-- Format 1 left deleted text in free pages.
INSERT INTO meta SELECT 'compactionRequest', 'format-1' WHERE EXISTS (SELECT 1 FROM conversations);

-- The source of each fork that has been given a copy of its source's rules.
CREATE TABLE forks (id TEXT PRIMARY KEY, source TEXT NOT NULL) STRICT, WITHOUT ROWID;
CREATE INDEX forks_by_source ON forks (source);

-- The questions whose answers a rule has withheld. A row outlasts its message, as the author's log does.
CREATE TABLE withheld_answers (
  rule TEXT NOT NULL REFERENCES rules ON DELETE CASCADE, question TEXT NOT NULL, author TEXT NOT NULL,
  PRIMARY KEY (rule, question)
) STRICT, WITHOUT ROWID;
CREATE INDEX withheld_answers_by_question ON withheld_answers (question);
`
