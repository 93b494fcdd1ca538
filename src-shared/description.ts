export const TOPICS = ['content', 'form', 'context'] as const
export type Topic = (typeof TOPICS)[number]

/** A work is approved once these are. Its long description and its keywords are for the museums that want them. */
export const MAIN_PARTS = [...TOPICS, 'alt', 'label', 'web'] as const
export const PROSE_PARTS = [...MAIN_PARTS, 'long'] as const

/** A work's texts. Each is drafted, edited and approved on its own. */
export const PARTS = [...PROSE_PARTS, 'keywords'] as const
export type Part = (typeof PARTS)[number]

/** The lines of a label's heading. In English they are the record's, and in another language they are texts like the rest. */
export const HEADING_PARTS = ['title', 'maker', 'date', 'technique'] as const
export type HeadingPart = (typeof HEADING_PARTS)[number]

export const TEXT_PARTS = [...HEADING_PARTS, ...PARTS] as const
export type TextPart = (typeof TEXT_PARTS)[number]

export const isPart = (part: string): part is Part => PARTS.some((known) => known === part)
/** The drafts of these are made of sentences that the topics and the alt text have too. */
export const repeatsOtherParts = (part: Part) => part === 'label' || part === 'web' || part === 'long'
export const isMainPart = (part: string) => MAIN_PARTS.some((known) => known === part)

export const PART_NAMES: Record<Part, string> = {
  content: 'Content',
  form: 'Form',
  context: 'Context',
  alt: 'Alt text',
  label: 'Wall label',
  web: 'Web description',
  long: 'Long description',
  keywords: 'Keywords',
}

export const TEXT_PART_NAMES: Record<TextPart, string> = {
  title: 'Title',
  maker: 'Maker',
  date: 'Date',
  technique: 'Technique',
  ...PART_NAMES,
}

/** What a sentence tells its reader. Each text weighs these in its own way. */
export type Aspect =
  | 'story' // The subject's story, or who its figures are
  | 'shown' // What this picture shows
  | 'meaning'
  | 'manner' // How it is painted
  | 'colour' // Its colours and light, as measured
  | 'record' // Its maker, date and medium, which a label has in its heading
  | 'making' // Why and in what circumstances it was made
  | 'maker'
  | 'history' // Its owners, whereabouts and inscriptions

export interface SentenceSource {
  kind: 'record' | 'picture' | 'document' | 'article' | 'handbook' | 'model' | 'person'
  /** An article's title in the library, a document's name, a handbook entry's name, a person's name, or the heading of a museum text. */
  title: string | null
  /** The evidence for the sentence. From an article, this is the passage around the sentence, word for word. */
  passage: string
  url?: string
  /** From a document: the digest of the passage, and its page. */
  cited?: string
  page?: number
  /** From a label that the museum has written for this work: the sentence's place in it. */
  labelPosition?: number
  /** The id of the fact that the sentence states, by which it follows a person's decision on that fact. */
  fact?: string
  /** Whether the article was cited as being about the work (`correct`) or about its maker (`author`). */
  relation?: 'correct' | 'author'
  /** The id of the model that produced the sentence from the picture. */
  model?: string
  /** The ids of the models that verified a caption's claims. */
  checkedBy?: string[]
  /** The sourced sentence that a person reworded. Its facts and its licence still hold. */
  from?: Sentence
  /** What was put into the slots of a decoder's sentence. */
  fillings?: SlotFilling[]
}

/** The kind of name that a decoder's slot stands for. `author` is the work's own maker. */
export const SLOT_TYPES = ['author', 'person', 'location', 'organisation', 'date', 'number', 'ordinal', 'misc'] as const
export type SlotType = (typeof SLOT_TYPES)[number]

/** The parts that a name can play in a work's record, each with its type. `year` is the work's own date. */
export const SLOT_ROLES = {
  sitter: 'person',
  figure: 'person',
  place: 'location',
  year: 'date',
  title: 'misc',
  school: 'misc',
} as const satisfies Record<string, SlotType>
export type SlotRole = keyof typeof SLOT_ROLES

export interface SlotFilling {
  text: string
  type: SlotType
  role?: SlotRole
  source: SentenceSource
}

export interface Sentence {
  text: string
  source: SentenceSource
  /** All its sources, beginning with `source`, if it rests on several facts. */
  sources?: SentenceSource[]
  aspect?: Aspect
  /** Set if a language model worded it. It was verified against the sentences in `from`, and gives way to them. */
  composed?: { model: string; from: Sentence[] }
  /** Set if `text` is a keyword, and no sentence. The notation is Iconclass's. */
  keyword?: { notation: string | null }
}

export const sourcesOf = ({ source, sources }: Sentence) => sources ?? [source]

