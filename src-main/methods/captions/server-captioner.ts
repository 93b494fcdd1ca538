// A language server's model as the captioner, if it sees pictures.
import pLimit from 'p-limit'
import type { ServerCheck } from '#shared/api/language-server.ts'
import { Problem } from '#shared/problem.ts'
import { splitSentences } from '#shared/sentences.ts'
import { fold } from '#shared/text.ts'
import type { LanguageModels } from '#platform/language-model/language-models.ts'
import { Refusal } from '#platform/language-model/server-requests.ts'
import type { ServerModel } from '#platform/language-model/server.ts'
import { plainJpeg, toJpeg } from '#data/catalogue/pictures/imaging.ts'
import { type Answer, type Captioner, toAnswer } from './captioner.ts'
import type { CaptionerQuestion } from './model-tasks.ts'

const PICTURE_SIDE = 768
const JPEG_QUALITY = 88
/** Stand-ins for a server that gives no probabilities. Its bare word then counts for less than SmolVLM's certainty. */
const ASSUMED_PROBABILITY = { word: 0.5, choice: 0.9 }
/** A look has no Stop button. The server's time-out ends it. */
const NEVER = new AbortController().signal

const ask = (model: ServerModel, jpeg: Buffer, text: string, maxTokens: number) =>
  Array.fromAsync(model.reply({ messages: [{ role: 'user', text }], maxTokens, jpeg }, NEVER))
const textOf = (pieces: { text: string }[]) => pieces.map(({ text }) => text).join('')

/** The protocol cannot put words in the model's mouth, so the opening is asked for, and then taken off. */
async function answer(model: ServerModel, jpeg: Buffer, question: CaptionerQuestion): Promise<Answer> {
  const { text, opening = '', maxTokens } = question
  const pieces = await ask(model, jpeg, `${text} Answer in one short sentence that begins "${opening}".`, 2 * maxTokens)
  const reply = textOf(pieces)
  const start = reply.toLowerCase().indexOf(opening.toLowerCase())
  if (start < 0) return { text: '', tokens: [] }
  let unwanted = start + opening.length
  const tokens = pieces.map(({ text: piece, probability = ASSUMED_PROBABILITY.word }) => {
    const kept = piece.slice(Math.max(0, unwanted))
    unwanted -= piece.length
    return { text: kept, probability }
  })
  const [first = '', second] = splitSentences(textOf(tokens))
  const isWhole = second !== undefined || pieces.some(({ isEnd }) => isEnd)
  return toAnswer({ text: textOf(tokens).slice(0, textOf(tokens).indexOf(first) + first.length), tokens, isWhole })
}

async function confirm(model: ServerModel, jpeg: Buffer, question: string): Promise<number> {
  const pieces = await ask(model, jpeg, `${question} Answer Yes or No.`, 3)
  const [word] = /\b(?:yes|no)\b/.exec(fold(textOf(pieces))) ?? []
  if (!word) return 0.5
  const probability = pieces.find(({ text }) => fold(text).includes(word))?.probability ?? ASSUMED_PROBABILITY.choice
  return word === 'yes' ? Math.max(0.5, probability) : Math.min(0.5, 1 - probability)
}

/** The protocol does not say whether a model sees, and some servers drop a picture silently. So it is shown two. */
async function seesPictures(model: ServerModel): Promise<boolean> {
  for (const colour of ['green', 'red']) {
    const asked = ask(model, await plainJpeg(colour), 'What colour is this picture? Answer in one word.', 8)
    const pieces = await asked.catch((error: unknown) => (error instanceof Refusal ? [] : Promise.reject(error)))
    if (!fold(textOf(pieces)).includes(colour)) return false
  }
  return true
}

function toCaptioner(model: ServerModel, onFailure: () => void): Captioner {
  async function askAll<Question, Result>(
    path: string,
    questions: Question[],
    askOne: (model: ServerModel, jpeg: Buffer, question: Question) => Promise<Result>,
  ): Promise<Result[]> {
    const jpeg = await toJpeg(path, PICTURE_SIDE, JPEG_QUALITY)
    const limit = pLimit(model.slots)
    return limit
      .map(questions, (question) => askOne(model, jpeg, question))
      .catch((error: unknown) => {
        limit.clearQueue()
        onFailure()
        throw error
      })
  }
  return {
    id: model.name,
    answer: (path, questions) => askAll(path, questions, answer),
    confirm: (path, questions) => askAll(path, questions, confirm),
  }
}

/** After a failure, a server is left alone for this long. */
const REST_MS = 5 * 60_000
const found = new WeakMap<
  LanguageModels,
  { settings: string; captioner: Promise<Captioner | undefined>; expiry: number }
>()

/** Undefined if no server is set, if its model does not see, and while it fails or Stay offline bars it. SmolVLM then looks. */
export function findServerCaptioner(languageModels: LanguageModels): Promise<Captioner | undefined> {
  const settings = languageModels.serverFingerprint
  const last = found.get(languageModels)
  if (last?.settings === settings && last.expiry > Date.now()) return last.captioner
  const rest = () =>
    void found.set(languageModels, { settings, captioner: Promise.resolve(undefined), expiry: Date.now() + REST_MS })
  const captioner = languageModels
    .openServer(NEVER)
    .then(async (model) => (model && (await seesPictures(model)) ? toCaptioner(model, rest) : undefined))
    .catch((error: unknown) => (error instanceof Problem ? rest() : Promise.reject(error)))
  found.set(languageModels, { settings, captioner, expiry: Infinity })
  return captioner
}

export async function checkServer(languageModels: LanguageModels): Promise<ServerCheck> {
  const model = await languageModels.openServer(NEVER)
  if (!model) throw new Problem('No language server is set. Give its address first.')
  await Array.fromAsync(model.reply({ messages: [{ role: 'user', text: 'Say hello.' }], maxTokens: 4 }, NEVER))
  found.delete(languageModels)
  return { model: model.name, seesPictures: (await findServerCaptioner(languageModels)) !== undefined }
}
