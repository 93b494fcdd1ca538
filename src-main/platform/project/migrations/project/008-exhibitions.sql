-- A text gains a language, and `part` gains values. SQLite cannot change a CHECK, so the table is made again.
CREATE TEMP TABLE old_texts AS SELECT * FROM texts;
CREATE TEMP TABLE old_returned AS SELECT * FROM returned;
DROP VIEW standing_texts;
DROP TABLE returned;
DROP TABLE texts;

-- `part` is one of `TEXT_PARTS`, and `language` a BCP 47 tag. `sentences` and `basis` are JSON.
CREATE TABLE texts (
  id INTEGER PRIMARY KEY,
  work TEXT NOT NULL REFERENCES works (id) ON UPDATE CASCADE,
  part TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('draft', 'edited', 'approved')),
  sentences TEXT NOT NULL,
  basis TEXT NOT NULL,
  by TEXT NOT NULL,
  at TEXT NOT NULL,
  language TEXT NOT NULL DEFAULT 'en'
);
INSERT INTO texts SELECT id, work, part, state, sentences, basis, by, at, 'en' FROM old_texts;
CREATE TABLE returned (text INTEGER PRIMARY KEY REFERENCES texts);
INSERT INTO returned SELECT text FROM old_returned;
DROP TABLE old_texts;
DROP TABLE old_returned;

CREATE INDEX texts_by_work ON texts (work, language, part, id, state);
CREATE INDEX translations_by_language ON texts (language) WHERE language != 'en';
CREATE TRIGGER texts_are_not_changed BEFORE UPDATE OF part, state, sentences, basis, by, at, language ON texts
BEGIN SELECT raise(ABORT, 'append only'); END;
CREATE TRIGGER texts_are_not_deleted BEFORE DELETE ON texts
WHEN old.work NOT IN detaching AND EXISTS (SELECT 1 FROM texts WHERE work = old.work AND state != 'draft')
BEGIN SELECT raise(ABORT, 'append only'); END;

-- The current version of each text.
CREATE VIEW standing_texts AS SELECT * FROM texts AS own WHERE NOT EXISTS (
  SELECT 1 FROM texts WHERE (work, language, part) = (own.work, own.language, own.part) AND id > own.id
);

-- One step may now change the texts of several works.
UPDATE steps SET reversal = json_array(json(reversal)) WHERE kind = 'text';

-- The terms and notations of every version of a work's keywords, by the version's id. The tokenizer folds accents, but no ligatures.
CREATE VIRTUAL TABLE keyword_index USING fts5 (
  terms, content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2'
);
CREATE TRIGGER index_keywords AFTER INSERT ON texts WHEN new.part = 'keywords' BEGIN
  INSERT INTO keyword_index (rowid, terms)
  SELECT new.id, replace(replace(group_concat(concat_ws(' ', value ->> 'text', value ->> '$.keyword.notation'), ' '), 'ß', 'ss'), 'œ', 'oe')
  FROM json_each(new.sentences);
END;
CREATE TRIGGER unindex_keywords AFTER DELETE ON texts WHEN old.part = 'keywords' BEGIN
  DELETE FROM keyword_index WHERE rowid = old.id;
END;

CREATE TABLE sets (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL);
CREATE TABLE set_works (
  set_id INTEGER NOT NULL REFERENCES sets ON DELETE CASCADE,
  work TEXT NOT NULL REFERENCES works (id) ON UPDATE CASCADE,
  position INTEGER NOT NULL,
  PRIMARY KEY (set_id, work)
);
CREATE INDEX set_works_by_work ON set_works (work);

-- What editors wrote in the margin of a returned file. A null `part` is the work as a whole. `quote` is the words commented on.
-- Where `is_conflict`, `text` is the editor's version of a text that had changed here meanwhile.
CREATE TABLE comments (
  id INTEGER PRIMARY KEY,
  work TEXT NOT NULL REFERENCES works (id) ON UPDATE CASCADE,
  part TEXT,
  language TEXT NOT NULL,
  quote TEXT NOT NULL,
  text TEXT NOT NULL,
  is_conflict INTEGER NOT NULL,
  by TEXT NOT NULL,
  at TEXT NOT NULL,
  is_resolved INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX comments_by_work ON comments (work);
