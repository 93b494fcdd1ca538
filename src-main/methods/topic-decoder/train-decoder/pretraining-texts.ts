// The prose that a decoder learns English from: documents that may be quoted, and articles on paintings and painters.
import { baseTitle } from '#shared/article.ts'
import { parseDate } from '#shared/records/dates/parse.ts'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { schoolAdjective } from '#shared/records/origins.ts'
import { shuffled } from '#shared/random.ts'
import { splitSentences } from '#shared/sentences.ts'
import { mapWithProgress } from '#platform/jobs/progress.ts'
import { readWork } from '#data/catalogue/works.ts'
import { ENGLISH } from '#data/documents/language.ts'
import { listQuotablePassages } from '#data/documents/passages.ts'
import { countMatches, type Library, readArticle, readOpening, searchFullText } from '#data/library/library.ts'
import { type ArticleProfile, profileArticle } from '#methods/article-profile/profile.ts'
import { findNamesByCapitals } from '#methods/language/named-entities.ts'
import { extractQuotations } from '#methods/language/quotations.ts'
import { isCleanProse } from '#methods/language/self-contained.ts'
import type { TrainingRun } from '#methods/training/trainer.ts'
import { guideWords } from '../guide.ts'
import type { WorkRecord } from '../roles.ts'
import type { HeldOut } from './held-out.ts'
import { createTopicReader, type MaskedText, maskSentence, outlineRecord, shortenSentence } from './sentences.ts'

/** These keep pre-training to about a quarter of an hour on two cores, however large the library. */
const MAX_SENTENCES = 24_000
const MAX_ARTICLES = 20_000
/** Fewer teach nothing that the descriptions do not. */
const MIN_SENTENCES = 100
/** A sentence with more names teaches little but the order of masks. */
const MAX_NAMES = 2

interface Prose {
  record: WorkRecord
  sentences: string[]
}

const NO_RECORD: WorkRecord = {
  title: '',
  maker: parseMaker(''),
  date: parseDate(''),
  type: '',
  school: '',
  technique: '',
}

function keepInstructive(sentences: string[]): string[] {
  return sentences
    .flatMap((sentence) => shortenSentence(sentence) ?? [])
    .filter((text) => isCleanProse(text) && !/["“:;]/.test(text) && findNamesByCapitals(text).length <= MAX_NAMES)
}

/** "by the Dutch Golden Age painter Jan van Goyen": the name is the run of capitals that no lower-case noun follows. */
const MAKER_PHRASE =
  /\bby (?:(?:[\p{L}-]+ ){0,6}?(?:painter|artist|master),? )?((?:\p{Lu}\. )*\p{Lu}[\p{L}'’-]+(?: (?:\p{Ll}{1,3} |\p{Lu}\. ){0,2}?\p{Lu}[\p{L}'’-]+)*)/u

/** The record that a catalogue would have for an article's painting, as far as its first sentence tells. */
export function recordOfArticle({ title, definition, years: [years] }: ArticleProfile): WorkRecord {
  const [phrase = '', maker = ''] = MAKER_PHRASE.exec(definition) ?? []
  const words = definition.split(/[^\p{L}]+/u)
  return {
    title: baseTitle(title),
    maker: parseMaker(maker.split(/ (?:in|at|of|on|for|now) /)[0] ?? ''),
    date: parseDate([...new Set(years)].join('–')),
    type: words.find((word) => ['portrait', 'landscape', 'religious', 'genre'].includes(word)) ?? '',
    school: phrase.split(' ').find(schoolAdjective) ?? '',
    technique: words.filter((word) => ['oil', 'tempera', 'fresco', 'canvas', 'panel'].includes(word)).join(' '),
  }
}

const recordOfPainter = ({ title, definition }: ArticleProfile): WorkRecord => ({
  ...NO_RECORD,
  maker: parseMaker(baseTitle(title)),
  school: definition.split(' ').find(schoolAdjective) ?? '',
})

/** The further into an article, the less it is like a description, so only its first `sentences` are taken. */
const SHELVES = [
  { kind: 'work', query: 'lead: painting', sentences: 30, recordOf: recordOfArticle },
  { kind: 'artist', query: 'lead: painter', sentences: 8, recordOf: recordOfPainter },
]

function* listArticles({ library }: TrainingRun, heldOut: HeldOut, shelf: (typeof SHELVES)[number]): Generator<Prose> {
  const titles = searchFullText(library, shelf.query, MAX_ARTICLES).map(({ title }) => title)
  for (const title of shuffled(titles, 'articles', (title) => title)) {
    const opening = heldOut.articles.has(title) ? undefined : readOpening(library, title)
    const profile = opening && profileArticle(opening)
    const article = profile?.kind === shelf.kind && readArticle(library, title)
    if (!article || heldOut.isQuotedIn(article.text)) continue
    const sentences = keepInstructive(extractQuotations(article).map(({ text }) => text))
    yield { record: shelf.recordOf(profile), sentences: sentences.slice(0, shelf.sentences) }
  }
}

function* listPassages({ project }: TrainingRun, heldOut: HeldOut): Generator<Prose> {
  for (const { text, works } of listQuotablePassages(project.db, ENGLISH)) {
    if (works.some((work) => heldOut.works.has(work)) || heldOut.isQuotedIn(text)) continue
    const [work, ...others] = works
    const record = work && !others.length ? readWork(project.db, work) : NO_RECORD
    yield { record, sentences: keepInstructive(splitSentences(text)) }
  }
}

/** The museum's documents come first, and painters fill what room is left. */
export function listPretrainingProse(run: TrainingRun, heldOut: HeldOut): Prose[] {
  const chosen: Prose[] = []
  let done = 0
  for (const source of [listPassages(run, heldOut), ...SHELVES.map((shelf) => listArticles(run, heldOut, shelf))]) {
    for (const prose of source) {
      if (done >= MAX_SENTENCES) return chosen
      if (prose.sentences.length) chosen.push(prose)
      done += prose.sentences.length
      run.report({ stage: 'Choosing articles', done, total: MAX_SENTENCES, unit: 'items' })
    }
  }
  return done < MIN_SENTENCES ? [] : chosen
}

const SECONDS_PER_MATCH = 0.2
/** About this many matches give `MAX_SENTENCES`. */
const MAX_MATCHES = 5000

export const estimatePretrainingSeconds = (library: Library) =>
  SECONDS_PER_MATCH * countMatches(library, 'lead: (painting OR painter)', MAX_MATCHES)

export async function maskPretrainingProse(run: TrainingRun, prose: Prose[]): Promise<MaskedText[]> {
  const unlabelled = (text: string) => ({ text, topic: undefined })
  const topicOf = await createTopicReader(
    run,
    prose.flatMap(({ sentences }) => sentences.map(unlabelled)),
  )
  return mapWithProgress(prose, 'Masking names in articles', run.report, async ({ record, sentences }) => {
    const outline = await outlineRecord(run, record)
    const text: MaskedText = { guide: guideWords(outline), sentences: [] }
    for (const sentence of sentences) {
      const tokens = await maskSentence(run, sentence, outline, 'sentences')
      text.sentences.push({ tokens, topic: topicOf(unlabelled(sentence)) })
    }
    return text
  })
}
