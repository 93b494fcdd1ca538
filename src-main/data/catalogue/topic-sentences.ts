// Training data for the topic classifier: sentences whose topic was given in an imported file, or confirmed by approving a
// description.
import { originOf, type Sentence, type Topic, type TopicSentence } from '#shared/description.ts'
import { groupBy } from '#shared/lists.ts'
import type { Split, Work } from '#shared/work.ts'
import { type Database, sql } from '#platform/project/database.ts'

const isQuoted = (sentence: Sentence) => ['article', 'document'].includes(originOf(sentence).kind)

export interface WorkTopicSentences {
  work: Pick<Work, 'id' | 'split'>
  /** `isQuoted` marks a sentence that was taken from an article or a document. */
  sentences: (TopicSentence & { isQuoted?: boolean })[]
}

/** Leaves out Docent's template sentences about the record and the picture, which are unlike the prose to be classified. */
const hasTitledSource = ({ source }: Sentence) => source.title !== null

export function listTopicSentences(db: Database): WorkTopicSentences[] {
  type SentenceRow = { id: string; split: Split; topic: Topic; text: string }
  const select = (table: string, columns: string, where = 'true') =>
    sql<SentenceRow>(
      db,
      `SELECT works.id, split, ${columns} FROM ${table} JOIN works ON work = works.id WHERE ${where} ORDER BY n`,
    ).all()
  // The view `standing_texts` has the latest version of each text.
  const approved = select(
    'standing_texts',
    'part AS topic, sentences AS text',
    "state = 'approved' AND part IN ('content', 'form', 'context')",
  )
  const rows = [
    ...select('topic_sentences', 'topic, text').map((row) => ({ ...row, isQuoted: false })),
    ...approved.flatMap((row) =>
      (JSON.parse(row.text) as Sentence[]).filter(hasTitledSource).map((sentence) => ({
        ...row,
        text: sentence.text,
        isQuoted: isQuoted(sentence),
      })),
    ),
  ]
  const byWork = groupBy(rows, ({ id }) => id)
  return Array.from(byWork, ([id, workRows]) => ({
    work: { id, split: workRows[0].split },
    sentences: workRows.map(({ text, topic, isQuoted }) => ({ text, topic, isQuoted })),
  }))
}

/** Replaces a work's imported sentences, and returns whether they differ from the stored ones. */
export function setTopicSentences(db: Database, work: string, sentences: TopicSentence[], isDryRun: boolean): boolean {
  const query = 'SELECT text, topic FROM topic_sentences WHERE work = ? ORDER BY rowid'
  const before = sql<TopicSentence>(db, query).all(work)
  const isChanged = JSON.stringify(before) !== JSON.stringify(sentences)
  if (!isChanged || isDryRun) return isChanged
  sql(db, 'DELETE FROM topic_sentences WHERE work = ?').run(work)
  for (const { text, topic } of sentences)
    sql(db, 'INSERT INTO topic_sentences VALUES (?, ?, ?)').run(work, topic, text)
  return true
}
