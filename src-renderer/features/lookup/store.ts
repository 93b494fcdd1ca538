import { defineStore } from 'pinia'
import { computed, reactive, ref, shallowRef, watch } from 'vue'
import { type Identification, MAX_PASTE_BYTES, type WorkMatch } from '#shared/api/lookup.ts'
import type { RecognitionMethod } from '#shared/api/recognition.ts'
import { type Box, boxToOutline, centreOf, containsPoint } from '#shared/outline.ts'
import { Problem } from '#shared/problem.ts'
import { formatFileSize } from '#shared/text.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { useJobStore } from '../../stores/jobs.ts'
import { usePromptStore } from '../../stores/prompts.ts'

export interface PictureLookup {
  path: string
  preview: string
  /** The region that the user drew, if any. */
  box?: Box | undefined
  /** The works that were found in the whole picture, before any box was drawn. */
  wholeMatches?: WorkMatch[] | undefined
  /** Whether it has been identified once, so that the picture model is known to run. */
  isReady?: boolean
  /** Undefined while the model is running, and null if it could not be run. */
  identification?: Identification | null | undefined
}

function readAsBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    // Strip the `data:…;base64,` prefix.
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ''))
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(file)
  })
}

/** The current query of the Look up screen: a name or a picture. */
export const useLookupStore = defineStore('lookup', () => {
  const app = useAppStore()
  const jobs = useJobStore()
  const name = ref('')
  const picture = shallowRef<PictureLookup>()
  /** The id of the match that the user selected. */
  const selectedMatchId = ref<string>()
  const isAddingWork = ref(false)
  /** Whether the picture is being identified again, now that more names are ready. */
  const isRefreshing = ref(false)
  const isEmbeddingNames = computed(() => jobs.isRunning('names') || isRefreshing.value)
  /** The options under Advanced: the recognition method, and whether beam search may generate a code of no entity. */
  const advancedOptions = reactive<{ method: RecognitionMethod | undefined; isUnconstrained: boolean }>({
    method: undefined,
    isUnconstrained: false,
  })
  /** The project's work that was found in the picture: the selected one, or else the first. */
  const matchedWork = computed(() => {
    const works = picture.value?.identification?.works
    return works?.find(({ id }) => id === selectedMatchId.value) ?? works?.[0]
  })

  /** The work that a thing in the box belongs to. A box round a detail matches no work by itself. */
  const workWithThing = computed(() => {
    const { box, wholeMatches = [] } = picture.value ?? {}
    const holdsBox = ({ outline }: WorkMatch) => box && containsPoint(outline, centreOf(boxToOutline(box)))
    return matchedWork.value ?? wholeMatches.find(holdsBox)
  })

  async function runLookup(request: PictureLookup): Promise<void> {
    picture.value = request
    let identification: Identification | null = null
    try {
      const isReady = (await usePromptStore().ensureModels(['encoder'])) && (await jobs.waitFor(ask('lookup.warmUp')))
      if (isReady)
        identification = await ask('lookup.picture', { path: request.path, box: request.box, ...advancedOptions })
    } finally {
      const wholeMatches = request.box ? request.wholeMatches : identification?.works
      if (picture.value === request)
        picture.value = { ...request, identification, wholeMatches, isReady: identification !== null }
    }
    // A person who stops it is not overruled by their next picture.
    if (identification?.recogniser.unprepared && !isEmbeddingNames.value && !jobs.wasStopped('names'))
      await embedAllNames()
  }

  async function identify(path: string): Promise<void> {
    app.screen = 'lookup'
    const preview = await ask('lookup.preview', { path })

    name.value = ''
    selectedMatchId.value = undefined
    await runLookup({ path, preview })
  }

  async function paste(file: File): Promise<void> {
    if (file.size > MAX_PASTE_BYTES)
      throw new Problem(
        `The pasted picture is over ${formatFileSize(MAX_PASTE_BYTES)}. Save it, and drop the file here.`,
      )
    await identify(await ask('lookup.paste', { base64: await readAsBase64(file) }))
  }

  /** Identifies the same picture again. The old result stays on screen until the new one arrives. */
  const retry = async () =>
    picture.value && runLookup({ ...picture.value, identification: picture.value.identification ?? undefined })
  const identifyRegion = async (box: Box | undefined) =>
    picture.value && runLookup({ ...picture.value, box, identification: undefined })

  let lastLibraryState: string | undefined

  /** Identifies the picture again if the library has changed since the last call, and says whether it has. */
  async function retryIfLibraryChanged(state: string): Promise<boolean> {
    const hasChanged = lastLibraryState !== undefined && lastLibraryState !== state
    lastLibraryState = state
    if (hasChanged && picture.value?.identification) await retry()
    return hasChanged
  }

  const embedAllNames = () => ask('lookup.embedNames', {})

  // The job may have been resumed from an earlier day, so its end is watched for, whoever started it.
  watch(
    () => jobs.isRunning('names'),
    async (isRunning) => {
      const isOutdated = !isRunning && !jobs.wasStopped('names') && picture.value?.identification?.recogniser.unprepared
      if (!isOutdated) return
      isRefreshing.value = true
      await retry().finally(() => (isRefreshing.value = false))
    },
  )

  watch(name, (text) => {
    if (text) picture.value = undefined
  })
  watch(advancedOptions, retry)
  // Matches and trained methods belong to one project, so reset both when it changes.
  watch(
    () => app.project?.folder,
    () => {
      picture.value = undefined
      Object.assign(advancedOptions, { method: undefined, isUnconstrained: false })
    },
  )
  return {
    name,
    picture,
    selectedMatchId,
    matchedWork,
    workWithThing,
    isAddingWork,
    isEmbeddingNames,
    advancedOptions,
    identify,
    paste,
    retry,
    retryIfLibraryChanged,
    identifyRegion,
    embedAllNames,
  }
})
