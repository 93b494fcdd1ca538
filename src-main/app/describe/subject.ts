// A work's subject: as a person set it, or else from its record, its Theme labels and Iconclass. The picture only suggests one.
import type { Prediction } from '#shared/api/analyse.ts'
import type { WorkSubject } from '#shared/api/facts.ts'
import { baseTitle } from '#shared/article.ts'
import { isPositiveLabel } from '#shared/labels.ts'
import type { Work } from '#shared/work.ts'
import type { Database } from '#platform/project/database.ts'
import { findEntry, findEntryByArticle, type HandbookEntry, notationsOf } from '#data/handbook/handbook.ts'
import { resolveFinalLabels } from '#data/judgements/final-labels.ts'
import { listCurrentJudgements } from '#data/judgements/judgements.ts'
import { gatherClues, isSeenStory, readRecordSubjects, storiesFirst } from '#methods/subjects/from-record.ts'
import { chooseMain } from '#methods/subjects/from-title.ts'
import { findInIconclass } from '#methods/subjects/long-tail.ts'
import { readDecisions, SUBJECT_FACT } from './facts/decisions.ts'

export interface SubjectReading {
  subject: WorkSubject | null
  setBy: string | null
  /** The handbook's entries for the subject, and then for the other figures. Empty if it lacks the subject. */
  entries: HandbookEntry[]
  suggestions: HandbookEntry[]
}

const REASONS = {
  iconclass: 'The record’s Iconclass notation gives it.',
  subject: 'The record gives it as the subject.',
  title: 'The title names it.',
}
const MAX_SUGGESTIONS = 3

const mainNotation = (entry: HandbookEntry | undefined) => (entry && notationsOf(entry)[0]) ?? null

export function toWorkSubject(entry: HandbookEntry, reason: string, others: HandbookEntry[] = []): WorkSubject {
  const articles = [entry, ...others].flatMap(({ kind, article, figures = [] }) =>
    kind === 'figure' ? article : figures,
  )
  const figures = Array.from(new Set(articles), (article) => {
    const figure = [entry, ...others, findEntryByArticle(article)].find(
      (other) => other?.kind === 'figure' && other.article === article,
    )
    return { name: figure?.name ?? baseTitle(article), article, notation: mainNotation(figure) }
  })
  return { name: entry.name, article: entry.article, notation: mainNotation(entry), figures, reason }
}

/** A subject whose article is labelled Incorrect or Ambiguation is ruled out. */
function readLabels(db: Database, work: Work) {
  const labels = resolveFinalLabels(listCurrentJudgements(db, work.id))
  return {
    themes: labels.filter(({ label }) => label === 'theme').map(({ article }) => article),
    isAllowed: ({ article }: Pick<HandbookEntry, 'article'>) =>
      !labels.some((final) => final.article === article && final.label && !isPositiveLabel(final.label)),
  }
}

/** The entries that may be a work's on any computer, whatever its models make of the picture. */
export function listPossibleEntries(db: Database, work: Work): HandbookEntry[] {
  const { entries, setBy } = readSubject(db, work)
  const { sure, doubtful } = readRecordSubjects(work, { ...gatherClues(work), isNarrative: true })
  const fromRecord = [...sure.slice(setBy ? 1 : 0).map(({ entry }) => entry), ...doubtful]
  return [...entries, ...fromRecord.filter(readLabels(db, work).isAllowed)]
}

interface Aids {
  prediction?: Prediction | null
  /** Undefined while Iconclass is not installed. */
  iconclassFolder?: string | undefined
}

export function readSubject(db: Database, work: Work, { prediction, iconclassFolder }: Aids = {}): SubjectReading {
  const { themes, isAllowed } = readLabels(db, work)
  const clues = gatherClues(work, prediction)
  const record = readRecordSubjects(work, { ...clues, hints: [...themes, ...(clues.hints ?? [])] })
  const sure = record.sure.filter(({ entry }) => isAllowed(entry))
  const labelled = themes.flatMap((article) => findEntryByArticle(article) ?? [])

  function readingOf(main: HandbookEntry, reason: string, setBy: string | null = null): SubjectReading {
    // A subject that a person chose replaces the record's, but not the other saints whom the title lists.
    const others = [
      ...sure.slice(setBy ? 1 : 0).map(({ entry }) => entry),
      ...labelled.filter(({ kind }) => kind === 'figure'),
    ]
    const entries = [...new Set([main, ...others])]
    return { subject: toWorkSubject(main, reason, entries.slice(1)), setBy, entries, suggestions: [] }
  }
  const outsideHandbook = (
    subject: Omit<WorkSubject, 'figures'> | null,
    setBy: string | null = null,
  ): SubjectReading => ({
    subject: subject && { ...subject, figures: [] },
    setBy,
    entries: [],
    suggestions: [],
  })

  const decision = readDecisions(db, work.id).get(SUBJECT_FACT)
  if (decision?.standing === 'rejected') return outsideHandbook(null, decision.by)
  const chosen = decision && findEntry(decision.correction)
  if (decision && isAllowed(chosen ?? { article: decision.correction })) {
    const reason = `Set by ${decision.by}.`
    const article = decision.correction
    return chosen
      ? readingOf(chosen, reason, decision.by)
      : outsideHandbook({ name: baseTitle(article), article, notation: null, reason }, decision.by)
  }
  // If the record's main subject is ruled out, its other figures do not take its place.
  const [fromRecord] = sure
  if (fromRecord && fromRecord === record.sure[0]) return readingOf(fromRecord.entry, REASONS[fromRecord.field])
  const fromLabel = chooseMain(storiesFirst(labelled))
  if (fromLabel) return readingOf(fromLabel, 'Its article is labelled Theme.')
  const rare = iconclassFolder && !record.sure.length ? findInIconclass(iconclassFolder, work, clues) : undefined
  if (rare)
    return outsideHandbook({ name: rare.name, article: null, notation: rare.notation, reason: REASONS[rare.field] })

  const seen = clues.isOtherType ? [] : (prediction?.subjects ?? []).filter(isSeenStory)
  const suggestions = [...record.doubtful, ...seen.flatMap(({ title }) => findEntryByArticle(title) ?? [])]
  return {
    ...outsideHandbook(null),
    suggestions: [...new Set(suggestions)].filter(isAllowed).slice(0, MAX_SUGGESTIONS),
  }
}
