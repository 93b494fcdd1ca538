// Has the language model translate one text, a sentence at a time.
import { originalsOf, originsOf, plainText, type Sentence, type TextPart } from '#shared/description.ts'
import { Problem } from '#shared/problem.ts'
import { splitParagraphs } from '#shared/sentences.ts'
import { countWords, normaliseSpace } from '#shared/text.ts'
import { type LanguageModel, withoutThoughts } from '#platform/language-model/language-model.ts'
import { buildTranslationPrompt, type Turn } from './prompt.ts'
import { findHandbookName, type TermFinder } from './terms.ts'

export interface Translator {
  model: LanguageModel
  language: string
  findTerms: TermFinder
  /** What each English sentence has become in the work's texts, by `memoryKey`. A translated sentence is added to it. */
  memory: Map<string, Sentence[]>
  /** The handbook's own translations, by their English in either spelling. */
  handbook: Map<string, string>
  signal: AbortSignal
}

/** It stands where a language model's name does, since a model wrote it. */
const HANDBOOK_TRANSLATOR = 'Docent’s handbook'

export const isHandbooksTranslation = ({ composed }: Sentence) => composed?.model === HANDBOOK_TRANSLATOR

const TOKENS_A_WORD = 5
const SPARE_TOKENS = 24
/** So many earlier sentences are context enough, and keep a long text inside the model's window. */
const MAX_EARLIER_TURNS = 5

/** The English sentence that a model translated into this one, even if a person has edited it since. */
export const translatedFrom = ({ composed, source }: Sentence) => (composed ?? source.from?.composed)?.from[0]

/** A sentence is recalled only if it has the same sources too, since its translation carries their credits. */
export const memoryKey = (english: Sentence | undefined) =>
  english
    ? JSON.stringify([english.text, english.keyword, originsOf(english).map(({ kind, title }) => [kind, title])])
    : ''

/** The reply's first line. A model that goes on is explaining itself. */
async function requestTranslation(
  { model, language, signal }: Translator,
  turns: Turn[],
  part: TextPart,
): Promise<string> {
  const english = turns.at(-1)?.english ?? ''
  const maxTokens = SPARE_TOKENS + TOKENS_A_WORD * countWords(english)
  let reply = ''
  for await (const { text, isEnd } of model.reply(
    { messages: buildTranslationPrompt(turns, part, language), maxTokens },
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

/** A title or a keyword that names an entry, or one of the handbook's own sentences. */
function findInHandbook({ language, handbook }: Translator, { text }: Sentence, isPhrase: boolean): string | undefined {
  return isPhrase ? findHandbookName(text, language) : handbook.get(text)
}

/** For a sentence that was reworded from the handbook's, that sentence's translation is the best example. */
function listExampleTurns({ handbook }: Translator, sentence: Sentence): Turn[] {
  return originalsOf(sentence).flatMap(({ text: english }) => {
    const translation = handbook.get(english)
    return translation ? { english, translation, terms: [] } : []
  })
}

/** A model ends a title with a stop, and a semicolon would split a keyword. */
function toPhrase(reply: string, { text, keyword }: Sentence): string {
  const phrase = keyword ? reply.replace(/;.*/, '') : reply
  return text.endsWith('.') ? phrase : phrase.replace(/\.$/, '')
}

export async function translateText(translator: Translator, part: TextPart, original: Sentence[]): Promise<Sentence[]> {
  const { model, findTerms, memory } = translator
  const isPhrase = part === 'title' || part === 'technique' || part === 'keywords'
  const turns: Turn[] = []

  async function translate(sentence: Sentence, turn: Turn): Promise<Sentence> {
    const known = findInHandbook(translator, sentence, isPhrase)
    if (known) return toTranslated(known, sentence, HANDBOOK_TRANSLATOR)
    const earlier = [...turns.slice(-MAX_EARLIER_TURNS), ...listExampleTurns(translator, sentence)]
    const reply = await requestTranslation(translator, [...earlier, turn], part)
    return toTranslated(isPhrase ? toPhrase(reply, sentence) : reply, sentence, model.name)
  }

  const sentences: Sentence[] = []
  for (const sentence of original) {
    const turn: Turn = { english: sentence.text, terms: findTerms(sentence.text) }
    const translated = memory.get(memoryKey(sentence)) ?? [await translate(sentence, turn)]
    memory.set(memoryKey(sentence), translated)
    turns.push({ ...turn, translation: plainText(translated) })
    sentences.push(...translated)
  }
  return sentences
}
