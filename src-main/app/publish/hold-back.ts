// Decides which of a work's texts may be exported, and gives the reason for each that is held back.
import type { WorkTexts } from '#shared/api/describe.ts'
import type { HeldBack } from '#shared/api/publish.ts'
import { isSameSentence, type Part, PART_NAMES, PARTS } from '#shared/description.ts'
import { isPictureReplaced } from '#data/catalogue/pictures/read-pictures.ts'
import { type ProjectAndLibrary, readCurrentSources } from '#app/describe/current-sources.ts'

/**
 * An approval lapses when the facts behind its text change. Such a text is held back even from an export that includes
 * unapproved texts, and so is a draft that shares a sentence with it.
 */
export async function decideHoldBacks(
  context: ProjectAndLibrary,
  { work, description, standing }: WorkTexts,
  parts: Part[],
  includesUnapproved: boolean,
) {
  const hasPictureChanged = await isPictureReplaced(context.project.db, work)
  const hasLapsed = (part: Part) => standing[part].state === 'approved' && standing[part].isOutdated
  const currentSources = includesUnapproved ? readCurrentSources(context, work) : undefined

  function findHoldBackReason(part: Part): string | undefined {
    const { state, changes } = standing[part]
    if (hasLapsed(part)) return changes.join(' ')
    if (hasPictureChanged) return 'The picture’s file has changed.'
    if (state === 'approved') return undefined
    const originalSentences = description[part].flatMap(({ source }) => source.from ?? [])
    const privateOriginal = originalSentences.find(
      (original) => currentSources?.restrictionOn(original, /* citedLibraryId */ undefined) === 'private',
    )
    if (privateOriginal) return `It was reworded from the column “${privateOriginal.source.title}”, which is private.`
    const sharesSentenceWith = (other: Part) =>
      description[other].some((theirs) => description[part].some((own) => isSameSentence(own, theirs)))
    const repeatedPart = state === 'draft' && PARTS.filter(hasLapsed).find(sharesSentenceWith)
    return repeatedPart ? `It repeats ${PART_NAMES[repeatedPart]}, whose approval has lapsed.` : undefined
  }

  const partsInScope = parts.filter(
    (part) =>
      hasLapsed(part) || (description[part].length && (includesUnapproved || standing[part].state === 'approved')),
  )
  const heldBack = partsInScope.flatMap((part): HeldBack[] => {
    const reason = findHoldBackReason(part)
    return reason ? [{ work, part, reason }] : []
  })
  return { heldBack, allowedParts: partsInScope.filter((part) => !heldBack.some((text) => text.part === part)) }
}
