// The interface to any model that answers questions about a picture, and SmolVLM behind it.
import { inBatches, itemAt } from '#shared/lists.ts'
import { openSmolVlm } from '#platform/ml/published/model-folder.ts'
import { requireModel } from '#platform/ml/published/registry.ts'
import { defaultModelSetup } from '#platform/ml/runtime/model-setup.ts'
import { squarePixels } from '#data/catalogue/pictures/imaging.ts'
import type { EngineContext } from '#data/context.ts'
import type { CaptionerAnswer, CaptionerQuestion, CaptionTasks } from './model-tasks.ts'

export interface Answer {
  /** One sentence, without the question's `opening`. One that was cut off is kept up to its last comma. */
  text: string
  /** The model's probability for each piece of the text, with the offset at which that piece ends. */
  tokens: { end: number; probability: number }[]
}

export interface Captioner {
  id: string
  answer(path: string, questions: CaptionerQuestion[]): Promise<Answer[]>
  /** The probability of "Yes" for each question. */
  confirm(path: string, questions: string[]): Promise<number[]>
}

/** So many questions and their answers fit in the generator's cache together. */
const QUESTIONS_AT_ONCE = 16

type Reply = Omit<CaptionerAnswer, 'tokens'> & { tokens: { text: string; probability: number }[] }

export function toAnswer({ text, tokens, isWhole }: Reply): Answer {
  let end = text.trimStart().length - text.length
  return {
    text: (isWhole ? text : text.slice(0, Math.max(0, text.lastIndexOf(',')))).trim(),
    tokens: tokens.map(({ text: piece, probability }) => ({ end: (end += piece.length), probability })),
  }
}

export function openCaptioner({ home, worker }: Pick<EngineContext, 'home' | 'worker'>): Captioner {
  const { id, folder } = requireModel(home, 'captioner')

  async function ask(path: string, questions: CaptionerQuestion[]): Promise<CaptionerAnswer[]> {
    const pixels = await squarePixels(path, openSmolVlm(folder).config.vision_config.image_size)
    const answers: CaptionerAnswer[] = []
    for (const batch of inBatches(questions, QUESTIONS_AT_ONCE)) {
      const answered = await worker.run<CaptionTasks, CaptionerAnswer[]>('background', (tasks, device) =>
        tasks.answer(defaultModelSetup(device, folder), pixels, batch),
      )
      answers.push(...answered)
    }
    return answers
  }

  return {
    id,
    answer: async (path, questions) => (await ask(path, questions)).map(toAnswer),
    async confirm(path, questions) {
      const answers = await ask(
        path,
        questions.map((text) => ({ text, maxTokens: 1, choices: ['Yes', 'No'] })),
      )
      return answers.map(({ tokens }) => {
        const { text, probability } = itemAt(tokens, 0)
        return text.trim() === 'Yes' ? probability : 1 - probability
      })
    },
  }
}
