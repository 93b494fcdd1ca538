// Reads passages: those on a work, those in doubt, and those that have some words.
import type { About, DocumentTerms, DoubtfulLink, LinkedPassage, Passage } from '#shared/api/documents.ts'
import { fileName } from '#shared/files.ts'
import { groupBy } from '#shared/lists.ts'
import { foldedWords } from '#shared/text.ts'
import { type Database, sql } from '#platform/project/database.ts'
import type { Block } from './block.ts'

export interface StoredPassage extends Passage, DocumentTerms, Pick<Block, 'kind'> {
  digest: string
}
/** Passages with one `anchor` are of one section. `isInEntry` is 0 for one that is linked only to the work's maker. */
export type WorkPassage = StoredPassage & LinkedPassage & { anchor: number; isInEntry: 0 | 1 }

const COLUMNS = `passages.id, path AS document, page, text, language, may_quote AS mayQuote, credit, licence, kind, digest`
const FROM = 'passages JOIN documents ON documents.id = document'

const fromRow = <Row extends StoredPassage>(row: Row): Row => ({
  ...row,
  document: fileName(row.document),
  mayQuote: Boolean(row.mayQuote),
})

export const toPassage = ({ id, document, page, text, language, mayQuote }: Passage): Passage => ({
  id,
  document,
  page,
  text,
  language,
  mayQuote,
})

export function readPassage(db: Database, id: number): StoredPassage | undefined {
  return sql<StoredPassage>(db, `SELECT ${COLUMNS} FROM ${FROM} WHERE passages.id = ?`).all(id).map(fromRow)[0]
}

/** The passage with this text, from a document that may be quoted if there is one. */
export function findPassage(db: Database, digest: string): StoredPassage | undefined {
  const query = `SELECT ${COLUMNS} FROM ${FROM} WHERE digest = ? ORDER BY may_quote DESC, passages.id LIMIT 1`
  return sql<StoredPassage>(db, query).all(digest).map(fromRow)[0]
}

/** The work's own passages come first: prose on it, then on its maker, then headings. Those on its maker alone follow. */
export function readWorkPassages(db: Database, work: string): WorkPassage[] {
  const query = `SELECT ${COLUMNS}, about, reason, anchor, NOT is_for_maker AS isInEntry FROM (
      SELECT passage, about, reason, anchor, rank, 0 AS is_for_maker FROM standing_links WHERE work = @work AND is_sure
      UNION ALL
      SELECT passage, about, reason, anchor, rank, 1 FROM passage_links
      WHERE is_for_maker AND target = (SELECT maker_name FROM works WHERE id = @work)
    ) JOIN passages ON passages.id = passage JOIN documents ON documents.id = document
    WHERE NOT is_for_maker OR digest NOT IN (SELECT digest FROM standing_decisions WHERE work = @work)
    ORDER BY is_for_maker, rank, about DESC, may_quote DESC, passages.id`
  // A figure may have nothing to read but its number.
  const passages = sql<WorkPassage>(db, query)
    .all({ work })
    .map(fromRow)
    .filter(({ text }) => /\p{L}{3}/u.test(text))
  // Two documents may have the same paragraph.
  return Array.from(
    groupBy(passages, ({ digest }) => digest).values(),
    (copies) => copies.find(({ mayQuote }) => mayQuote) ?? copies[0],
  )
}

/** The prose that may be quoted, in one language, each passage with the works that it may be on. */
export function listQuotablePassages(db: Database, language: string): { text: string; works: string[] }[] {
  const query = `SELECT text, (SELECT json_group_array(DISTINCT work) FROM standing_links WHERE passage = passages.id) AS works
    FROM ${FROM} WHERE may_quote AND kind = 'text' AND language = ? ORDER BY passages.id`
  const rows = sql<{ text: string; works: string }>(db, query).all(language)
  return rows.map(({ text, works }) => ({ text, works: JSON.parse(works) as string[] }))
}

const MAX_DOUBTS = 200

export function listDoubts(db: Database): { total: number; links: DoubtfulLink[] } {
  const query = `SELECT work, anchor, min(reason) AS reason, json_group_array(passage ORDER BY passage) AS ids
    FROM standing_links WHERE NOT is_sure GROUP BY anchor, work ORDER BY min(rank), anchor, work`
  const doubts = sql<{ work: string; reason: string; ids: string }>(db, query).all()
  const links = doubts.slice(0, MAX_DOUBTS).map(({ work, reason, ids }) => {
    const passages = (JSON.parse(ids) as number[]).flatMap((id) => readPassage(db, id) ?? [])
    return { work, reason, passages: passages.map(toPassage) }
  })
  return { total: doubts.length, links }
}

export function readProposedAbout(db: Database, passage: number, work: string): About | undefined {
  const query = 'SELECT about FROM passage_links WHERE passage = ? AND target = ? AND NOT is_for_maker'
  return sql<About>(db, query).pluck().get(passage, work)
}

const MAX_FOUND = 50
/** Ranking more matches than this would be slow, and tell little. */
const MAX_RANKED = 2000

/** The passages that match a query of FTS5, the best first. */
export function searchPassages(db: Database, ftsQuery: string): (Passage & { works: string[] })[] {
  const unranked = 'SELECT rowid FROM passage_index(?) LIMIT ?'
  const some = sql<number>(db, unranked)
    .pluck()
    .all(ftsQuery, MAX_RANKED + 1)
  const ranked = 'SELECT rowid FROM passage_index(?) ORDER BY rank LIMIT ?'
  const ids = some.length > MAX_RANKED ? some : sql<number>(db, ranked).pluck().all(ftsQuery, MAX_FOUND)
  const worksOf = sql<string>(db, 'SELECT work FROM standing_links WHERE passage = ? AND is_sure').pluck()
  return ids
    .slice(0, MAX_FOUND)
    .flatMap((id) => readPassage(db, id) ?? [])
    .map((passage) => ({ ...toPassage(passage), works: worksOf.all(passage.id) }))
}

const MAX_MATCHES_LINKED = 5000

/** The row numbers of the works that have a matching passage. */
export function searchWorksByPassages(db: Database, ftsQuery: string): number[] {
  const query = `SELECT DISTINCT n FROM standing_links JOIN works ON works.id = work
    WHERE is_sure AND passage IN (SELECT rowid FROM passage_index(?) LIMIT ${MAX_MATCHES_LINKED})`
  return sql<number>(db, query).pluck().all(ftsQuery)
}

/** The passages that have `length` words in a row from this text, each with those words. */
export function findSharedRuns(
  db: Database,
  text: string,
  length: number,
): { run: string; passages: StoredPassage[] }[] {
  const words = foldedWords(text)
  const query = `SELECT ${COLUMNS} FROM ${FROM} WHERE passages.id IN (SELECT rowid FROM passage_index(?))`
  return words.slice(length - 1).flatMap((_, start) => {
    const run = words.slice(start, start + length).join(' ')
    const passages = sql<StoredPassage>(db, query).all(`"${run}"`).map(fromRow)
    return passages.length ? { run, passages } : []
  })
}
