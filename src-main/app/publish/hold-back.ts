// Decides which of a work's texts may be exported, and gives the reason for each that is held back.
import { isComposedDraft, type WorkTexts } from '#shared/api/describe.ts'
import type { HeldBack } from '#shared/api/publish.ts'
import { isSameSentence, originalsOf, type Part, PART_NAMES, PARTS } from '#shared/description.ts'
import { isPictureReplaced } from '#data/catalogue/pictures/read-pictures.ts'
import { hasDocuments } from '#data/documents/documents.ts'
import { type ProjectAndLibrary, readCurrentSources } from '#app/describe/current-sources.ts'
import { findUnquotableSource, listFreeTexts } from '#app/describe/document-terms.ts'

/**
 * An approval lapses when the facts behind its text change. Such a text is held back even from an export that includes
 * unapproved texts. So is a composed draft whose facts have changed, and a draft that shares a sentence with either.
 */
export async function decideHoldBacks(
  context: ProjectAndLibrary,
  { work, description, standing }: WorkTexts,
  parts: Part[],
  includesUnapproved: boolean,
) {
  const hasPictureChanged = await isPictureReplaced(context.project.db, work)
  const hasLapsed = (part: Part) => standing[part].state === 'approved' && standing[part].isOutdated
  const isStale = (part: Part) => hasLapsed(part) || (isComposedDraft(standing[part]) && standing[part].isOutdated)
  const { db } = context.project
  const currentSources = includesUnapproved || hasDocuments(db) ? readCurrentSources(context, work) : undefined
  const freeTexts = currentSources ? listFreeTexts(currentSources) : []

  function findHoldBackReason(part: Part): string | undefined {
    const { state, changes } = standing[part]
    if (isStale(part)) return changes.join(' ')
    if (hasPictureChanged) return 'The picture’s file has changed.'
    const unquotable = description[part].map((sentence) => findUnquotableSource(db, sentence, freeTexts)).find(Boolean)
    if (unquotable) return `It has wording from “${unquotable}”, which may not be quoted. Put it in your own words.`
    if (state === 'approved') return undefined
    const originalSentences = description[part].flatMap(originalsOf)
    const privateOriginal = originalSentences.find(
      (original) => currentSources?.restrictionOn(original, /* citedLibraryId */ undefined) === 'private',
    )
    if (privateOriginal) return `It was reworded from the column “${privateOriginal.source.title}”, which is private.`
    const sharesSentenceWith = (other: Part) =>
      description[other].some((theirs) => description[part].some((own) => isSameSentence(own, theirs)))
    const isChosenFromComposed = !isComposedDraft(standing[part]) && description[part].some(({ composed }) => composed)
    const repeatedPart =
      state === 'draft' && PARTS.filter(isChosenFromComposed ? isStale : hasLapsed).find(sharesSentenceWith)
    if (!repeatedPart) return undefined
    return `It repeats ${PART_NAMES[repeatedPart]}, whose ${hasLapsed(repeatedPart) ? 'approval has lapsed' : 'facts have changed'}.`
  }

  const partsInScope = parts.filter(
    (part) =>
      hasLapsed(part) ||
      ((description[part].length || isStale(part)) && (includesUnapproved || standing[part].state === 'approved')),
  )
  const heldBack = partsInScope.flatMap((part): HeldBack[] => {
    const reason = findHoldBackReason(part)
    return reason ? [{ work, part, reason }] : []
  })
  return { heldBack, allowedParts: partsInScope.filter((part) => !heldBack.some((text) => text.part === part)) }
}
