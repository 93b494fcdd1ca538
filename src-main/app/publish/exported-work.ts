// A work and its texts as the JSON export holds them. Source passages are left out, because the museum's notes are private.
import assert from 'node:assert'
import type { WorkTexts } from '#shared/api/describe.ts'
import type { HouseStyle } from '#shared/api/review.ts'
import { isWikipedia, WIKIPEDIA_LICENCE } from '#shared/article.ts'
import {
  AUTHORSHIP_NAMES,
  authorshipOf,
  citedArticles,
  languageModelsOf,
  originOf,
  originsOf,
  type Part,
  plainText,
  type Sentence,
} from '#shared/description.ts'
import { fieldsWith, mapFields } from '#shared/records/fields.ts'
import { makerLine } from '#shared/records/makers/maker.ts'
import { formatList } from '#shared/text.ts'
import type { Database } from '#platform/project/database.ts'
import { readWork } from '#data/catalogue/works.ts'
import { findPassage } from '#data/documents/passages.ts'
import type { PublishedWork } from '#data/formats/published-work.ts'
import { readMarkedCells } from '#app/describe/museum-texts.ts'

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

export function buildExportedWork(
  db: Database,
  { work: id, description, standing }: WorkTexts,
  parts: Part[],
  style: HouseStyle,
) {
  const texts = parts.map((part) => {
    const sentences = description[part]
    const { state, by, at, isOutdated } = standing[part]
    const credits = listCredits(db, sentences)
    const authorship = authorshipOf(sentences)
    const isApproved = state === 'approved'
    const text = {
      text: plainText(sentences),
      state,
      approvedBy: isApproved ? by : null,
      approvedAt: isApproved ? at : null,
      isOutdated,
      isMachineWritten: authorship !== 'person',
      /** Who wrote the text, in words for a reader, such as "Machine-written". */
      mark: AUTHORSHIP_NAMES[authorship],
      /** The language models that worded any of it. */
      models: languageModelsOf(sentences),
      licence: chooseLicence(credits, sentences, style),
      licenceUrl: credits.some((credit) => credit.isWikipedia) ? WIKIPEDIA_LICENCE.url : null,
      credits,
      sentences: sentences.map(toCitedSentence),
    }
    return [part, text] as const
  })
  const work = readWork(db, id)
  const publicCells = readMarkedCells(db, id, style).filter(({ use }) => use === 'public')
  return {
    id,
    title: work.title,
    maker: makerLine(work.maker),
    date: work.date.text,
    ...mapFields(fieldsWith('published'), (field) => work[field]),
    columns: Object.fromEntries(publicCells.map(({ title, text }) => [title, text])),
    texts: Object.fromEntries(texts) as Partial<Record<Part, (typeof texts)[number][1]>>,
  }
}
export type ExportedWork = ReturnType<typeof buildExportedWork>
export type ExportedText = NonNullable<ExportedWork['texts'][Part]>

export const allTexts = (works: ExportedWork[]) => works.flatMap(({ texts }) => Object.values(texts))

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

export function toPublishedWork(db: Database, work: ExportedWork): PublishedWork {
  const texts = Object.entries(work.texts).map(([part, text]) => [
    part,
    { text: text.text, termsOfUse: licenceAndCreditLine(text) },
  ])
  const { maker, date } = readWork(db, work.id)
  return { ...work, maker, date, texts: Object.fromEntries(texts) }
}
