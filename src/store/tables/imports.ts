// The tables of imports.

export const IMPORTS_TABLES = `
-- Every item that an import has brought, so that one which the person removes does not come back.
CREATE TABLE imported (
  kind TEXT NOT NULL, item TEXT NOT NULL, source TEXT NOT NULL, PRIMARY KEY (kind, item, source)
) STRICT, WITHOUT ROWID;

-- How each old file looked when it was last read, and what was wrong in it, as JSON. A broken one has no stamp.
CREATE TABLE imported_files (path TEXT PRIMARY KEY, stamp TEXT, problems TEXT NOT NULL) STRICT, WITHOUT ROWID;
`
