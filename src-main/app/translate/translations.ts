// Reads a work's texts in another language, and saves a person's changes to them. Each version keeps the English text
// that it was made from, so that it lapses when that changes, and carries its credits.
import type { TranslatedText, Translation, TypedTranslation } from '#shared/api/translate.ts'
import { HEADING_PARTS, isPart, plainText, type Sentence, TEXT_PARTS, type TextPart } from '#shared/description.ts'
import { languageName, ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { type Database, sql } from '#platform/project/database.ts'
import { readWork } from '#data/catalogue/works.ts'
import { type Basis, buildBasis, listChangesSince, parseBasis } from '#app/describe/basis.ts'
import { type ProjectAndLibrary, readCurrentSources } from '#app/describe/current-sources.ts'
import { hasWording, requireAsSeen } from '#app/describe/edit.ts'
import { attributeKeywords } from '#app/describe/keywords.ts'
import { attributeSentences } from '#app/describe/provenance.ts'
import { currentVersions, saveAsOneStep, stepSummary } from '#app/describe/texts.ts'
import {
  applyRevision,
  EMPTY_DRAFT,
  latestVersions,
  type NewVersion,
  type TextsChange,
} from '#app/describe/versions.ts'
import { headingOf } from './heading.ts'

export interface TranslationRef {
  work: string
  language: string
}

/** The languages that some work has a text in, or that these works have, English aside. */
export function listLanguages(db: Database, works?: string[]): string[] {
  const query = `SELECT DISTINCT language FROM standing_texts WHERE language != '${ORIGINAL_LANGUAGE}' AND sentences != '[]'`
  const languages = works
    ? sql<string>(db, `${query} AND work IN (SELECT value FROM json_each(?))`).pluck().all(JSON.stringify(works))
    : sql<string>(db, query).pluck().all()
  return languages.sort((a, b) => languageName(a).localeCompare(languageName(b)))
}

/** The English texts as they are now, with the record's heading. */
export function readOriginals(context: ProjectAndLibrary, work: string): Record<TextPart, Sentence[]> {
  const heading = headingOf(readWork(context.project.db, work))
  const source = { kind: 'record', title: null, passage: '' } as const
  return Object.fromEntries([
    ...HEADING_PARTS.map((part) => [part, heading[part] ? [{ text: heading[part], source }] : []]),
    ...Object.entries(currentVersions(context, work)).map(([part, { sentences }]) => [part, sentences]),
  ]) as Record<TextPart, Sentence[]>
}

/** The English sentences that a stored translation was made from. */
export const originalOf = ({ basis }: Pick<NewVersion, 'basis'>) => parseBasis(basis).original ?? []

/** A line of the heading rests on its own words alone. */
export function buildTranslationBasis(
  context: ProjectAndLibrary,
  work: string,
  part: TextPart,
  original: Sentence[],
): string {
  const basis: Basis = isPart(part) ? buildBasis(readCurrentSources(context, work), original, undefined) : {}
  return JSON.stringify({ ...basis, original })
}

export function readTranslation(context: ProjectAndLibrary, { work, language }: TranslationRef): Translation {
  const originals = readOriginals(context, work)
  const sources = readCurrentSources(context, work)
  const latest = latestVersions<TextPart>(context.project.db, work, language)

  function readText(part: TextPart): TranslatedText {
    const { state, by, sentences, basis, at = '' } = { at: undefined, ...(latest[part] ?? EMPTY_DRAFT) }
    const original = plainText(originals[part])
    const madeFrom = originalOf({ basis })
    // A text that was written where there was no English one is nobody's translation.
    const hasChanged = sentences.length > 0 && madeFrom.length > 0 && plainText(madeFrom) !== original
    const changes = [
      ...(hasChanged ? [isPart(part) ? 'The English text has changed.' : 'The record has changed.'] : []),
      ...(sentences.length && isPart(part) ? listChangesSince(parseBasis(basis), madeFrom, sources) : []),
    ]
    const staleness = {
      isOutdated: changes.length > 0,
      changes,
      ...(hasChanged && { originalWas: plainText(madeFrom) }),
    }
    return { state, by, at, sentences, original, ...staleness }
  }
  return {
    work,
    language,
    texts: Object.fromEntries(TEXT_PARTS.map((part) => [part, readText(part)])) as Translation['texts'],
  }
}

/** A person's keywords take the notations of those whose places they have, if the list is as long as the English one. */
function attributeTranslatedKeywords(text: string, by: string, before: Sentence[], original: Sentence[]): Sentence[] {
  const keywords = attributeKeywords(text, by, before)
  const isAligned = keywords.length === original.length
  return keywords.map((own, index) =>
    isAligned && !own.keyword?.notation ? { ...own, keyword: original[index]?.keyword ?? { notation: null } } : own,
  )
}

/** New versions of the texts that differ from the current ones. An edit does not say that a changed original has been followed: only an approval does. */
export function versionsFromTypedTranslation(
  context: ProjectAndLibrary,
  { work, language, by, texts }: TranslationRef & { by: string; texts: TypedTranslation },
): TextsChange['texts'] {
  const latest = latestVersions<TextPart>(context.project.db, work, language)
  const originals = readOriginals(context, work)
  const versions = (Object.entries(texts) as [TextPart, string][]).flatMap(([part, text]) => {
    const { sentences: before, basis: earlierBasis } = latest[part] ?? EMPTY_DRAFT
    if (hasWording(text, before)) return []
    const sentences =
      part === 'keywords'
        ? attributeTranslatedKeywords(text, by, before, originals[part])
        : attributeSentences(text, { by, before, usable: [], outdated: [] })
    const basis = before.length ? earlierBasis : buildTranslationBasis(context, work, part, originals[part])
    return [[part, { state: 'edited', by, sentences, basis }] as const]
  })
  return Object.fromEntries(versions)
}

/** Stores a change, and returns its reversal if it changes anything. */
export const storeTranslation = (db: Database, change: TextsChange) =>
  Object.keys(change.texts).length ? [applyRevision(db, change)] : []

function save(
  context: ProjectAndLibrary,
  ref: TranslationRef,
  texts: TextsChange['texts'],
  action: string,
): Translation {
  const { project } = context
  const { work, language } = ref
  const summary = `${stepSummary(project, work, action)} in ${languageName(language)}`
  saveAsOneStep(project, summary, () => storeTranslation(project.db, { work, language, texts }))
  return readTranslation(context, ref)
}

export const editTranslation = (context: ProjectAndLibrary, edit: Parameters<typeof versionsFromTypedTranslation>[1]) =>
  save(context, edit, versionsFromTypedTranslation(context, edit), 'Edit')

/** Approves texts against the English ones as they are now. An empty text is passed over. */
export function approveTranslation(
  context: ProjectAndLibrary,
  {
    by,
    seen,
    seenOriginals,
    ...ref
  }: TranslationRef & { by: string } & Record<'seen' | 'seenOriginals', TypedTranslation>,
): Translation {
  const { texts } = readTranslation(context, ref)
  const originals = readOriginals(context, ref.work)
  const approved = (Object.entries(seen) as [TextPart, string][]).flatMap(([part, text]) => {
    const { sentences, state, isOutdated } = texts[part]
    requireAsSeen(part, text, sentences)
    requireAsSeen(part, seenOriginals[part] ?? texts[part].original, originals[part])
    if (!sentences.length || (state === 'approved' && !isOutdated)) return []
    const basis = buildTranslationBasis(context, ref.work, part, originals[part])
    return [[part, { state: 'approved', by, sentences, basis }] as const]
  })
  return save(context, ref, Object.fromEntries(approved), 'Approval')
}

export function discardTranslation(
  context: ProjectAndLibrary,
  { parts, ...ref }: TranslationRef & { parts: TextPart[] },
) {
  const latest = latestVersions<TextPart>(context.project.db, ref.work, ref.language)
  const stored = parts.filter((part) => latest[part])
  return save(context, ref, Object.fromEntries(stored.map((part) => [part, EMPTY_DRAFT])), 'Redraft')
}

/** The restored text keeps its own original, so it shows whether the English has changed since. */
export function restoreTranslation(
  context: ProjectAndLibrary,
  ref: TranslationRef,
  restored: NewVersion & { part: TextPart },
  by: string,
) {
  return save(context, ref, { [restored.part]: { ...restored, state: 'edited', by } }, 'Restoring')
}
