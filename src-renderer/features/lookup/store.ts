import { defineStore } from 'pinia'
import { ref, shallowRef, watch } from 'vue'
import type { Identification } from '#shared/api/lookup.ts'
import { ask } from '../../engine.ts'
import { useApp } from '../../stores/app.ts'
import { useJobs } from '../../stores/jobs.ts'
import { useQuestions } from '../../stores/questions.ts'

interface Asked {
  path: string
  preview: string
  /** Undefined while the model is at work, and null if it could not be run. */
  found?: Identification | null
}

/** The last question put to Look up: a name or a picture. */
export const useLookup = defineStore('lookup', () => {
  const app = useApp()
  const name = ref('')
  const picture = shallowRef<Asked>()

  async function identify(path: string): Promise<void> {
    app.screen = 'lookup'
    const asked = { path, preview: await ask('lookup.preview', { path }) }
    name.value = ''
    picture.value = asked
    let found: Identification | null = null
    try {
      const isReady = (await useQuestions().needModel()) && (await useJobs().finish(ask('lookup.prepare')))
      if (isReady) found = await ask('lookup.picture', { path })
    } finally {
      if (picture.value === asked) picture.value = { ...asked, found }
    }
  }

  watch(name, (text) => text && (picture.value = undefined))
  // A match is a work of one project.
  watch(
    () => app.project?.folder,
    () => (picture.value = undefined),
  )
  return { name, picture, identify }
})
