// Carries a person's correction of a sentence in one text over to the work's other texts that have that sentence.
import {
  hasText,
  isSameSentence,
  type Part,
  PARTS,
  replaceSentences,
  type Sentence,
  toldIn,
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
  // A language model may have reworded it for another reader, so that correction is only reported, and not copied.
  const wasReworded = successors.some(({ text, composed }) => composed && text !== original.text)
  for (let index = lastIndexWithSentence - 1; index >= 0; index--) {
    const before = partVersions[index + 1]?.sentences ?? []
    const after = partVersions[index]?.sentences ?? []
    const isSuccessor = (candidate: Sentence) =>
      hasText(successors, candidate.text) ||
      (!hasText(before, candidate.text) && successors.some((successor) => isEditOf(candidate.text, successor.text)))
    successors = after.filter(isSuccessor)
  }
  if (successors.length) return wasReworded ? [original] : successors
  const isMoved = TOPICS.some((topic) => versions.find((version) => version.part === topic)?.sentences.some(isOriginal))
  return isTopic(part) && !isMoved ? [] : undefined
}

/** A language model's sentence gives way to its notes if any one of them is corrected. */
function correctNotes(sentence: Sentence, correct: (note: Sentence) => Sentence[] | undefined): Sentence[] | undefined {
  const notes = sentence.composed ? toldIn(sentence) : []
  return notes.some(correct) ? replaceSentences(notes, correct) : undefined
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
      const correct = (original: Sentence) => findCorrection(part, original, versions, versionCountAtSave)
      const correction = correct(sentence) ?? correctNotes(sentence, correct)
      if (!correction) continue
      correctedIn.add(part)
      return correction
    }
    return undefined
  })
  return { sentences: corrected, correctedIn: [...correctedIn] }
}
