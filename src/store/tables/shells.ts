// What a shell asks a host, and the reply. A row lasts only as long as its asker waits.

export const SHELLS_TABLES = `
CREATE TABLE enquiries (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  asker TEXT NOT NULL REFERENCES processes ON DELETE CASCADE,
  host TEXT NOT NULL,
  about TEXT NOT NULL,
  session TEXT NOT NULL,
  reply TEXT
) STRICT;
`
