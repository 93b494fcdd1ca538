-- Two more fields of a record. An earlier import kept such columns only among its cells, so they are filled from there.
ALTER TABLE works ADD COLUMN subject TEXT NOT NULL DEFAULT '';
ALTER TABLE works ADD COLUMN iconclass TEXT NOT NULL DEFAULT '';
UPDATE works SET subject = value FROM (SELECT n AS row, value FROM works, json_each(cells) WHERE lower(key) IN ('subject', 'subjects')) WHERE n = row;
UPDATE works SET iconclass = value FROM (SELECT n AS row, value FROM works, json_each(cells) WHERE lower(key) = 'iconclass') WHERE n = row;

-- What people decided on a work's facts. Rows are appended, and the latest for each fact stands.
-- `fact` is a fact's id, or `subject`. A null `standing` withdraws the decision.
-- `correction` is the person's wording of the fact, or the name of the subject that they chose.
CREATE TABLE fact_decisions (
  id INTEGER PRIMARY KEY,
  work TEXT NOT NULL REFERENCES works (id) ON UPDATE CASCADE,
  fact TEXT NOT NULL,
  standing TEXT CHECK (standing IN ('stated', 'rejected')),
  correction TEXT NOT NULL,
  by TEXT NOT NULL,
  at TEXT NOT NULL
);
CREATE INDEX fact_decisions_by_work ON fact_decisions (work);

-- Appended too. An empty text removes the note.
CREATE TABLE work_notes (
  id INTEGER PRIMARY KEY,
  work TEXT NOT NULL REFERENCES works (id) ON UPDATE CASCADE,
  text TEXT NOT NULL,
  by TEXT NOT NULL,
  at TEXT NOT NULL
);
CREATE INDEX work_notes_by_work ON work_notes (work);
