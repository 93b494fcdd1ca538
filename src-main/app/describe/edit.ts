// A person's actions on a text: edit, claim as their own, approve and restore. Each is saved before it returns.
import type { TextEdit, TextVersion, WorkTexts } from '#shared/api/describe.ts'
import {
  hasText,
  type Part,
  plainText,
  PROSE_PARTS,
  type Sentence,
  TEXT_PART_NAMES,
  type TextPart,
} from '#shared/description.ts'
import { zip } from '#shared/lists.ts'
import { Problem } from '#shared/problem.ts'
import { splitSentences } from '#shared/sentences.ts'
import { normaliseSpace } from '#shared/text.ts'
import type { TextRef } from '#shared/text-keys.ts'
import type { Work } from '#shared/work.ts'
import type { Database } from '#platform/project/database.ts'
import { readWork } from '#data/catalogue/works.ts'
import { hasDocuments } from '#data/documents/documents.ts'
import { findSharedRuns } from '#data/documents/passages.ts'
import { readArticle } from '#data/library/library.ts'
import { cutToClause } from '#methods/language/clauses.ts'
import { extractQuotations, type Quotation } from '#methods/language/quotations.ts'
import { type ProjectAndLibrary, readCurrentSources } from './current-sources.ts'
import { listDocumentSentences, sentencesOfPassage } from './facts/document-sentences.ts'
import { MAX_QUOTED_WORDS } from './facts/from-articles.ts'
import { handbookSentence } from './facts/from-handbook.ts'
import { attributeKeywords } from './keywords.ts'
import { attributeSentences, findPastedInLibrary, personSentence } from './provenance.ts'
import { refreshSentence } from './refresh.ts'
import { currentVersions, type RevisedTexts, saveRevision } from './texts.ts'
import { EMPTY_DRAFT, readAllVersions, type StoredVersion } from './versions.ts'
import { readOffers } from './writers/decoder/offers.ts'

const MIN_RUN_LOOKED_UP = 6

export const hasWording = (typed: string, sentences: Sentence[]) =>
  normaliseSpace(typed) === normaliseSpace(plainText(sentences))

/** A person may take a quotation as Docent offers it, whole or cut at a clause, or copy it from the article. */
function quotationWordings({ text, original, source }: Omit<Quotation, 'position'>, typed: string[]): Sentence[] {
  const mayBeCut = typed.some((sentence) => sentence.startsWith(text.slice(0, 20)))
  const cut = mayBeCut ? cutToClause(text, MAX_QUOTED_WORDS) : undefined
  return [...new Set([text, original, cut ?? text])].map((wording) => ({ text: wording, source }))
}

/** The sentences of the passages that typed ones have a run of words from, as they stand and as drafts word them. */
function listInDocuments(db: Database, work: Work, typed: string[]): Omit<Quotation, 'position'>[] {
  const runs = hasDocuments(db) ? typed.flatMap((text) => findSharedRuns(db, text, MIN_RUN_LOOKED_UP)) : []
  const passages = new Map(runs.flatMap((run) => run.passages.slice(0, 3)).map((passage) => [passage.id, passage]))
  return [...passages.values()].flatMap((passage) =>
    zip(sentencesOfPassage(passage), listDocumentSentences({ ...passage, about: 'work', isInEntry: 1 }, work)).map(
      ([{ text: original, source }, drafted]) => ({ text: drafted?.text ?? original, original, source }),
    ),
  )
}

/**
 * New versions of the texts that differ from the current ones. Sentences are also matched against earlier versions, so
 * one that was cut, saved and pasted back regains its source.
 */
