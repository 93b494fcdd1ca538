import { computed, type Ref, shallowRef, watch } from 'vue'
import type { DescribeResult, TextEdit } from '#shared/api/describe.ts'
import type { CheckedSentence } from '#shared/api/review.ts'
import { byPart, type Part, PARTS, plainText } from '#shared/description.ts'
import { groupBy } from '#shared/lists.ts'
import { normaliseSpace } from '#shared/text.ts'
import { ask } from '../../../engine.ts'
import { useAppStore } from '../../../stores/app.ts'
import { usePromptStore } from '../../../stores/prompts.ts'
import { gravestFirst } from './verdicts.ts'

/** A sentence, with all the texts that have it. Its range is empty once it has been reworded. */
export type ListedSentence = CheckedSentence & { parts: Part[] }

/** "Check my text". It is slow, so it runs only on request, and never in the queue that saves what is typed. */
export function useSupportCheck(workTexts: Ref<DescribeResult | undefined>, typedTexts: Ref<TextEdit['texts']>) {
  const app = useAppStore()
  const currentTexts = computed(() =>
    byPart((part) => typedTexts.value[part] ?? plainText(workTexts.value?.description[part] ?? [])),
  )
  /** The texts as they were sent. `sentences` is missing until the answer comes. */
  const latest = shallowRef<{ texts: Record<Part, string>; sentences?: CheckedSentence[] }>()
  const closeSupport = () => (latest.value = undefined)
  watch(() => app.currentWork, closeSupport)

  async function checkSupport(): Promise<void> {
    const work = workTexts.value?.work
    if (!work || !(await usePromptStore().ensureModels(['entailment']))) return
    if (work !== workTexts.value?.work || supportCheck.value?.isChecking) return
    const request = { texts: currentTexts.value }
    latest.value = request
    try {
      const sentences = await ask('review.support', { work, typed: typedTexts.value })
      if (latest.value === request) latest.value = { ...request, sentences }
    } finally {
      if (latest.value === request) closeSupport()
    }
  }

  /** A label repeats the topics' sentences, so each is listed once, with its gravest verdict. */
  function listSentences(checked: CheckedSentence[]): ListedSentence[] {
    return Array.from(groupBy(gravestFirst(checked), ({ text }) => text).values(), (copies) => {
      const [first] = copies
      const start = currentTexts.value[first.part].indexOf(first.text)
      const range = start < 0 ? { start: 0, end: 0 } : { start, end: start + first.text.length }
      return { ...first, ...range, parts: PARTS.filter((part) => copies.some((copy) => copy.part === part)) }
    })
  }

  const supportCheck = computed(() => {
    if (!latest.value) return undefined
    const { texts, sentences } = latest.value
    return {
      isChecking: !sentences,
      isOutdated: PARTS.some((part) => normaliseSpace(texts[part]) !== normaliseSpace(currentTexts.value[part])),
      sentences: listSentences(sentences ?? []),
    }
  })
  return { supportCheck, checkSupport, closeSupport }
}