/** All that a language model's sentence was verified against, or else the sentence itself. */
export const restsOn = (sentence: Sentence) => sentence.composed?.from ?? [sentence]

/** Like `restsOn`, without the record's cells, which a model has only as background. These are what its sentence gives way to. */
export const toldIn = (sentence: Sentence) =>
  sentence.composed?.from.filter(({ aspect }) => aspect !== 'record') ?? [sentence]

/** The sentences that this one's words came from, before any person or model reworded them. */
export function originalsOf(sentence: Sentence): Sentence[] {
  const earlier = sentence.composed?.from ?? (sentence.source.from && [sentence.source.from])
  return earlier ? earlier.flatMap(originalsOf) : [sentence]
}

/** Every source of those sentences. */
export const originsOf = (sentence: Sentence) => originalsOf(sentence).flatMap(sourcesOf)

/** The language models that worded any of the sentences, even if a person has edited them since. */
export function languageModelsOf(sentences: Sentence[]): string[] {
  const models = sentences.flatMap(({ composed, source }) => [
    ...(composed ? [composed.model] : []),
    ...languageModelsOf(composed?.from ?? (source.from ? [source.from] : [])),
  ])
  return [...new Set(models)]
}

export type Description = Record<Part, Sentence[]>

export function byPart<Value>(make: (part: Part) => Value): Record<Part, Value> {
  return Object.fromEntries(PARTS.map((part) => [part, make(part)])) as Record<Part, Value>
}

export function byTopic<Value>(make: (topic: Topic) => Value): Record<Topic, Value> {
  return Object.fromEntries(TOPICS.map((topic) => [topic, make(topic)])) as Record<Topic, Value>
}

export function sentencesOf(description: Partial<Description>, parts: readonly Part[] = TOPICS): Sentence[] {
  return parts.flatMap((part) => description[part] ?? [])
}

const KEYWORD_SEPARATOR = '; '

export function plainText(sentences: Pick<Sentence, 'text' | 'keyword'>[]): string {
  return sentences.map((sentence) => sentence.text).join(sentences[0]?.keyword ? KEYWORD_SEPARATOR : ' ')
}

export const toKeywords = (sentences: Sentence[]) =>
  sentences.flatMap(({ text, keyword }) => (keyword ? { term: text, notation: keyword.notation } : []))
export type Keyword = ReturnType<typeof toKeywords>[number]

export const hasText = (sentences: Sentence[], text: string) => sentences.some((sentence) => sentence.text === text)

/** Whether its words are a source's own, so that it may be cut at a clause. */
export const isQuotation = ({ source, composed }: Sentence) =>
  !composed && ['article', 'document', 'record'].includes(source.kind)

/** A quotation is the same sentence when a label has cut it short, or a language model has retold it. */
export function isSameSentence(a: Sentence, b: Sentence): boolean {
  if (a.text === b.text) return true
  if (a.composed ?? b.composed)
    return toldIn(a).some((first) => toldIn(b).some((second) => isSameSentence(first, second)))
  return isQuotation(a) && isQuotation(b) && !!a.source.fact && a.source.fact === b.source.fact
}

/** If two sentences get the same replacement, such as one that states both medium and size, it is kept once. */
export function replaceSentences(
  sentences: Sentence[],
  findReplacement: (sentence: Sentence) => Sentence[] | undefined,
) {
  const replaced = sentences.flatMap((sentence) => findReplacement(sentence) ?? sentence)
  return replaced.filter(
    (candidate, index) => sentences.includes(candidate) || !hasText(replaced.slice(0, index), candidate.text),
  )
}

/** The first source of a sentence's words, before any person changed them. */
export const originOf = ({ source }: Sentence) => source.from?.source ?? source

/** One source for each article whose wording is used, in the order in which they are numbered. */
export function citedArticles(description: Partial<Description>): SentenceSource[] {
  const articles = sentencesOf(description, PARTS)
    .flatMap(originalsOf)
    .map(({ source }) => source)
    .filter(({ kind }) => kind === 'article')
  return articles.filter((source, index) => articles.findIndex(({ title }) => title === source.title) === index)
}

export type Authorship = 'machine' | 'mixed' | 'person'

export const AUTHORSHIP_NAMES: Record<Authorship, string> = {
  machine: 'Machine-written',
  mixed: 'Machine-written, edited by a person',
  person: 'Written by a person',
}

/** A quotation that Docent selected counts as machine-written, although a person wrote its words. */
export function authorshipOf(sentences: Sentence[]): Authorship {
  if (sentences.every(({ source }) => source.kind !== 'person')) return 'machine'
  const isOwn = sentences.every((sentence) => originOf(sentence).kind === 'person')
  return isOwn && !languageModelsOf(sentences).length ? 'person' : 'mixed'
}

export interface TopicSentence {
  text: string
  topic: Topic
}
