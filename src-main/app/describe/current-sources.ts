// The current state of everything that a work's texts can cite, and whether each source may still be quoted. It runs no
// model, so it is synchronous.
import { hostname } from 'node:os'
import type { HouseStyle } from '#shared/api/review.ts'
import { type Sentence, sourcesOf } from '#shared/description.ts'
import { isPositiveLabel } from '#shared/labels.ts'
import { isEditOf } from '#shared/rewording.ts'
import { normaliseSpace } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import { digestOf } from '#platform/project/digest.ts'
import { mainPicture } from '#data/catalogue/pictures/pictures.ts'
import { readWork } from '#data/catalogue/works.ts'
import type { EngineContext } from '#data/context.ts'
import { readLinkDecision } from '#data/documents/link-decisions.ts'
import { findPassage } from '#data/documents/passages.ts'
import type { HandbookEntry } from '#data/handbook/handbook.ts'
import { resolveFinalLabels } from '#data/judgements/final-labels.ts'
import { listCurrentJudgements, MAIN_ROUND } from '#data/judgements/judgements.ts'
import { findConfirmedMakerArticle } from '#data/judgements/maker-confirmations.ts'
import { readArticle } from '#data/library/library.ts'
import { extractQuotations, type MuseumText, type Quotation } from '#methods/language/quotations.ts'
import { restrictionOnPassage } from './document-terms.ts'
import { type FactDecision, readDecisions, SUBJECT_FACT } from './facts/decisions.ts'
import { findRecordEntries } from './facts/from-handbook.ts'
import { readHouseStyle } from './house-style.ts'
import { readMuseumTexts } from './museum-texts.ts'
import { listPossibleEntries } from './subject.ts'

export type ProjectAndLibrary = Pick<EngineContext, 'project' | 'library'>

/** Why a source can no longer be quoted. Empty if it can. */
export type QuoteRestriction =
  | ''
  | 'private'
  | 'facts only'
  | 'ruled out'
  | 'removed'
  | 'rewritten'
  | 'another subject'
  | 'unquotable'
  | 'withdrawn'
  | 'unlinked'

export interface CurrentSources {
  work: Work
  style: HouseStyle
  museumTexts: MuseumText[]
  /** The handbook's entries that may be about this work. */
  entries: HandbookEntry[]
  /** The subject that a person has set: empty if they say that there is none, and null if nobody has. */
  chosenSubject: string | null
  pictureDigest: string
  /** Identifies this computer's library, as distinct from a colleague's. */
  libraryId: string
  /**
   * `citedLibraryId` is the library that last held the sentence's article. A missing article counts as removed only if
   * that is this library, since a colleague's may simply never have had it.
   */
  restrictionOn(sentence: Sentence, citedLibraryId: string | undefined): QuoteRestriction
  /** A person's decision that rejects, or words otherwise, a fact that the sentence rests on. */
  findOverruling(sentence: Sentence): FactDecision | undefined
  /** What a quoted sentence has become in a source that was rewritten. Empty if the source has nothing like it. */
  findRewording(sentence: Sentence): Sentence[]
}

/**
 * Returns a test of whether judgements exclude an article. A work has only one article of its own and one on its maker,
 * so confirming one article in either role excludes every other.
 */
function createRuledOutTest({ project: { db } }: Pick<EngineContext, 'project'>, work: Work) {
  const judgements = listCurrentJudgements(db, work.id)
  const finalLabels = resolveFinalLabels(judgements)
  const hasFinalLabel = (expected: string) => finalLabels.some(({ label }) => label === expected)
  const makerConfirmation = findConfirmedMakerArticle(db, work.maker)
  return ({ title, relation }: Sentence['source']): boolean => {
    const finalLabel = finalLabels.find(({ article }) => article === title)
    if (finalLabel) return !isPositiveLabel(finalLabel.label)
    if (relation === 'author')
      return hasFinalLabel('author') || (makerConfirmation !== undefined && makerConfirmation.article !== title)
    const isJudgedToHaveNoArticle = judgements.some(
      ({ round, verdict }) => round === MAIN_ROUND && verdict === 'no-article',
    )
    // 'correct' is the label of the work's own article.
    return relation === 'correct' && (hasFinalLabel('correct') || isJudgedToHaveNoArticle)
  }
}

