import { promiseTimeout } from '@vueuse/core'
import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { describeConversion, type ModelInfo, type ModelRole } from '#shared/api/models.ts'
import { downloadSize, offerStarterModels } from '#shared/starter-models.ts'
import { formatList } from '#shared/text.ts'
import { ask } from '../engine.ts'
import { useAppStore } from './app.ts'

const DOWNLOAD_POLL_MS = 500

interface Prompt {
  title: string
  text: string
  /** Shown as a list, under the text. */
  lines?: string[]
  confirmLabel: string
  /** A second way to agree. The prompt then resolves to this label. */
  alternativeLabel?: string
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

  async function explainOffline(missing: ModelInfo[]): Promise<void> {
    const text =
      `For this, Docent needs ${formatList(missing.map(({ name }) => name))}, and Stay offline is on. ` +
      'In Library, add it from a folder or an offline file, or switch Stay offline off.'
    if (await confirm({ title: 'A model is missing', text, confirmLabel: 'Open Library' })) app.screen = 'library'
  }

  /** The models that the user agrees to download. The first time, all that most users need are offered. */
  async function chooseDownloads(models: ModelInfo[], needed: ModelInfo[]): Promise<ModelInfo[]> {
    const starters = offerStarterModels(models, needed)
    if (starters) {
      const licences = formatList([...new Set(starters.models.map(({ licence }) => licence))])
      const answer = await prompt({
        title: 'Download the models?',
        text: `They come from huggingface.co, under ${licences}, and then work on this computer, offline. You can go on working while they arrive. They add:`,
        lines: starters.lines,
        confirmLabel: `Download all, ${downloadSize(starters.models)}`,
        alternativeLabel: `Only what this needs, ${downloadSize(needed)}`,
      })
      return answer === null ? [] : answer ? needed : starters.models
    }
    const text =
      `For this, Docent needs ${formatList(needed.map(({ name, licence }) => `${name} (${licence})`))} from huggingface.co. ` +
      `A model is downloaded once, and then works on this computer, offline. ${needed.map(describeConversion).join('')}`
    const title = needed[0]?.role === 'encoder' ? 'Download the picture model?' : 'Download another model?'
    return (await confirm({ title, text, confirmLabel: `Download ${downloadSize(needed)}` })) ? needed : []
  }

  /** Returns whether the models are installed, after offering to download any that are missing, and waiting for them. */
  async function ensureModels(roles: ModelRole[]): Promise<boolean> {
    const missingAmong = (models: ModelInfo[]) =>
      models.filter(({ role, active, installed }) => roles.includes(role) && active && !installed)
    const models = await ask('models.list')
    const unrequested = missingAmong(models).filter(({ isComing }) => !isComing)
    if (unrequested.length) {
      if (app.settings?.offline) return explainOffline(unrequested).then(() => false)
      const chosen = await chooseDownloads(models, unrequested)
      if (!chosen.length) return false
      await ask('models.download', { names: chosen.map(({ name }) => name) })
    }
    // The job may go on to other models, so it is not waited for.
    for (;;) {
      const missing = missingAmong(await ask('models.list'))
      if (!missing.length || !missing.every(({ isComing }) => isComing)) return !missing.length
      await promiseTimeout(DOWNLOAD_POLL_MS)
    }
  }

  return { current, prompt, confirm, promptForName, ensureName, ensureModels }
})
