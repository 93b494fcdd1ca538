-- A cache, which is safe to delete.

-- `version` says from which state of the library, and by which rules, its terms were chosen.
CREATE TABLE libraries (id INTEGER PRIMARY KEY, file TEXT NOT NULL UNIQUE, version TEXT NOT NULL);

-- A library's terms are stored with the likeliest first.
CREATE TABLE terms (
  id INTEGER PRIMARY KEY,
  library INTEGER NOT NULL REFERENCES libraries ON DELETE CASCADE,
  key TEXT NOT NULL,
  noun TEXT,
  uses INTEGER NOT NULL,
  UNIQUE (library, key)
);
CREATE INDEX dictionary_terms ON terms (library) WHERE noun IS NOT NULL;

CREATE TABLE given_names (
  library INTEGER NOT NULL REFERENCES libraries ON DELETE CASCADE,
  word TEXT NOT NULL,
  PRIMARY KEY (library, word)
) WITHOUT ROWID;

-- A row says that this model has a vector for every one of the library's terms.
CREATE TABLE prepared (
  library INTEGER NOT NULL REFERENCES libraries ON DELETE CASCADE,
  model TEXT NOT NULL,
  PRIMARY KEY (library, model)
);

-- A few hundred terms a row, since every look-up reads them all. `keys` has one a line. Each has a float32 in `scales`, by
-- which its signed bytes in `vectors` are multiplied.
CREATE TABLE batches (
  id INTEGER PRIMARY KEY,
  model TEXT NOT NULL,
  keys TEXT NOT NULL,
  scales BLOB NOT NULL,
  vectors BLOB NOT NULL
);

-- The mean vectors of people's names and of things' names, in float32.
CREATE TABLE centres (model TEXT PRIMARY KEY, people BLOB NOT NULL, things BLOB NOT NULL);
