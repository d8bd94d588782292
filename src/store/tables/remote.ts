// The tables of the bridge to other machines. A conversation elsewhere has the id `id@machine`.

export const REMOTE_TABLES = `
-- The one process that is connected for this machine. \`link\` is connecting, up or down.
CREATE TABLE bridge (
  one INTEGER PRIMARY KEY CHECK (one = 1),
  process TEXT NOT NULL REFERENCES processes ON DELETE CASCADE,
  link TEXT NOT NULL,
  problem TEXT
) STRICT;

-- \`doubted\` asks the bridge to find out whether it is online. \`heardUpTo\` is the last packet taken from \`heardFrom\`.
CREATE TABLE machines (
  name TEXT PRIMARY KEY,
  online INTEGER NOT NULL DEFAULT 0,
  doubted INTEGER NOT NULL DEFAULT 0,
  heardFrom TEXT,
  heardUpTo INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

-- What its machine last said of a conversation elsewhere. \`store\` tells a machine from an earlier one of its name.
CREATE TABLE remote_conversations (
  id TEXT PRIMARY KEY, machine TEXT NOT NULL, store TEXT NOT NULL, running INTEGER, approvalSince INTEGER
) STRICT, WITHOUT ROWID;
CREATE INDEX remote_conversations_by_store ON remote_conversations (machine, store);
CREATE INDEX remote_conversations_open ON remote_conversations (machine) WHERE running IS NOT NULL;

-- What the server has of each conversation of ours.
CREATE TABLE published (id TEXT PRIMARY KEY, entry TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- Pieces of frames: outgoing ones until their machine confirms them, incoming ones until their frame is whole.
CREATE TABLE packets_out (
  seq INTEGER PRIMARY KEY AUTOINCREMENT, machine TEXT NOT NULL, more INTEGER NOT NULL, bytes BLOB NOT NULL
) STRICT;
CREATE INDEX packets_out_by_machine ON packets_out (machine, seq);
CREATE TABLE packets_in (seq INTEGER PRIMARY KEY, machine TEXT NOT NULL, bytes BLOB NOT NULL) STRICT;

-- Unfinished messages that are in two stores, and what the other was last told of their state and of the wait for them.
CREATE TABLE crossings (
  message TEXT PRIMARY KEY REFERENCES messages (id) ON DELETE CASCADE,
  target TEXT NOT NULL,
  told TEXT NOT NULL,
  wait TEXT
) STRICT, WITHOUT ROWID;
CREATE INDEX crossings_by_target ON crossings (target);
CREATE INDEX crossings_awaited ON crossings (message) WHERE wait IS NOT NULL;

-- The waits elsewhere that lead to the asker of a question.
CREATE TABLE remote_waits (
  question TEXT NOT NULL REFERENCES crossings ON DELETE CASCADE, asker TEXT NOT NULL, target TEXT NOT NULL,
  PRIMARY KEY (question, asker, target)
) STRICT, WITHOUT ROWID;

-- The machines that a chain has reached, and the chain as they know it. Each stop or resume raises \`version\`.
CREATE TABLE crossed_chains (
  chain TEXT NOT NULL REFERENCES chains ON DELETE CASCADE, machine TEXT NOT NULL,
  version INTEGER NOT NULL, stopped INTEGER NOT NULL, startedAt INTEGER NOT NULL,
  PRIMARY KEY (chain, machine)
) STRICT, WITHOUT ROWID;

-- The watches of a conversation here on one elsewhere, as that machine was last told.
CREATE TABLE watches_out (
  watcher TEXT NOT NULL, target TEXT NOT NULL, watches TEXT NOT NULL, PRIMARY KEY (watcher, target)
) STRICT, WITHOUT ROWID;

-- The copies in \`watches\` of other machines' watches with \`once\`, and the id of each original.
CREATE TABLE watches_in (
  copy TEXT PRIMARY KEY, original TEXT NOT NULL, watcher TEXT NOT NULL, target TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Requests for the progress of a conversation elsewhere, while somebody waits for the result.
CREATE TABLE inquiries (
  id TEXT PRIMARY KEY, process TEXT NOT NULL REFERENCES processes ON DELETE CASCADE, machine TEXT NOT NULL, result TEXT
) STRICT, WITHOUT ROWID;
`
