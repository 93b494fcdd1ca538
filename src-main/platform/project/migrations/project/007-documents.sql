-- The museum's documents. A file stays where it is, and its text is kept here, so that the project stands without it.
CREATE TABLE documents (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  path TEXT NOT NULL UNIQUE,
  hash TEXT NOT NULL UNIQUE,
  pages INTEGER NOT NULL,
  scanned_pages INTEGER NOT NULL,
  -- JSON.
  problems TEXT NOT NULL,
  may_quote INTEGER NOT NULL,
  credit TEXT NOT NULL,
  licence TEXT NOT NULL,
  is_linked INTEGER NOT NULL DEFAULT 0
);

-- A document's blocks, in reading order. `digest` is that of the text. Texts and decisions refer to a passage by it, so
-- they hold for a document that is revised, or removed and added again.
CREATE TABLE passages (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  kind TEXT NOT NULL,
  level INTEGER,
  page INTEGER,
  language TEXT NOT NULL,
  digest TEXT NOT NULL,
  text TEXT NOT NULL,
  -- JSON.
  boxes TEXT
);
CREATE INDEX passages_by_document ON passages (document);
CREATE INDEX passages_by_digest ON passages (digest);
-- Of the folded text.
CREATE VIRTUAL TABLE passage_index USING fts5 (text, content = '', contentless_delete = 1);

-- What the linker found. `target` is a work's id or, where `is_for_maker`, the name that its maker is listed under.
-- The links of one entry share an `anchor`, its first passage. A lower `rank` is a fuller account of the work.
CREATE TABLE passage_links (
  passage INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
  target TEXT NOT NULL,
  is_for_maker INTEGER NOT NULL,
  about TEXT NOT NULL,
  is_sure INTEGER NOT NULL,
  rank INTEGER NOT NULL,
  anchor INTEGER NOT NULL,
  reason TEXT NOT NULL,
  PRIMARY KEY (passage, target, is_for_maker)
) WITHOUT ROWID;
CREATE INDEX passage_links_by_target ON passage_links (target);

-- What people said that a passage is about. Rows are appended, and the latest stands. A null `about` withdraws one.
CREATE TABLE link_decisions (
  id INTEGER PRIMARY KEY,
  work TEXT NOT NULL REFERENCES works (id) ON UPDATE CASCADE,
  digest TEXT NOT NULL,
  about TEXT CHECK (about IN ('work', 'maker', 'nothing')),
  by TEXT NOT NULL,
  at TEXT NOT NULL
);
CREATE INDEX link_decisions_by_work ON link_decisions (work, digest);

CREATE INDEX link_decisions_by_digest ON link_decisions (digest);
CREATE VIEW standing_decisions AS SELECT * FROM link_decisions AS decision WHERE about IS NOT NULL
  AND id = (SELECT max(id) FROM link_decisions WHERE work = decision.work AND digest = decision.digest);

-- The links to works, as people's decisions have left them.
CREATE VIEW standing_links AS
SELECT passage, target AS work, about, is_sure, rank, anchor, reason FROM passage_links
WHERE NOT is_for_maker AND NOT EXISTS (
  SELECT 1 FROM standing_decisions WHERE work = target AND digest = (SELECT digest FROM passages WHERE id = passage)
)
UNION ALL
SELECT passages.id, work, about, 1, 0, passages.id, by || ' linked it.' FROM standing_decisions JOIN passages USING (digest)
WHERE about != 'nothing';

-- The works that have changed since the documents were last linked.
CREATE TABLE works_to_link (work TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TRIGGER link_added_work AFTER INSERT ON works WHEN EXISTS (SELECT 1 FROM documents) BEGIN
  INSERT INTO works_to_link VALUES (new.id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER link_changed_work AFTER UPDATE ON works
WHEN (old.id, old.title, old.maker_name, old.cells) != (new.id, new.title, new.maker_name, new.cells)
  AND EXISTS (SELECT 1 FROM documents) BEGIN
  INSERT INTO works_to_link VALUES (old.id), (new.id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER link_removed_work AFTER DELETE ON works WHEN EXISTS (SELECT 1 FROM documents) BEGIN
  INSERT INTO works_to_link VALUES (old.id) ON CONFLICT DO NOTHING;
END;
