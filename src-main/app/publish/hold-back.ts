// Decides which of a work's texts may be exported, and gives the reason for each that is held back.
import { isComposedDraft, type WorkTexts } from '#shared/api/describe.ts'
import type { HeldBack } from '#shared/api/publish.ts'
import {
  isPart,
  isSameSentence,
  originalsOf,
  type Part,
  PART_NAMES,
  PARTS,
  type TextPart,
} from '#shared/description.ts'
import { ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import type { TextRef } from '#shared/text-keys.ts'
import { isPictureReplaced } from '#data/catalogue/pictures/read-pictures.ts'
import { hasDocuments } from '#data/documents/documents.ts'
import { type ProjectAndLibrary, readCurrentSources } from '#app/describe/current-sources.ts'
import { findUnquotableSource, listFreeTexts } from '#app/describe/document-terms.ts'
import { latestVersions } from '#app/describe/versions.ts'
import { isConfidential } from '#app/describe/writers/composed/composer.ts'
import { originalOf, readTranslation } from '#app/translate/translations.ts'
import type { SourcedText } from './exported-text.ts'

type Candidate = SourcedText & { changes: string[] }

function readCandidates(
  context: ProjectAndLibrary,
  { work, description, standing }: WorkTexts,
  refs: TextRef[],
): Candidate[] {
  return [...Map.groupBy(refs, ({ language }) => language)].flatMap(([language, inLanguage]): Candidate[] => {
    const parts = inLanguage.map(({ part }) => part)
    if (language === ORIGINAL_LANGUAGE)
      return parts.filter(isPart).map((part) => ({ ...standing[part], part, language, sentences: description[part] }))
    const stored = latestVersions<TextPart>(context.project.db, work, language)
    if (!Object.keys(stored).length) return []
    const { texts } = readTranslation(context, { work, language })
    return parts.map((part) => ({
      ...texts[part],
      part,
      language,
      original: originalOf(stored[part] ?? { basis: '' }),
    }))
  })
}

const hasLapsed = ({ state, isOutdated }: Pick<Candidate, 'state' | 'isOutdated'>) => state === 'approved' && isOutdated

/** A language model's draft does not follow its facts, as a sourced one does. */
const isStale = (text: Pick<Candidate, 'state' | 'by' | 'isOutdated' | 'original'>) =>
  hasLapsed(text) ||
  (text.isOutdated && (isComposedDraft(text) || (text.state === 'draft' && text.original !== undefined)))

/** For a draft: the stale text that it shares a sentence with. */
function describeRepetition({ description, standing }: WorkTexts, part: Part): string | undefined {
  const sharesSentenceWith = (other: Part) =>
    description[other].some((theirs) => description[part].some((own) => isSameSentence(own, theirs)))
  const isChosenFromComposed = !isComposedDraft(standing[part]) && description[part].some(({ composed }) => composed)
  const repeated = PARTS.filter((other) => (isChosenFromComposed ? isStale : hasLapsed)(standing[other])).find(
    sharesSentenceWith,
  )
  if (!repeated) return undefined
  return `It repeats ${PART_NAMES[repeated]}, whose ${hasLapsed(standing[repeated]) ? 'approval has lapsed' : 'facts have changed'}.`
}

export const toHeldBack = (work: string, { part, language }: TextRef, reason: string): HeldBack => ({
  work,
  part,
  ...(language !== ORIGINAL_LANGUAGE && { language }),
  reason,
})

/**
 * An approval lapses when the facts behind its text change. Such a text is held back even from an export that includes
 * unapproved texts. So is a language model's draft whose facts have changed, and a draft that shares a sentence with either.
 */
export async function decideHoldBacks(
  context: ProjectAndLibrary,
  workTexts: WorkTexts,
  refs: TextRef[],
  includesUnapproved: boolean,
) {
  const { work } = workTexts
  const { db } = context.project
  const hasPictureChanged = await isPictureReplaced(db, work)
  const hasTranslations = refs.some(({ language }) => language !== ORIGINAL_LANGUAGE)
  const needsSources = includesUnapproved || hasTranslations || hasDocuments(db)
  const currentSources = needsSources ? readCurrentSources(context, work) : undefined
  const freeTexts = currentSources ? listFreeTexts(currentSources) : []

  function findReason(text: Candidate): string | undefined {
    const { part, state, changes, original } = text
    if (isStale(text)) return changes.join(' ')
    if (!isPart(part)) return undefined
    if (hasPictureChanged) return 'The picture’s file has changed.'
    const sentences = [...text.sentences, ...(original ?? [])]
    const unquotable = sentences.map((sentence) => findUnquotableSource(db, sentence, freeTexts)).find(Boolean)
    if (unquotable) return `It has wording from “${unquotable}”, which may not be quoted. Put it in your own words.`
    // An English text drops such a sentence by itself, and a translation cannot.
    if (original && currentSources && sentences.some((sentence) => isConfidential(context, currentSources, sentence)))
      return 'It was translated from a source that is now private. Take that sentence out.'
    if (state === 'approved') return undefined
    const privateOriginal = sentences
      .flatMap(originalsOf)
      .find((sentence) => currentSources?.restrictionOn(sentence, /* citedLibraryId */ undefined) === 'private')
    if (privateOriginal) return `It was reworded from the column “${privateOriginal.source.title}”, which is private.`
    return state === 'draft' && !original ? describeRepetition(workTexts, part) : undefined
  }

  const inScope = readCandidates(context, workTexts, refs).filter(
    (text) =>
      hasLapsed(text) ||
      ((text.sentences.length || isStale(text)) && (includesUnapproved || text.state === 'approved')),
  )
  const heldBack: HeldBack[] = []
  const allowed: SourcedText[] = []
  for (const text of inScope) {
    const reason = findReason(text)
    if (reason) heldBack.push(toHeldBack(work, text, reason))
    else allowed.push(text)
  }
  return { heldBack, allowed }
}
