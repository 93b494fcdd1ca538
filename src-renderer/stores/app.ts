import { defineStore } from 'pinia'
import { computed, ref, shallowRef } from 'vue'
import type { DeviceChoice, ModelRole } from '#shared/api/models.ts'
import type { ProjectInfo } from '#shared/api/project.ts'
import type { UserSettings } from '#shared/api/settings.ts'
import type { TypedTranslation } from '#shared/api/translate.ts'
import type { Screen } from '#shared/bridge.ts'
import { Problem } from '#shared/problem.ts'
import { ask, onEvent } from '../engine.ts'

type Preferences = Partial<Omit<UserSettings, 'recent' | 'server' | ModelRole>>

/** State that every screen shares: the project, the settings, and the current screen and work. */
export const useAppStore = defineStore('app', () => {
  const project = shallowRef<ProjectInfo | null>(null)
  const settings = shallowRef<UserSettings>()
  const device = shallowRef<DeviceChoice>()
  const chosenScreen = ref<Screen>('collection')
  /** A project opened from an annotator's pack is locked to Annotate: other screens would reveal predicted labels. */
  const screen = computed({
    get: (): Screen => (project.value?.packFor ? 'annotate' : chosenScreen.value),
    set: (value) => (chosenScreen.value = value),
  })
  /** The id of the work that Describe and Annotate show, and that has the focus in Collection. */
  const currentWork = ref<string>()
  /** Ids of the works that the collection shows, which the other screens step through. */
  const listedWorks = shallowRef<string[]>([])
  const openArticleTitle = ref<string>()
  /** Incremented when stored data has changed, which makes every `useQuery` run again. */
  const dataVersion = ref(0)
  /**
   * Typed text that is not saved yet, by project, language and work. It is held here to survive a change of screen or a failed
   * save.
   */
  const unsavedTexts = ref(new Map<string, TypedTranslation>())
  const pendingSaves = ref(0)
  /** How the last save failed: `refused` as invalid, or `lost` to a storage error or a crash. */
  const saveFailure = ref<'lost' | 'refused'>()
  const saveState = computed(() => {
    const hasTypedText = unsavedTexts.value.size > 0
    // A refused change leaves nothing unsaved, unless it was typed text.
    if (saveFailure.value === 'lost' || (saveFailure.value && hasTypedText)) return 'unsaved'
    return pendingSaves.value || hasTypedText ? 'saving' : 'saved'
  })
  /** The name that edits and labels are saved under. Empty until the user has given one. */
  const person = computed(() => settings.value?.person ?? '')
  /** `readOnly` holds the reason why a project cannot be changed, or null if it can. */
  const isWritable = computed(() => project.value?.readOnly === null)

  /** For components that are shown only while a project is open. */
  function requireProject(): ProjectInfo {
    if (!project.value) throw new Error('No project is open.')
    return project.value
  }

  async function refresh(): Promise<void> {
    const [latestSettings, latestProject] = await Promise.all([ask('settings.read'), ask('project.current')])
    settings.value = latestSettings
    project.value = latestProject
    dataVersion.value++
  }

  async function changeSettings(changes: Preferences): Promise<void> {
    settings.value = await ask('settings.change', changes)
  }

  /** Tracks a write for the status bar, so that "Saved" shows only once the engine has committed it. */
  async function trackSave<Result>(change: Promise<Result>): Promise<Result> {
    pendingSaves.value++
    try {
      const result = await change
      saveFailure.value = undefined
      return result
    } catch (error) {
      const isRefusal = error instanceof Problem && error.code !== 'storage' && error.code !== 'damaged'
      saveFailure.value = isRefusal ? 'refused' : 'lost'
      throw error
    } finally {
      pendingSaves.value--
    }
  }

  function openInDescribe(id: string): void {
    currentWork.value = id
    screen.value = 'describe'
  }

  onEvent((event) => {
    if (event.type === 'device') device.value = event.choice
    if (event.type === 'project' && event.project?.folder !== project.value?.folder) {
      currentWork.value = undefined
      listedWorks.value = []
      screen.value = 'collection'
      project.value = event.project
    }
    if (event.type === 'project' || event.type === 'engine-crashed') void refresh()
  })

  const windowState = { screen, currentWork, listedWorks, openArticleTitle, dataVersion, unsavedTexts, saveState }
  return {
    project,
    settings,
    device,
    person,
    isWritable,
    ...windowState,
    requireProject,
    refresh,
    changeSettings,
    trackSave,
    openInDescribe,
  }
})
