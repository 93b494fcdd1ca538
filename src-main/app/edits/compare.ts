// Compares each returned text with what was exported and with what the project has now.
import type { EditsReport, EditsRequest, ReturnedEdit } from '#shared/api/edits.ts'
import { isPart, plainText, type TextPart } from '#shared/description.ts'
import { ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { groupBy } from '#shared/lists.ts'
import { textName, type TextRef, toTextKey } from '#shared/text-keys.ts'
import { formatList } from '#shared/text.ts'
import { comparable, wordingDigest } from '#data/formats/text-codes.ts'
import type { ProjectAndLibrary } from '#app/describe/current-sources.ts'
import { currentVersions } from '#app/describe/texts.ts'
import { EMPTY_DRAFT, latestVersions, readAllVersions, type TextsChange } from '#app/describe/versions.ts'
import { hasComment } from './comments.ts'
import type { ReturnedFile, ReturnedText } from './returned-file.ts'

/** As in the window's editor. */
const MAX_TEXT_LENGTH = 20_000
const MAX_NAME_LENGTH = 200

export const isChanged = ({ text, exported }: ReturnedText) => wordingDigest(text) !== exported

/** A spreadsheet that is saved in a narrow encoding has "?" for each letter that the encoding lacks. */
function hasLostLetters(before: string, after: string): boolean {
  const countMarks = (text: string) => text.split('?').length
  return countMarks(after) > countMarks(before) && [...before].some((letter) => letter > '~' && !after.includes(letter))
}

/** `unsaved` has each work's drafts, where the project is only being read. */
export function compareReturned(
  context: ProjectAndLibrary,
  file: ReturnedFile,
  { path, by }: EditsRequest,
  unsaved: Map<string, TextsChange['texts']>,
): EditsReport {
  const { db } = context.project
  const toCopyKey = (text: TextRef & { work: string }) => `${toTextKey(text)} ${text.work}`
  const copiesByText = groupBy(file.texts, toCopyKey)
  const report: EditsReport = { path, edits: [], comments: [], unchanged: 0, problems: [...file.problems] }

  function readCurrent(work: string, { part, language }: TextRef) {
    if (language === ORIGINAL_LANGUAGE && isPart(part)) return currentVersions(context, work, unsaved.get(work))[part]
    return latestVersions<TextPart>(db, work, language)[part] ?? EMPTY_DRAFT
  }

  /** Whether the English that a translator had before them has changed here since. */
  function isOfEarlierOriginal({ work, part, language }: ReturnedText): boolean {
    if (language === ORIGINAL_LANGUAGE) return false
    const ref = { part, language: ORIGINAL_LANGUAGE }
    const [original] = copiesByText.get(toCopyKey({ ...ref, work })) ?? []
    if (!original) return false
    const digest = wordingDigest(plainText(readCurrent(work, ref).sentences))
    return digest !== original.exported && digest !== wordingDigest(original.text)
  }

  function compare(copies: [ReturnedText, ...ReturnedText[]]): ReturnedEdit | string | undefined {
    const changed = copies.filter(isChanged)
    const [returned] = changed
    if (!returned) return undefined
    const { work, part, language, exported, authors } = returned
    const where = `${path}: ${work}, ${textName(returned)},`
    const after = comparable(returned.text)
    if (changed.some(({ text }) => comparable(text) !== after))
      return `${where} is there twice, in two wordings, and was not taken in. Delete one.`
    if (after.length > MAX_TEXT_LENGTH)
      return `${where} is past the limit of ${MAX_TEXT_LENGTH.toLocaleString('en')} characters, and was not taken in. Shorten it.`
    const current = readCurrent(work, returned)
    const before = comparable(plainText(current.sentences))
    if (before === after) return undefined
    if (file.mayLackLetters && hasLostLetters(before, after))
      return `${where} has “?” for some of its letters, and was not taken in. Save the file as XLSX, or as CSV in UTF-8.`
    // A text that the file left out may be written over if it is only a draft.
    const isUnseenDraft = exported === wordingDigest('') && current.state === 'draft'
    const hasChangedHere = wordingDigest(before) !== exported && !isUnseenDraft
    const wasTurnedDown =
      current.state === 'approved' &&
      readAllVersions<TextPart>(db, work, language).some(
        (version) =>
          version.part === part && version.state !== 'draft' && comparable(plainText(version.sentences)) === after,
      )
    const isConflict = hasChangedHere || wasTurnedDown || isOfEarlierOriginal(returned)
    return {
      work,
      part,
      language,
      before,
      after,
      by: formatList(authors).slice(0, MAX_NAME_LENGTH) || (by ?? null),
      isConflict,
    }
  }

  for (const copies of copiesByText.values()) {
    const outcome = compare(copies)
    if (typeof outcome === 'string') report.problems.push(outcome)
    else if (outcome) report.edits.push(outcome)
    else report.unchanged++
  }
  const named = file.comments.map((comment) => ({ ...comment, by: comment.by || by || 'An editor' }))
  return { ...report, comments: named.filter((comment) => !hasComment(db, comment)) }
}
