// Looks in Iconclass for a subject that the handbook lacks. No subject is better than a wrong one.
import { hasRealTitle } from '#shared/work.ts'
import { parseNotations, type SubjectRecord } from './from-record.ts'
import type { SubjectClues } from './from-title.ts'
import { type EntryIndex, openEntryIndex, type Subject } from './iconclass/entry-index.ts'
import { findFigure } from './iconclass/figures.ts'
import { readNotation } from './iconclass/notations.ts'
import { findSaint } from './iconclass/saints.ts'
import { findStory } from './iconclass/stories.ts'

export interface IconclassSubject extends Subject {
  field: 'iconclass' | 'title'
}

/** In "Scenes from the Life of Christ: Last Supper", only the part after the colon is this work's own. */
function readTitle(index: EntryIndex, title: string, clues: SubjectClues): Subject | undefined {
  const own = title.slice(title.lastIndexOf(':') + 1).trim()
  return findStory(index, own, clues) ?? findSaint(index, own, clues) ?? findFigure(index, own, clues)
}

/** `folder` is the installed Iconclass, which is indexed at the first call. The cataloguer's notation outranks the title. */
export function findInIconclass(
  folder: string,
  record: SubjectRecord,
  clues: SubjectClues,
): IconclassSubject | undefined {
  const index = openEntryIndex(folder)
  const listed = parseNotations(record.iconclass ?? '').flatMap(
    (notation) => readNotation(index.iconclass, notation) ?? [],
  )
  // A column lists all that is shown, in no order. A story says more than one of its figures.
  const main = listed.find(({ notation }) => !notation.endsWith(')')) ?? listed[0]
  if (main) return { ...main, field: 'iconclass' }
  const fromTitle = hasRealTitle(record) && !clues.isOtherType ? readTitle(index, record.title, clues) : undefined
  return fromTitle && { ...fromTitle, field: 'title' }
}