export function versionsFromTyping(
  context: ProjectAndLibrary,
  edit: TextEdit,
  fromOtherWorks: Sentence[] = [],
): RevisedTexts {
  const { work, texts, articles: openedTitles, by } = edit
  const current = currentVersions(context, work)
  const sources = readCurrentSources(context, work)
  const changedTexts = (Object.entries(texts) as [Part, string][]).filter(
    ([part, text]) => !hasWording(text, current[part].sentences),
  )
  if (!changedTexts.length) return {}
  const shown = PROSE_PARTS.flatMap((part) => current[part].sentences)
  const earlier = readAllVersions(context.project.db, work).flatMap(({ part, sentences }) =>
    part === 'keywords' ? [] : sentences,
  )
  const newSentences = changedTexts
    .flatMap(([, text]) => splitSentences(normaliseSpace(text)))
    .filter((text) => !hasText(shown, text))
  const openedArticles = openedTitles.flatMap((title) => readArticle(context.library, title) ?? [])
  const quotable = [
    ...[...sources.museumTexts, ...openedArticles].flatMap((source) => extractQuotations(source)),
    ...newSentences.flatMap((text) => findPastedInLibrary(context.library, text)),
    ...listInDocuments(context.project.db, sources.work, newSentences),
  ].flatMap((quotation) => quotationWordings(quotation, newSentences))
  const fromHandbook = sources.entries.flatMap((entry) =>
    [...entry.sentences, ...Object.values(entry.things ?? {})].map((text) =>
      handbookSentence(entry, text, sources.style),
    ),
  )
  const isOutdated = (sentence: Sentence) =>
    refreshSentence(sentence, sources, { library: sources.libraryId }) !== undefined
  const { usable = [], outdated = [] } = Object.groupBy(
    [...shown, ...earlier, ...quotable, ...fromHandbook, ...readOffers(context.project, work)],
    (sentence) => (isOutdated(sentence) && !shown.includes(sentence) ? 'outdated' : 'usable'),
  )
  return Object.fromEntries(
    changedTexts.map(([part, text]) => {
      const before = current[part].sentences
      const sentences =
        part === 'keywords'
          ? attributeKeywords(text, by, before)
          : attributeSentences(text, { by, before, usable: [...usable, ...fromOtherWorks], outdated })
      return [part, { state: 'edited', by, sentences }]
    }),
  )
}

export function editTexts(context: ProjectAndLibrary, edit: TextEdit): WorkTexts {
  return saveRevision(context, edit.work, versionsFromTyping(context, edit), 'Edit')
}

/** Removes the source credit from reworded sentences, in every text that has them. Exact quotations keep theirs. */
export function markOwnWords(
  context: ProjectAndLibrary,
  { work, sentences, by }: { work: string; sentences: string[]; by: string },
): WorkTexts {
  const isOwnWords = ({ text, source }: Sentence) => source.from !== undefined && sentences.includes(text)
  const texts = Object.entries(currentVersions(context, work))
    .filter(([, version]) => version.state !== 'draft' && version.sentences.some(isOwnWords))
    .map(([part, version]) => {
      const uncredited = version.sentences.map((sentence) =>
        isOwnWords(sentence) ? personSentence(sentence.text, by) : sentence,
      )
      // The words are the same, so a valid approval is kept. A lapsed approval is not renewed.
      const keepsApproval = version.state === 'approved' && !version.changes.length
      return [
        part,
        keepsApproval ? { ...version, sentences: uncredited } : { state: 'edited', by, sentences: uncredited },
      ]
    })
  return saveRevision(context, work, Object.fromEntries(texts) as RevisedTexts, 'Change of credit')
}

/** Keywords are compared as they are saved, since a person may type them with other separators. */
export function requireAsSeen(part: TextPart, seen: string, sentences: Sentence[]): void {
  if (!hasWording(part === 'keywords' ? plainText(attributeKeywords(seen, '', sentences)) : seen, sentences))
    throw new Problem(
      `${TEXT_PART_NAMES[part]} has just changed, so nothing was approved. Read it again, then approve.`,
    )
}

/** An empty text is left unapproved, so that it can be drafted later. */
export function approveTexts(
  context: ProjectAndLibrary,
  { work, by, seen: shownTexts }: { work: string; by: string; seen: TextEdit['texts'] },
): WorkTexts {
  const current = currentVersions(context, work)
  const texts = (Object.entries(shownTexts) as [Part, string][]).map(([part, text]) => {
    const version = current[part]
    requireAsSeen(part, text, version.sentences)
    if (version.sentences.length) return [part, { ...version, state: 'approved', by }]
    return [part, version.state === 'approved' ? EMPTY_DRAFT : version]
  })
  return saveRevision(context, work, Object.fromEntries(texts) as RevisedTexts, 'Approval')
}

/** A text's versions, the latest first. Consecutive versions that differ only in their basis are listed once. */
export function textHistory(db: Database, work: string, text: TextRef): TextVersion[] {
  const versions = readAllVersions(db, readWork(db, work).id, text.language).filter(({ part }) => part === text.part)
  const summaries = versions.map(({ state, by, sentences }) => `${state} ${by} ${plainText(sentences)}`)
  return versions
    .filter((_, index) => summaries[index] !== summaries[index + 1])
    .map(({ id, state, by, at, sentences }) => ({ id, state, by, at, sentences }))
}

/** The restored text is saved as an edit, so no draft replaces it and it needs approving again. */
export function restoreVersion(
  context: ProjectAndLibrary,
  work: string,
  restored: StoredVersion<TextPart>,
  by: string,
): WorkTexts {
  return saveRevision(context, work, { [restored.part]: { ...restored, state: 'edited', by } }, 'Restoring')
}
