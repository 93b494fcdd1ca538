import { computed, ref, shallowRef, watch } from 'vue'
import type { NamedThings, OutlinedThing, ThingPicture } from '#shared/api/things.ts'
import type { Box } from '#shared/outline.ts'
import { ask } from '../../engine.ts'
import { useJobStore } from '../../stores/jobs.ts'

/** The things in a picture: what is in the box or the whole, and the outlines. With no picture, nothing is asked. */
export function useThings(picture: () => ThingPicture | undefined, box: () => Box | undefined) {
  const jobs = useJobStore()
  const question = ref('')
  /** Undefined while it is being named, and null if that failed. */
  const named = shallowRef<NamedThings | null>()
  const outlined = shallowRef<OutlinedThing[]>([])
  const preparation = computed(() => jobs.unfinished.find(({ kind }) => kind === 'things'))
  const pictureKey = computed(() => JSON.stringify(picture()))
  const queryKey = computed(() => JSON.stringify([picture(), box(), question.value]))
  const prepare = () => ask('things.prepare')

  async function name(): Promise<void> {
    const asked = picture()
    const key = queryKey.value
    let answer: NamedThings | null = null
    try {
      if (asked) answer = await ask('things.name', { picture: asked, box: box(), question: question.value })
    } finally {
      if (key === queryKey.value) named.value = answer
    }
    // A person who stops it is not overruled by their next picture.
    if (answer && !answer.isPrepared && !preparation.value && !jobs.wasStopped('things')) await prepare()
  }

  async function outline(): Promise<void> {
    const asked = picture()
    const key = pictureKey.value
    const hasDetector = (await ask('models.list')).some(
      ({ role, active, installed }) => role === 'detector' && active && installed,
    )
    const found = asked && hasDetector ? await ask('things.outline', { picture: asked }) : []
    if (key === pictureKey.value) outlined.value = found
  }

  const refresh = () => name().then(outline)

  watch(
    [pictureKey, queryKey],
    ([key], [earlierKey]) => {
      named.value = undefined
      if (key === earlierKey) return name()
      outlined.value = []
      return refresh()
    },
    { immediate: true },
  )
  watch(preparation, (job, earlier) => (earlier && !job ? refresh() : undefined))

  return { question, named, outlined, preparation, prepare, refresh }
}

export type Things = ReturnType<typeof useThings>
