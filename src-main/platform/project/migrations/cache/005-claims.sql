-- A look holds scored claims, where it held finished sentences. It names its own models, and is keyed by its questions.
DROP TABLE looks;
CREATE TABLE looks (hash TEXT PRIMARY KEY, questions TEXT NOT NULL, look TEXT NOT NULL);