/** Ignores a full stop that drafting added. Drafts reword an inscription, so the cited passage is compared instead. */
function isStillInMuseumText({ text, source }: Sentence, museumText: MuseumText): boolean {
  const currentText = normaliseSpace(museumText.text)
  if (museumText.use === 'inscription') return currentText === normaliseSpace(source.passage)
  return currentText.includes(normaliseSpace(text.endsWith('.') ? text.slice(0, -1) : text))
}

export function readCurrentSources(context: ProjectAndLibrary, workId: string): CurrentSources {
  const { db } = context.project
  const work = readWork(db, workId)
  const style = readHouseStyle(db)
  const museumTexts = readMuseumTexts(db, work, style)
  const libraryId = digestOf([hostname(), context.library.name])
  const isRuledOut = createRuledOutTest(context, work)
  const decisions = readDecisions(db, workId)
  const entries = [...listPossibleEntries(db, work), ...Object.values(findRecordEntries(work)).flat()]
  const articleTexts = new Map<string, string | undefined>()

  function restrictionOnArticle({ text, source }: Sentence, title: string, citedLibraryId?: string): QuoteRestriction {
    if (style.factsOnly) return 'facts only'
    if (isRuledOut(source)) return 'ruled out'
    if (!articleTexts.has(title)) articleTexts.set(title, readArticle(context.library, title)?.text)
    const currentText = articleTexts.get(title)
    if (currentText === undefined) return citedLibraryId === libraryId ? 'removed' : ''
    if (currentText.includes(source.passage)) return ''
    const quotations = extractQuotations({ title, url: source.url ?? '', text: currentText })
    const isThis = (quotation: Quotation) =>
      quotation.source.fact === source.fact || [quotation.text, quotation.original].includes(text)
    return quotations.some(isThis) ? '' : 'rewritten'
  }

  function restrictionOnDocument(digest: string): QuoteRestriction {
    const passage = findPassage(db, digest)
    if (!passage) return 'withdrawn'
    return readLinkDecision(db, workId, digest)?.about === 'nothing' ? 'unlinked' : restrictionOnPassage(passage, style)
  }

  function restrictionOn(sentence: Sentence, citedLibraryId: string | undefined): QuoteRestriction {
    const { kind, title, passage } = sentence.source
    if (title === null) return ''
    if (kind === 'article') return restrictionOnArticle(sentence, title, citedLibraryId)
    if (kind === 'document') return restrictionOnDocument(sentence.source.cited ?? '')
    if (kind === 'handbook') return entries.some(({ name }) => name === title) ? '' : 'another subject'
    if (kind !== 'record') return ''
    // A note's title changes with its maker's name, so the same text under another title is the same source.
    const isSource = (museumText: MuseumText) =>
      museumText.text === passage || (museumText.title === title && isStillInMuseumText(sentence, museumText))
    if (museumTexts.some(isSource)) return ''
    const isInHouseStyle = Object.hasOwn(style.columns, title)
    // A 'public' column is no longer drafted from, but it is exported, so its words may stay.
    if (isInHouseStyle && style.columns[title] === 'public') return ''
    return isInHouseStyle || title.startsWith('Note on ') ? 'rewritten' : 'private'
  }

  function findRewording({ text, source }: Sentence): Sentence[] {
    const document =
      source.kind === 'article'
        ? readArticle(context.library, source.title ?? '')
        : museumTexts.find(({ title, use }) => title === source.title && use !== 'inscription')
    const quotation = document && extractQuotations(document).find((candidate) => isEditOf(candidate.text, text))
    return quotation ? [{ text: quotation.text, source: { ...source, ...quotation.source } }] : []
  }

  function findOverruling(sentence: Sentence): FactDecision | undefined {
    for (const source of sourcesOf(sentence)) {
      const decision = decisions.get(source.fact ?? '')
      // A source of the kind `person` is an earlier correction of the fact.
      const isApplied =
        source.kind === 'person' && (sentence.sources !== undefined || sentence.text === decision?.correction)
      if (decision && (decision.standing === 'rejected' || (decision.correction && !isApplied))) return decision
    }
    return undefined
  }

  const pictureDigest = digestOf([mainPicture(db, workId)?.hash])
  const chosenSubject = decisions.get(SUBJECT_FACT)?.correction ?? null
  return {
    work,
    style,
    museumTexts,
    entries,
    chosenSubject,
    pictureDigest,
    libraryId,
    restrictionOn,
    findOverruling,
    findRewording,
  }
}
