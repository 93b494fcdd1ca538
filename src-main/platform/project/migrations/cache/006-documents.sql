-- The lines that OCR found on a page, as JSON, kept until the whole document is stored.
CREATE TABLE scanned_pages (hash TEXT NOT NULL, number INTEGER NOT NULL, page TEXT NOT NULL, PRIMARY KEY (hash, number));
-- The entailment model's probabilities, as JSON, by a digest of its id, the premise and the hypothesis.
CREATE TABLE entailments (digest TEXT PRIMARY KEY, probabilities TEXT NOT NULL) WITHOUT ROWID;
