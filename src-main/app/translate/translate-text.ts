// Has the language model translate one text, a sentence at a time.
import { originalsOf, originsOf, plainText, type Sentence, type TextPart } from '#shared/description.ts'
import { Problem } from '#shared/problem.ts'
import { splitParagraphs } from '#shared/sentences.ts'
import { capitalise, countWords, normaliseSpace } from '#shared/text.ts'
import { type LanguageModel, withoutThoughts } from '#platform/language-model/language-model.ts'
import { loadHandbookTranslation } from '#data/handbook/translations.ts'
import { inHouseSpelling } from '#app/describe/lang/en/spelling.ts'
import { buildTranslationPrompt, type Turn } from './prompt.ts'
import { findKnownName, listThingTerms, type TermFinder } from './terms.ts'

export interface Translator {
  model: LanguageModel
  language: string
  findTerms: TermFinder
  /** What each English sentence has become in the work's texts, by `memoryKey`. A translated sentence is added to it. */
  memory: Map<string, Sentence[]>
  findInHandbook(english: string): string | undefined
  signal: AbortSignal
}

/** Stored as the sentence's model, so that the handbook's translations are marked as machine-translated too. */
const HANDBOOK_TRANSLATOR = 'Docent’s handbook'

export const isHandbooksTranslation = ({ composed }: Sentence) => composed?.model === HANDBOOK_TRANSLATOR

/** Returns a function that finds the translation of one of the handbook's sentences, in either spelling. */
export async function openHandbookTranslation(language: string): Promise<Translator['findInHandbook']> {
  const toKey = (english: string) => inHouseSpelling(english, { spelling: 'american' })
  const byEnglish = new Map((await loadHandbookTranslation(language)).map(([english, text]) => [toKey(english), text]))
  return (english) => byEnglish.get(toKey(english))
}

const TOKENS_A_WORD = 5
const SPARE_TOKENS = 24
/** So many earlier sentences are context enough. */
const MAX_EARLIER_TURNS = 2

/** The English sentence that a model translated into this one, even if a person has edited it since. */
export const translatedFrom = ({ composed, source }: Sentence) => (composed ?? source.from?.composed)?.from[0]

/** A sentence is recalled only if it has the same sources too, since its translation carries their credits. */
export const memoryKey = (english: Sentence | undefined) =>
  english
    ? JSON.stringify([english.text, english.keyword, originsOf(english).map(({ kind, title }) => [kind, title])])
    : ''

/** The reply's first line. A model that goes on is explaining itself. */
async function requestTranslation({ model, language, signal }: Translator, turns: Turn[]): Promise<string> {
  const english = turns.at(-1)?.english ?? ''
  const maxTokens = SPARE_TOKENS + TOKENS_A_WORD * countWords(english)
  let reply = ''
  for await (const { text, isEnd } of model.reply(
    { messages: buildTranslationPrompt(turns, language), maxTokens },
    signal,
  )) {
    reply += text
    const [first, second] = splitParagraphs(withoutThoughts(reply))
    if (first && (isEnd || second)) return normaliseSpace(first)
  }
  signal.throwIfAborted()
  throw new Problem(`The language model gave no whole translation of “${english}”. Type this text yourself.`)
}

function toTranslated(text: string, original: Sentence, model: string): Sentence {
  const { keyword } = original
  const source = { kind: 'model', title: null, passage: original.text, model } as const
  return { text, source, composed: { model, from: [original] }, ...(keyword && { keyword }) }
}

/** A model leaves words in capitals untranslated. Roman numerals stay as they are. */
function withoutShouting(phrase: string): string {
  const toTitleCase = (word: string) => (/^[IVX]+$/.test(word) ? word : capitalise(word.toLowerCase()))
  return phrase === phrase.toUpperCase() ? phrase.replace(/[\p{L}'’]+/gu, toTitleCase) : phrase
}

/** A model ends a title with a stop, and a semicolon would split a keyword. */
function toPhrase(reply: string, { text, keyword }: Sentence): string {
  const phrase = keyword ? reply.replace(/;.*/, '') : reply
  return text.endsWith('.') ? phrase : phrase.replace(/\.$/, '')
}

export async function translateText(translator: Translator, part: TextPart, original: Sentence[]): Promise<Sentence[]> {
  const { model, language, findInHandbook, findTerms, memory } = translator
  const isPhrase = part === 'title' || part === 'technique' || part === 'keywords'
  const turns: Turn[] = []

  async function translate(sentence: Sentence, turn: Turn): Promise<Sentence> {
    const known = isPhrase ? findKnownName(sentence.text, language) : findInHandbook(sentence.text)
    if (known) return toTranslated(known, sentence, HANDBOOK_TRANSLATOR)
    // For a sentence that was reworded from the handbook's, that sentence's translation is the best example.
    const examples = originalsOf(sentence).map(({ text }) => ({ english: text, translation: findInHandbook(text) }))
    const earlier = [...turns.slice(-MAX_EARLIER_TURNS), ...examples.filter(({ translation }) => translation)]
    const reply = await requestTranslation(translator, [...earlier, turn])
    return toTranslated(isPhrase ? toPhrase(reply, sentence) : reply, sentence, model.name)
  }

  const sentences: Sentence[] = []
  for (const sentence of original) {
    const english = isPhrase ? withoutShouting(sentence.text) : sentence.text
    // In other prose, a "bear" or a "rose" may be a verb.
    const namesThings = part === 'title' || originsOf(sentence).every(({ kind }) => kind === 'picture')
    const turn = { english, terms: [...findTerms(english), ...(namesThings ? listThingTerms(english, language) : [])] }
    const translated = memory.get(memoryKey(sentence)) ?? [await translate(sentence, turn)]
    memory.set(memoryKey(sentence), translated)
    turns.push({ english, translation: plainText(translated) })
    sentences.push(...translated)
  }
  return sentences
}
