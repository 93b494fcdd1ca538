// The texts as a Word file for an editor, with each sentence's sources in the margin. app/edits reads it back.
import { isPart, originsOf, type Sentence, type SentenceSource, TEXT_PART_NAMES } from '#shared/description.ts'
import { languageName, ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { Problem } from '#shared/problem.ts'
import { isSameText, type TextRef } from '#shared/text-keys.ts'
import { displayTitle } from '#shared/work.ts'
import { writeOutput } from '#platform/project/outputs.ts'
import { readImageInfo } from '#data/catalogue/pictures/imaging.ts'
import { signSourceComment, textCode, workCode } from '#data/formats/text-codes.ts'
import { type ReviewRow, type ReviewSection, toReviewFile } from '#data/formats/word/write.ts'
import { type ExportedWork, listRecordLines, listTermsLines } from '../exported-work.ts'
import { type ExportJob, type FormatWriter, titleOf, worksWithProgress } from '../format-writer.ts'
import { isForWriting } from '../gather-texts.ts'
import { readMainJpeg } from '../main-jpeg.ts'

const MAX_WORKS = 1000
const MAX_PICTURE_SIDE = 700

const INTRODUCTION =
  'Edit the texts in the right-hand column, and comment freely: changes are tracked. Leave the tables and the small grey codes as they are, ' +
  'and save the file as .docx. The comments by Docent give each sentence’s source.'

/** An editor is shown the passage of a public source, but only the name of the museum's own, whose other sentences may be private. */
function describeSource({ kind, title, passage, page, url }: SentenceSource): string {
  const descriptions: Record<SentenceSource['kind'], string> = {
    article: `The article “${title}”${url ? ` (${url})` : ''}: ${passage}`,
    handbook: `Docent’s handbook, which is model-written, under “${title}”.`,
    document: `The document “${title}”${page ? `, page ${page}` : ''}.`,
    record: title === null ? `The record. ${passage}` : `The museum’s text “${title}”.`,
    picture: passage,
    model: 'A trained model, with no source.',
    person: `Written by ${title}.`,
  }
  return descriptions[kind]
}

function commentOn(sentence: Sentence): string {
  const { source } = sentence
  const rewording = source.kind === 'person' && source.from ? [`Reworded by ${source.title}.`] : []
  return signSourceComment([...new Set(originsOf(sentence).map(describeSource)), ...rewording])
}

function toRow(work: string, ref: TextRef, sentences: Sentence[]): ReviewRow {
  const isEnglish = ref.language === ORIGINAL_LANGUAGE
  const isList = ref.part === 'keywords'
  return {
    name: TEXT_PART_NAMES[ref.part] + (isEnglish ? '' : `, ${languageName(ref.language)}`),
    code: textCode(work, ref, sentences),
    language: ref.language,
    separator: isList ? '; ' : ' ',
    // A translation's sources are those of the English above it.
    sentences: sentences.map((sentence) => ({
      text: sentence.text,
      comment: isEnglish && !isList ? commentOn(sentence) : '',
    })),
  }
}

/** A language that was asked for by name has an empty row for each text that it lacks, for a translator to fill. */
function needsEmptyRow({ request }: ExportJob, work: ExportedWork, { part, language }: TextRef): boolean {
  if (language === ORIGINAL_LANGUAGE) return isForWriting(request)
  if (!request.languages) return false
  if (isPart(part)) return part in work.texts || !request.languages.includes(ORIGINAL_LANGUAGE)
  return (part === 'title' || part === 'technique') && work[part] !== ''
}

function listRows(job: ExportJob, work: ExportedWork): ReviewRow[] {
  const { refs, sourcedTexts, heldBack } = job
  return refs.flatMap((ref) => {
    const text = sourcedTexts.get(work.id)?.find((own) => isSameText(own, ref))
    if (text) return toRow(work.id, ref, text.sentences)
    const isHeldBack = heldBack.some(
      (held) => held.work === work.id && isSameText({ language: ORIGINAL_LANGUAGE, ...held }, ref),
    )
    return !isHeldBack && needsEmptyRow(job, work, ref) ? toRow(work.id, ref, []) : []
  })
}

async function toSection(job: ExportJob, work: ExportedWork): Promise<ReviewSection> {
  const jpeg = await readMainJpeg(job, work.id, MAX_PICTURE_SIDE)
  const alt = work.texts.alt?.text ?? displayTitle(work)
  return {
    title: displayTitle(work),
    code: workCode(work.id),
    picture: jpeg && { ...(await readImageInfo({ path: work.id, bytes: jpeg })), jpeg, alt },
    recordLines: listRecordLines(work),
    rows: listRows(job, work),
    termsLines: listTermsLines(work),
  }
}

export const write: FormatWriter = async (job) => {
  if (job.works.length > MAX_WORKS)
    throw new Problem(
      `One Word file holds ${MAX_WORKS.toLocaleString('en')} works at most. Choose a set, or fewer works.`,
      'usage',
    )
  const sections: ReviewSection[] = []
  for (const work of worksWithProgress(job)) sections.push(await toSection(job, work))
  const englishTag = job.style.spelling === 'american' ? 'en-US' : 'en-GB'
  await writeOutput(
    job.output,
    await toReviewFile({ title: titleOf(job), introduction: INTRODUCTION, englishTag, sections }),
  )
}
