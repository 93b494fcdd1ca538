// Has the language model translate one text, a sentence at a time.
import { plainText, type Sentence, type TextPart } from '#shared/description.ts'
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
  /** What each English sentence has become in the work's other texts. A translated sentence is added to it. */
  memory: Map<string, Sentence[]>
  signal: AbortSignal
}

const TOKENS_A_WORD = 5
const SPARE_TOKENS = 24
/** So many earlier sentences are context enough, and keep a long text inside the model's window. */
const MAX_EARLIER_TURNS = 5

/** The English sentence that a model translated into this one, even if a person has edited it since. */
export const translatedFrom = ({ composed, source }: Sentence) => (composed ?? source.from?.composed)?.from[0]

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

export async function translateText(translator: Translator, part: TextPart, original: Sentence[]): Promise<Sentence[]> {
  const { model, language, findTerms, memory } = translator
  const isPhrase = part === 'title' || part === 'technique' || part === 'keywords'
  const turns: Turn[] = []
  const sentences: Sentence[] = []
  for (const sentence of original) {
    const { text: english, keyword } = sentence
    const turn: Turn = { english, terms: findTerms(english) }
    const handbookName = isPhrase && findHandbookName(english, language)
    let translated = isPhrase ? undefined : memory.get(english)
    if (handbookName) {
      const source = { kind: 'handbook', title: english, passage: '' } as const
      translated = [{ text: handbookName, source, ...(keyword && { keyword }) }]
    } else if (!translated) {
      const reply = await requestTranslation(translator, [...turns.slice(-MAX_EARLIER_TURNS), turn], part)
      // A model ends a title with a stop, and a semicolon would split a keyword.
      const text = isPhrase && !english.endsWith('.') ? reply.replace(/\.$/, '') : reply
      translated = [toTranslated(keyword ? text.replace(/;.*/, '') : text, sentence, model.name)]
      memory.set(english, translated)
    }
    turns.push({ ...turn, translation: plainText(translated) })
    sentences.push(...translated)
  }
  return sentences
}
