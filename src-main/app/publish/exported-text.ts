// A text as the exports hold it: its words, who wrote and approved it, its licence and its credits. Source passages are left
// out, because the museum's notes are private.
import assert from 'node:assert'
import type { TextStatus } from '#shared/api/describe.ts'
import type { HouseStyle } from '#shared/api/review.ts'
import { isWikipedia, WIKIPEDIA_LICENCE } from '#shared/article.ts'
import {
  type Authorship,
  AUTHORSHIP_NAMES,
  authorshipOf,
  citedArticles,
  isPart,
  languageModelsOf,
  originOf,
  originsOf,
  plainText,
  type Sentence,
  toKeywords,
} from '#shared/description.ts'
import type { TextRef } from '#shared/text-keys.ts'
import { formatList } from '#shared/text.ts'
import type { Database } from '#platform/project/database.ts'
import { findPassage } from '#data/documents/passages.ts'

/** A text that is to be exported, with its sources still in it. */
export interface SourcedText extends TextRef, TextStatus {
  sentences: Sentence[]
  isOutdated: boolean
  /** For a translation: the English text that it was made from. */
  original?: Sentence[]
}

export interface TextCredit {
  title: string
  url: string
  isWikipedia: boolean
  /** A document's, if it has one of its own. */
  licence?: string
}

/** A document's file name is never published. One with neither credit nor licence is the museum's own writing. */
function listCredits(db: Database, sentences: Sentence[]): TextCredit[] {
  const articles = citedArticles({ content: sentences }).map(({ title, url = '' }) => {
    assert(title !== null, 'A cited article has a title.')
    return { title, url, isWikipedia: isWikipedia(url) }
  })
  const documents = sentences.flatMap(originsOf).flatMap(({ cited }) => (cited && findPassage(db, cited)) || [])
  const credited = documents
    .filter(({ credit, licence }) => credit || licence)
    .map(({ credit, licence }) => ({
      title: credit || 'A document of the museum’s',
      url: '',
      isWikipedia: false,
      ...(licence && { licence }),
    }))
  return [...articles, ...new Map(credited.map((credit) => [JSON.stringify(credit), credit])).values()]
}

/** Share-alike covers the whole of a text that adapts Wikipedia's wording. */
function chooseLicence(credits: TextCredit[], sentences: Sentence[], { licence }: HouseStyle): string {
  const isShareAlike = credits.some((credit) => credit.isWikipedia)
  const main = isShareAlike ? WIKIPEDIA_LICENCE.name : licence
  const exceptions = [
    ...(!isShareAlike && citedArticles({ content: sentences }).length ? ['articles'] : []),
    ...(credits.some((credit) => credit.licence && credit.licence !== main) ? ['documents'] : []),
  ]
  return exceptions.length ? `${main}, except for the wording of the credited ${formatList(exceptions)}` : main
}

function toCitedSentence(sentence: Sentence) {
  const { text, source } = sentence
  const { kind, title, url } = originOf(sentence)
  return { text, source: { kind: source.kind, ...(kind === 'article' && { title, url }) } }
}

const TRANSLATION_MARKS: Record<Authorship, string> = {
  machine: 'Machine-translated',
  mixed: 'Machine-translated, edited by a person',
  person: 'Translated by a person',
}

/** Who wrote the text, and who translated it. A line of the heading is the record's, so nobody wrote it. */
function readAuthorship({ part, sentences, original = [] }: SourcedText) {
  const own = authorshipOf(sentences)
  if (!original.length) return { writtenBy: own, translatedBy: null, mark: AUTHORSHIP_NAMES[own] }
  const writtenBy = isPart(part) ? authorshipOf(original) : 'person'
  const marks = [...(isPart(part) ? [AUTHORSHIP_NAMES[writtenBy]] : []), TRANSLATION_MARKS[own]]
  return { writtenBy, translatedBy: own, mark: marks.join('. ') }
}

/** A translation adapts its original, so it has that text's licence and credits. */
export function buildExportedText(db: Database, text: SourcedText, style: HouseStyle) {
  const { part, language, sentences, original = [], state, by, at, isOutdated } = text
  const adapted = [...sentences, ...original]
  const credits = listCredits(db, adapted)
  const { writtenBy, translatedBy, mark } = readAuthorship(text)
  const isApproved = state === 'approved'
  return {
    text: plainText(sentences),
    language,
    state,
    approvedBy: isApproved ? by : null,
    approvedAt: isApproved ? at : null,
    isOutdated,
    isMachineWritten: writtenBy !== 'person' || (translatedBy ?? 'person') !== 'person',
    writtenBy,
    translatedBy,
    /** The same in words for a reader, such as "Machine-written". */
    mark,
    /** The language models that worded any of it. */
    models: languageModelsOf(adapted),
    licence: chooseLicence(credits, adapted, style),
    licenceUrl: credits.some((credit) => credit.isWikipedia) ? WIKIPEDIA_LICENCE.url : null,
    credits,
    sentences: sentences.map(toCitedSentence),
    ...(part === 'keywords' && { keywords: toKeywords(sentences) }),
  }
}
export type ExportedText = ReturnType<typeof buildExportedText>

/** Who or what wrote the text, and who approved it. */
export function statusLine({ mark: authorship, models, approvedBy, approvedAt }: ExportedText): string {
  const approval = approvedBy && approvedAt ? `Approved by ${approvedBy}, ${approvedAt.slice(0, 10)}` : 'Not approved'
  return `${authorship}. ${models.length ? `Worded by ${formatList(models)}. ` : ''}${approval}.`
}

/** The credited articles, then the licence's URL, which CC BY-SA requires wherever the text goes. */
export function creditLine({ credits, licenceUrl }: ExportedText): string {
  const articles = credits.map(({ title, url, isWikipedia, licence }) =>
    `“${title}”${isWikipedia ? ', Wikipedia' : ''}${licence ? `, ${licence}` : ''} ${url}`.trim(),
  )
  return [...articles, ...(licenceUrl ? [`licence: ${licenceUrl}`] : [])].join('; ')
}

/** Status, licence and credits on one line, for formats that have no separate fields for them. */
export const licenceAndCreditLine = (text: ExportedText) =>
  [statusLine(text), text.licence && `${text.licence}.`, text.credits.length && `With wording from ${creditLine(text)}`]
    .filter(Boolean)
    .join(' ')

export const notationsLine = ({ keywords = [] }: ExportedText) =>
  keywords.flatMap(({ notation }) => notation ?? []).join('; ')
