import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { describeConversion, type ModelRole } from '#shared/api/models.ts'
import { isNonEmpty } from '#shared/lists.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { formatFileSize, formatList } from '#shared/text.ts'
import { ask } from '../engine.ts'
import { useAppStore } from './app.ts'
import { useJobStore } from './jobs.ts'

interface Prompt {
  title: string
  text: string
  confirmLabel: string
  /** A text field's label and initial value, if the user must type an answer. */
  field?: { label: string; value: string }
}

/** Modal prompts that an action awaits: a confirmation, the user's name, or consent to download a model. */
export const usePromptStore = defineStore('prompts', () => {
  const app = useAppStore()
  const current = shallowRef<Prompt & { answer(typed: string | null): void }>()

  /** Resolves to what was typed, or to null if the user declines. */
  function prompt(options: Prompt): Promise<string | null> {
    current.value?.answer(null)
    return new Promise((resolve) => {
      const answer = (typed: string | null) => {
        current.value = undefined
        resolve(typed)
      }
      current.value = { ...options, answer }
    })
  }

  async function confirm(options: Prompt): Promise<boolean> {
    return (await prompt(options)) !== null
  }

  async function promptForName(): Promise<string | null> {
    const text = 'Your labels and edits are saved under your name. It stays on this computer and in your projects.'
    const field = { label: 'Name', value: app.person }
    const person = await prompt({ title: 'Who is working?', text, confirmLabel: 'Continue', field })
    if (person) await app.changeSettings({ person })
    return person
  }

  /** The user's name, which is asked for if it is not known yet. Null if they decline to give it. */
  async function ensureName(): Promise<string | null> {
    return app.settings?.person || promptForName()
  }

  /** Returns whether the models are installed, after offering to download any that are missing. */
  async function ensureModels(roles: ModelRole[]): Promise<boolean> {
    const missing = (await ask('models.list')).filter(
      ({ role, active, installed }) => roles.includes(role) && active && !installed,
    )
    if (!isNonEmpty(missing)) return true
    if (app.settings?.offline) {
      const text =
        `For this, Docent needs ${formatList(missing.map(({ name }) => name))}, and Stay offline is on. ` +
        'In Library, add it from a folder or an offline file, or switch Stay offline off.'
      if (await confirm({ title: 'A model is missing', text, confirmLabel: 'Open Library' })) app.screen = 'library'
      return false
    }
    const text =
      `For this, Docent needs ${formatList(missing.map(({ name, licence }) => `${name} (${licence})`))} from huggingface.co. ` +
      `A model is downloaded once, and then works on this computer, offline. ${missing.map(describeConversion).join('')}`
    const title = missing[0].role === 'encoder' ? 'Download the picture model?' : 'Download another model?'
    const agreed = await confirm({
      title,
      text,
      confirmLabel: `Download ${formatFileSize(sum(missing.map(({ downloadBytes }) => downloadBytes)))}`,
    })
    const names = missing.map(({ name }) => name)
    return agreed && (await useJobStore().waitFor(ask('models.download', { names }))) !== null
  }

  return { current, prompt, confirm, promptForName, ensureName, ensureModels }
})
