import { refDebounced } from '@vueuse/core'
import { computed, type Ref, shallowRef, watch } from 'vue'
import type { DescribeResult } from '#shared/api/describe.ts'
import type { Translation, TranslationFinding } from '#shared/api/translate.ts'
import { plainText, type TextPart } from '#shared/description.ts'
import { isTranslation } from '#shared/languages.ts'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { usePromptStore } from '../../stores/prompts.ts'
import { useReviewStore } from '../describe/store.ts'
import { useAutosave } from '../describe/useAutosave.ts'
import type { Editing } from '../describe/useDescription.ts'
import { startTranslating } from './start-translating.ts'

const CHECK_DELAY_MS = 300

type TranslationRef = Pick<Translation, 'work' | 'language'>
export type Translating = Omit<ReturnType<typeof useTranslation>, 'translation' | 'typedTexts' | 'findings'>

/** Loads, checks and edits the current work's texts in the chosen language. It reloads whenever the `english` texts do. */
export function useTranslation(english: Ref<DescribeResult | undefined>, enqueue: Editing['enqueue']) {
  const app = useAppStore()
  const review = useReviewStore()
  const current = computed((): TranslationRef | undefined =>
    app.currentWork && isTranslation(review.language)
      ? { work: app.currentWork, language: review.language }
      : undefined,
  )
  const isCurrent = (ref: TranslationRef | undefined) =>
    ref?.work === current.value?.work && ref?.language === current.value?.language
  const loaded = shallowRef<Translation>()
  const translation = computed(() => (isCurrent(loaded.value) ? loaded.value : undefined))

  function apply(saved: Translation): void {
    if (isCurrent(saved)) loaded.value = saved
  }
  const { typedTexts, setTypedText, saveAll } = useAutosave({
    scope: 'translation',
    currentItem: () => JSON.stringify(current.value),
    enqueue,
    send: (item, texts) => ask('translations.edit', { ...(JSON.parse(item) as TranslationRef), texts, by: app.person }),
    onSaved: apply,
  })
  watch([english, () => review.language], () =>
    enqueue(async () => {
      if (current.value && english.value) apply(await ask('translations.read', current.value))
    }),
  )

  const shownText = (part: TextPart) =>
    typedTexts.value[part] ?? plainText(translation.value?.texts[part].sentences ?? [])
  const request = refDebounced(
    computed(() => translation.value && { translation: translation.value, typed: { ...typedTexts.value } }),
    CHECK_DELAY_MS,
  )
  const { data: checked } = useQuery(async () => {
    if (!request.value) return undefined
    const {
      translation: { work, language, texts },
      typed,
    } = request.value
    const findings = await ask('translations.check', { work, language, typed })
    return { work, language, findings, textOf: (part: TextPart) => typed[part] ?? plainText(texts[part].sentences) }
  })
  /** If typing has moved a finding's words, its range is emptied until the next check. */
  const findings = computed((): TranslationFinding[] => {
    const result = checked.value
    if (!result || !isCurrent(result)) return []
    const hasMoved = ({ part, end }: TranslationFinding) =>
      result.textOf(part).slice(0, end) !== shownText(part).slice(0, end)
    return result.findings.map((finding) =>
      hasMoved(finding) ? { ...finding, start: 0, end: 0, suggestions: [] } : finding,
    )
  })

  /** Saves any typed text, then applies a change. Returns false if the user declines to give a name. */
  async function applyChange(change: (ref: TranslationRef, by: string) => Promise<Translation>): Promise<boolean> {
    const ref = translation.value && current.value
    const by = ref && (await usePromptStore().ensureName())
    if (!ref || !by) return false
    saveAll()
    await enqueue(async () => apply(await app.trackSave(change(ref, by))))
    return true
  }

  /** Sends the texts as they are on the screen, so that nobody approves what they have not seen. */
  function approve(parts: readonly TextPart[]): Promise<boolean> {
    const seen = Object.fromEntries(parts.map((part) => [part, shownText(part)]))
    const seenOriginals = Object.fromEntries(parts.map((part) => [part, translation.value?.texts[part].original ?? '']))
    return applyChange((ref, by) => ask('translations.approve', { ...ref, by, seen, seenOriginals }))
  }

  function replaceFlaggedWords({ part, start, end }: TranslationFinding, replacement: string): Promise<boolean> {
    const text = shownText(part).slice(0, start) + replacement + shownText(part).slice(end)
    return applyChange((ref, by) => ask('translations.edit', { ...ref, by, texts: { [part]: text } }))
  }

  const discard = (part: TextPart) => applyChange((ref) => ask('translations.discard', { ...ref, parts: [part] }))

  async function translate(parts: readonly TextPart[], { replacesOutdated = false } = {}): Promise<void> {
    const { work, language } = current.value ?? {}
    saveAll()
    if (work && language) await startTranslating({ works: [work], language, parts: [...parts], replacesOutdated })
  }

  return {
    translation,
    typedTexts,
    findings,
    setTypedText,
    save: saveAll,
    approve,
    replaceFlaggedWords,
    discard,
    translate,
  }
}
