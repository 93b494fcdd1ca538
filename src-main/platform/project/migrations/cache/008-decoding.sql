-- A decoder's sentences that the facts support, as JSON, from when they were last offered. One that a person takes keeps
-- its sources.
CREATE TABLE offered_sentences (work TEXT PRIMARY KEY, sentences TEXT NOT NULL) WITHOUT ROWID;
