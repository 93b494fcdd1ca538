CREATE TABLE works (
  n INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  -- As typed.
  title TEXT NOT NULL,
  maker TEXT NOT NULL,
  date TEXT NOT NULL,
  type TEXT NOT NULL,
  school TEXT NOT NULL,
  timeframe TEXT NOT NULL,
  style TEXT NOT NULL,
  technique TEXT NOT NULL,
  dimensions TEXT NOT NULL,
  description TEXT NOT NULL,
  split TEXT NOT NULL CHECK (split IN ('train', 'val', 'test')),
  -- Every cell of the imported row, as JSON by header.
  cells TEXT NOT NULL,
  -- Derived, to filter and sort by.
  maker_name TEXT NOT NULL,
  year INTEGER
);
CREATE INDEX works_by_maker ON works (maker_name);

-- Folded text of each record. A row's id is its work's `n`.
CREATE VIRTUAL TABLE work_index USING fts5 (title, maker, rest, content = '', contentless_delete = 1);

-- A work's first picture is its main one.
CREATE TABLE pictures (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  work TEXT NOT NULL REFERENCES works (id) ON UPDATE CASCADE,
  position INTEGER NOT NULL,
  path TEXT NOT NULL,
  -- The file's size and date when it was read. With the next three, null until then.
  stamp TEXT,
  hash TEXT,
  width INTEGER,
  height INTEGER,
  problem TEXT,
  UNIQUE (work, path)
);
CREATE INDEX pictures_by_hash ON pictures (hash);
CREATE INDEX pictures_by_path ON pictures (path);

-- A person's latest row on a pair stands. A null label withdraws the one before.
CREATE TABLE judgements (
  id INTEGER PRIMARY KEY,
  work TEXT NOT NULL REFERENCES works (id) ON UPDATE CASCADE,
  article TEXT NOT NULL,
  url TEXT NOT NULL,
  passage TEXT NOT NULL,
  label TEXT CHECK (label IN ('correct', 'theme', 'author', 'ambiguation', 'incorrect')),
  by TEXT NOT NULL,
  at TEXT NOT NULL
);
CREATE INDEX judgements_by_pair ON judgements (work, article, by);
CREATE INDEX judgements_by_article ON judgements (article);

-- A work's latest row is its description. `by` is a person for an edit, and a writer for a draft.
CREATE TABLE revisions (
  id INTEGER PRIMARY KEY,
  work TEXT NOT NULL REFERENCES works (id) ON UPDATE CASCADE,
  state TEXT NOT NULL CHECK (state IN ('draft', 'edited')),
  description TEXT NOT NULL,
  by TEXT NOT NULL,
  at TEXT NOT NULL
);
CREATE INDEX revisions_by_work ON revisions (work, id, state);

CREATE TRIGGER judgements_are_not_changed BEFORE UPDATE OF article, label, by, at ON judgements BEGIN SELECT raise(ABORT, 'append only'); END;
CREATE TRIGGER judgements_are_not_deleted BEFORE DELETE ON judgements BEGIN SELECT raise(ABORT, 'append only'); END;
CREATE TRIGGER revisions_are_not_changed BEFORE UPDATE OF state, description, by, at ON revisions
BEGIN SELECT raise(ABORT, 'append only'); END;
CREATE TRIGGER revisions_are_not_deleted BEFORE DELETE ON revisions BEGIN SELECT raise(ABORT, 'append only'); END;

-- What can be undone, or, once `undone`, done again. `reversal` is the JSON of the change that does so.
CREATE TABLE steps (
  id INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  summary TEXT NOT NULL,
  place TEXT NOT NULL,
  reversal TEXT NOT NULL,
  undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX steps_by_kind ON steps (kind, undone, id);
