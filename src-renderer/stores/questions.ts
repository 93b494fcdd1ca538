import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { fileSize } from '#shared/text.ts'
import { ask } from '../engine.ts'
import { useApp } from './app.ts'
import { useJobs } from './jobs.ts'

interface Question {
  title: string
  text: string
  confirm: string
  /** The label of a text field, if the answer is typed. */
  field?: { label: string; value: string }
}

/** Things that the window must ask before it goes on. */
export const useQuestions = defineStore('questions', () => {
  const app = useApp()
  const current = shallowRef<Question & { answer(typed: string | null): void }>()

  /** Resolves to what was typed, or to null if the user declines. */
  function pose(question: Question): Promise<string | null> {
    current.value?.answer(null)
    return new Promise((resolve) => {
      const answer = (typed: string | null) => {
        current.value = undefined
        resolve(typed)
      }
      current.value = { ...question, answer }
    })
  }

  async function askName(): Promise<string | null> {
    const text = 'Your labels and edits are saved under your name. It stays on this computer and in your projects.'
    const field = { label: 'Name', value: app.settings?.person ?? '' }
    const person = await pose({ title: 'Who is working?', text, confirm: 'Continue', field })
    if (person) await app.prefer({ person })
    return person
  }

  async function needName(): Promise<string | null> {
    return app.settings?.person || askName()
  }

  /** Sees that the model is there. A download starts only after its size has been shown. */
  async function needModel(): Promise<boolean> {
    const model = (await ask('models.list')).find(({ active, installed }) => active && !installed)
    if (!model) return true
    const text =
      `To see pictures, Docent needs ${model.name} from huggingface.co (${model.licence}). ` +
      'It is downloaded once, and then works offline. Your pictures never leave this computer.'
    const agreed = await pose({
      title: 'Download the picture model?',
      text,
      confirm: `Download ${fileSize(model.bytes)}`,
    })
    return agreed !== null && (await useJobs().finish(ask('models.download', { names: [model.name] }))) !== null
  }

  return { current, pose, askName, needName, needModel }
})
