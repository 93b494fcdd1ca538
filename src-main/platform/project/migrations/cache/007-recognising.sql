-- `library` is the version of the library in which each was found.

-- The title of the linker's article on a maker, or '' if it is sure of none.
CREATE TABLE maker_articles (maker TEXT PRIMARY KEY, library TEXT NOT NULL, title TEXT NOT NULL) WITHOUT ROWID;

-- The things that a whole picture may show, as JSON.
CREATE TABLE things (
  model TEXT NOT NULL,
  hash TEXT NOT NULL,
  library TEXT NOT NULL,
  things TEXT NOT NULL,
  PRIMARY KEY (model, hash)
);
