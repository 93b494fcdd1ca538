// The museum's own texts: catalogue columns that the house style marks as sources, and notes on works and makers.
import type { HouseStyle } from '#shared/api/review.ts'
import { Problem } from '#shared/problem.ts'
import { makerListingName } from '#shared/records/makers/maker.ts'
import { toMatchKey } from '#shared/text.ts'
import { displayTitle, type Work } from '#shared/work.ts'
import { type Database, sql } from '#platform/project/database.ts'
import type { Project } from '#platform/project/project.ts'
import { NO_NAVIGATION, performUndoable, type UndoableCommand } from '#platform/project/undo.ts'
import { parseMakerWithAnswers } from '#data/catalogue/wordings.ts'
import { readWork } from '#data/catalogue/works.ts'
import { requireMaker } from '#data/judgements/maker-confirmations.ts'
import type { MuseumText } from '#methods/language/quotations.ts'

interface MakerNote {
  maker: string
  text: string
  by: string
}

type WorkNote = Omit<MakerNote, 'maker'> & { work: string }

/** The name that the collection lists a maker under, folded. */
const noteKey = (db: Database, maker: string) => toMatchKey(makerListingName(parseMakerWithAnswers(db, maker)))

export function readMakerNote(db: Database, maker: string): string {
  const query = 'SELECT text FROM maker_notes WHERE maker = ? ORDER BY id DESC'
  return sql<string>(db, query).pluck().get(noteKey(db, maker)) ?? ''
}

export function readWorkNote(db: Database, work: string): string {
  return sql<string>(db, 'SELECT text FROM work_notes WHERE work = ? ORDER BY id DESC').pluck().get(work) ?? ''
}

export const noteCommand: UndoableCommand<MakerNote | WorkNote> = {
  kind: 'note',
  apply(db, note) {
    const before = 'work' in note ? readWorkNote(db, note.work) : readMakerNote(db, note.maker)
    const [table, key] =
      'work' in note ? ['work_notes (work', note.work] : ['maker_notes (maker', noteKey(db, note.maker)]
    sql(db, `INSERT INTO ${table}, text, by, at) VALUES (?, ?, ?, ?)`).run(
      key,
      note.text,
      note.by,
      new Date().toISOString(),
    )
    return { ...note, text: before }
  },
}

export function writeWorkNote(project: Project, note: WorkNote): void {
  const summary = `Note on “${displayTitle(readWork(project.db, note.work))}”`
  if (note.text !== readWorkNote(project.db, note.work))
    performUndoable(project, noteCommand, note, { summary, place: { work: note.work } })
}

export function writeMakerNote(project: Project, note: MakerNote): void {
  const { kind } = parseMakerWithAnswers(project.db, note.maker)
  if (kind === 'anonymous' || kind === 'none')
    throw new Problem(`"${note.maker}" names nobody, so it cannot have a note.`)
  const summary = `Note on ${requireMaker(project.db, note.maker)}`
  if (note.text === readMakerNote(project.db, note.maker)) return
  // An undo step's `place` names the work that was changed, and a note belongs to none.
  performUndoable(project, noteCommand, note, { summary, place: NO_NAVIGATION })
}

/** A work's cells in the columns that the house style marks. The imported description is never a source. */
export function readMarkedCells(db: Database, work: string, { columns }: HouseStyle): MuseumText[] {
  const query = "SELECT key, value FROM works, json_each(cells) WHERE works.id = ? AND value NOT IN ('', description)"
  const cells = Object.keys(columns).length ? sql<[string, string]>(db, query).raw().all(work) : []
  const useByColumn = new Map(Object.entries(columns))
  return cells.flatMap(([title, text]) => {
    const use = useByColumn.get(title)
    return use ? { use, title, text } : []
  })
}

/** What drafts may quote. A column marked 'public' is only exported. */
export function readMuseumTexts(db: Database, { id, maker }: Work, style: HouseStyle): MuseumText[] {
  const notes: MuseumText[] = [
    { use: 'notes', title: 'Note on this work', text: readWorkNote(db, id) },
    { use: 'biography', title: `Note on ${makerListingName(maker)}`, text: readMakerNote(db, maker.text) },
  ]
  return [...notes, ...readMarkedCells(db, id, style)].filter(({ use, text }) => text && use !== 'public')
}
