// Carries a person's correction of a sentence in one text over to the work's other texts that have that sentence.
import {
  hasText,
  isSameSentence,
  type Part,
  PARTS,
  replaceSentences,
  type Sentence,
  TOPICS,
} from '#shared/description.ts'
import { isEditOf } from '#shared/rewording.ts'
import type { StoredVersion } from './versions.ts'

const isTopic = (part: Part) => TOPICS.some((topic) => topic === part)

/**
 * What a person replaced a sentence with in the text `part`: empty if deleted, undefined if not corrected.
 * Deleting a sentence from a wall label, or moving it to another topic, is not a correction.
 * `versions` are those of all the work's texts, the latest first.
 */
function findCorrection(
  part: Part,
  original: Sentence,
  versions: StoredVersion[],
  versionCountAtSave: number,
): Sentence[] | undefined {
  const isOriginal = (sentence: Sentence) => isSameSentence(sentence, original)
  const partVersions = versions.filter((version) => version.part === part)
  const lastIndexWithSentence = partVersions.findIndex(({ sentences }) => sentences.some(isOriginal))
  const correctingVersion = partVersions[lastIndexWithSentence - 1]
  if (correctingVersion?.state !== 'edited') return undefined
  const versionNumber = versions.length - versions.indexOf(correctingVersion)
  if (versionNumber <= versionCountAtSave) return undefined
  // Typing is saved after each pause, so the correction is followed through every later version.
  let successors = partVersions[lastIndexWithSentence]?.sentences.filter(isOriginal) ?? []
  for (let index = lastIndexWithSentence - 1; index >= 0; index--) {
    const before = partVersions[index + 1]?.sentences ?? []
    const after = partVersions[index]?.sentences ?? []
    const isSuccessor = (candidate: Sentence) =>
      hasText(successors, candidate.text) ||
      (!hasText(before, candidate.text) && successors.some((successor) => isEditOf(candidate.text, successor.text)))
    successors = after.filter(isSuccessor)
  }
  if (successors.length) return successors
  const isMoved = TOPICS.some((topic) => versions.find((version) => version.part === topic)?.sentences.some(isOriginal))
  return isTopic(part) && !isMoved ? [] : undefined
}

/** Applies corrections made after the first `versionCountAtSave` versions. `correctedIn` lists the texts they are from. */
export function carryOverCorrections(
  target: Part,
  sentences: Sentence[],
  versions: StoredVersion[],
  versionCountAtSave: number,
) {
  const correctedIn = new Set<Part>()
  const corrected = replaceSentences(sentences, (sentence) => {
    for (const part of PARTS.filter((other) => other !== target)) {
      const correction = findCorrection(part, sentence, versions, versionCountAtSave)
      if (!correction) continue
      correctedIn.add(part)
      return correction
    }
    return undefined
  })
  return { sentences: corrected, correctedIn: [...correctedIn] }
}
