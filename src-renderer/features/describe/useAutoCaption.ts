import { watchDebounced } from '@vueuse/core'
import { computed, reactive, type Ref, ref, watch } from 'vue'
import type { DescribeResult } from '#shared/api/describe.ts'
import type { ModelRole } from '#shared/api/models.ts'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { usePromptStore } from '../../stores/prompts.ts'

/** Captioning starts only after this long on one work, so that stepping through works stays fast. */
const CAPTION_DELAY_MS = 600
/** The named-entity model ('tagger') and the sentence encoder ('reader') are offered in the same download. */
const ALSO_OFFERED: ModelRole[] = ['tagger', 'reader']

/** The subject and its figures decide what a look searches for. */
const subjectKey = ({ subject }: DescribeResult) => JSON.stringify([subject?.name, subject?.figures])

/** Captions the current work's picture automatically, one picture at a time, if the models are installed. */
export function useAutoCaption(workTexts: Ref<DescribeResult | undefined>, reload: () => Promise<void>) {
  const app = useAppStore()
  const { data: hasModels } = useQuery(async () => {
    const [models, roles] = await Promise.all([ask('models.list'), ask('describe.lookModels')])
    return models.every(({ role, active, installed }) => installed || !active || !roles.includes(role))
  })
  const captioningWork = ref<string>()
  /** By work, the subject that it was last tried with, so that an unreadable picture is not retried in a loop. */
  const triedSubjects = reactive(new Map<string, string>())
  watch(workTexts, (texts) => texts?.awaitsCaption === false && triedSubjects.delete(texts.work))

  async function caption(): Promise<void> {
    if (!workTexts.value || captioningWork.value) return
    const { work } = workTexts.value
    triedSubjects.set(work, subjectKey(workTexts.value))
    captioningWork.value = work
    try {
      await ask('describe.caption', { work })
      await reload()
    } finally {
      captioningWork.value = undefined
    }
  }

  /** The id of the current work, if it is due a look. */
  const dueWork = computed(() => {
    const texts = workTexts.value
    const isDue = texts?.awaitsCaption && hasModels.value && triedSubjects.get(texts.work) !== subjectKey(texts)
    return isDue ? texts.work : undefined
  })
  watchDebounced([dueWork, captioningWork], () => dueWork.value && caption(), { debounce: CAPTION_DELAY_MS })

  /** A look that the user asked for. It offers the download first if need be, and retries one that failed. */
  async function look(): Promise<void> {
    const offer = async () => usePromptStore().ensureModels([...(await ask('describe.lookModels')), ...ALSO_OFFERED])
    if (hasModels.value || (await offer())) await caption()
  }

  return {
    isCaptioning: computed(
      () => !!dueWork.value || (!!captioningWork.value && captioningWork.value === app.currentWork),
    ),
    lacksModels: computed(() => !!workTexts.value?.awaitsCaption && hasModels.value === false),
    look,
  }
}
