// The tables of the directory, the processes and the mail. Times are epoch milliseconds.

export const CORE_TABLES = `
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- The latest change of each kind to each thing: how one process tells the others what to look at.
CREATE TABLE changes (
  topic TEXT NOT NULL, key TEXT NOT NULL, seq INTEGER NOT NULL, PRIMARY KEY (topic, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX changes_in_order ON changes (seq);

CREATE TABLE processes (
  id TEXT PRIMARY KEY, pid INTEGER NOT NULL, role TEXT NOT NULL, bell TEXT NOT NULL, startedAt INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE holds (
  session TEXT PRIMARY KEY,
  process TEXT NOT NULL REFERENCES processes ON DELETE CASCADE,
  running INTEGER NOT NULL DEFAULT 0,
  approvalSince INTEGER
) STRICT, WITHOUT ROWID;

CREATE TABLE conversations (
  id TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  handle TEXT NOT NULL UNIQUE,
  title TEXT NOT NULL DEFAULT '',
  titleKey TEXT NOT NULL DEFAULT '',
  cwd TEXT NOT NULL DEFAULT '',
  blank INTEGER NOT NULL DEFAULT 1,
  archived INTEGER NOT NULL DEFAULT 0,
  gone INTEGER NOT NULL DEFAULT 0,
  spawnedBy TEXT,
  spawnModel TEXT,
  createdAt INTEGER NOT NULL,
  activeAt INTEGER NOT NULL,
  chain TEXT,
  hops INTEGER NOT NULL DEFAULT 0,
  stoppedAt INTEGER,
  compacted INTEGER NOT NULL DEFAULT 0,
  visible INTEGER NOT NULL AS (NOT archived AND NOT gone AND (NOT blank OR spawnedBy IS NOT NULL)) STORED
) STRICT;
CREATE INDEX conversations_by_recency ON conversations (activeAt DESC, cwd, titleKey) WHERE visible;
CREATE INDEX conversations_archived ON conversations (activeAt DESC) WHERE archived;
CREATE INDEX conversations_by_title ON conversations (titleKey);
CREATE INDEX conversations_by_spawner ON conversations (spawnedBy) WHERE spawnedBy IS NOT NULL;

-- Further handles that still find a conversation, after an import gave it another.
CREATE TABLE aliases (handle TEXT PRIMARY KEY, conversation TEXT NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE links (
  owner TEXT NOT NULL, peer TEXT NOT NULL,
  name TEXT NOT NULL, nameKey TEXT NOT NULL, note TEXT NOT NULL, createdAt INTEGER NOT NULL,
  PRIMARY KEY (owner, peer), UNIQUE (nameKey, owner)
) STRICT;
CREATE INDEX links_by_peer ON links (peer);

CREATE TABLE briefings (
  briefed TEXT NOT NULL, about TEXT NOT NULL, PRIMARY KEY (briefed, about)
) STRICT, WITHOUT ROWID;

CREATE TABLE nest (child TEXT NOT NULL, parent TEXT NOT NULL, PRIMARY KEY (child, parent)) STRICT;
CREATE INDEX nest_by_parent ON nest (parent);

-- The widest gap in permissions that a sender may write across. Null modes are fixed at first use.
CREATE TABLE allowances (
  sender TEXT NOT NULL, target TEXT NOT NULL, basis TEXT NOT NULL, senderMode TEXT, targetMode TEXT,
  PRIMARY KEY (sender, target, basis)
) STRICT, WITHOUT ROWID;

CREATE TABLE chains (
  id TEXT PRIMARY KEY,
  origin TEXT NOT NULL,
  startedAt INTEGER NOT NULL,
  wakes INTEGER NOT NULL DEFAULT 0,
  spawns INTEGER NOT NULL DEFAULT 0,
  stopped INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
CREATE INDEX chains_by_origin ON chains (origin, startedAt);

CREATE TABLE messages (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  kind TEXT NOT NULL,
  sender TEXT,
  target TEXT NOT NULL,
  mode TEXT NOT NULL,
  state TEXT NOT NULL,
  reason TEXT,
  chain TEXT,
  hops INTEGER NOT NULL,
  sandbox TEXT,
  question TEXT,
  waiter TEXT,
  route TEXT,
  createdAt INTEGER NOT NULL,
  queuedAt INTEGER NOT NULL,
  dueAt INTEGER NOT NULL,
  warnedAt INTEGER,
  open INTEGER NOT NULL AS (
    state IN ('queued', 'held') OR (state = 'delivered' AND kind IN ('question', 'task'))
  ) STORED,
  body TEXT NOT NULL,
  edited TEXT,
  reply TEXT
) STRICT;
CREATE INDEX messages_open_by_target ON messages (target, seq) WHERE open;
CREATE INDEX messages_in_line ON messages (target, state, mode, seq) WHERE open;
CREATE INDEX messages_open_by_sender ON messages (sender) WHERE open;
CREATE INDEX messages_awaited ON messages (sender) WHERE waiter IS NOT NULL;
CREATE INDEX messages_finished ON messages (queuedAt) WHERE NOT open;
CREATE INDEX messages_by_pair ON messages (sender, target, seq);
CREATE INDEX messages_finished_by_target ON messages (target, seq) WHERE NOT open;
CREATE INDEX messages_by_chain ON messages (chain, seq);
`
