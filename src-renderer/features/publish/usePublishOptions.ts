import { computed, onMounted, reactive, watch } from 'vue'
import {
  type LabelLayout,
  needsAddress,
  type PAPERS,
  type PublicationFormat,
  type ReturnColumns,
} from '#shared/api/publish.ts'
import { type Part, PARTS } from '#shared/description.ts'
import { ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { ask } from '../../engine.ts'
import { useReviewStore } from '../describe/store.ts'
import { useSetStore } from '../sets/store.ts'

export type PublishOptions = ReturnType<typeof usePublishOptions>['options']

/** An editor is given each sentence once: the topics and the web description repeat the label's. */
const PARTS_FOR_EDITORS: Part[] = ['label', 'alt', 'long']

/** What the Publish dialog's controls hold, and the request that they make. */
export function usePublishOptions(getWorks: () => string[]) {
  const review = useReviewStore()
  const sets = useSetStore()
  const options = reactive({
    format: 'docx' as PublicationFormat,
    parts: [] as Part[],
    /** The languages that are left out. Wall labels have their own choice. */
    omittedLanguages: [] as string[],
    /** For Word: languages that nothing is written in yet, for a translator to fill. */
    addedLanguages: [] as string[],
    labelLanguages: [ORIGINAL_LANGUAGE, ''],
    layout: 'medium' as LabelLayout,
    paper: (/-(?:US|CA)$/.test(navigator.language) ? 'letter' : 'a4') as keyof typeof PAPERS,
    unapproved: false,
    ownColumns: false,
    again: false,
    baseUrl: '',
    returnHeaders: {} as ReturnColumns,
  })
  // A Word file is how drafts get edited. Nothing else holds an unapproved text unless the user says so.
  watch(
    () => options.format === 'docx',
    (isWord) => Object.assign(options, { unapproved: isWord, parts: [...(isWord ? PARTS_FOR_EDITORS : PARTS)] }),
    { immediate: true },
  )
  onMounted(async () => {
    options.returnHeaders = await ask('publish.returnColumns')
  })

  const languages = computed(() => [
    ORIGINAL_LANGUAGE,
    ...(review.languages ?? []),
    ...(options.format === 'docx' ? options.addedLanguages : []),
  ])

  function chooseLanguages(): string[] | undefined {
    const { format, labelLanguages, omittedLanguages } = options
    if (format === 'wall-labels') return labelLanguages.filter(Boolean)
    const isDefault = format === 'return' || format === 'paper' || (format !== 'docx' && !omittedLanguages.length)
    return isDefault ? undefined : languages.value.filter((language) => !omittedLanguages.includes(language))
  }

  const scope = computed(() => {
    const { format, layout, paper, again } = options
    const choosesParts = format !== 'return' && format !== 'wall-labels'
    return {
      format,
      works: getWorks(),
      title: sets.openName,
      parts: PARTS.filter((part) => !choosesParts || options.parts.includes(part)),
      languages: chooseLanguages(),
      unapproved: options.unapproved && format !== 'return',
      ownColumns: options.ownColumns && (format === 'csv' || format === 'xlsx'),
      returnColumns: Object.fromEntries(Object.entries(options.returnHeaders).filter(([, header]) => header?.trim())),
      again,
      layout,
      paper,
    }
  })
  const hasTexts = computed(() => scope.value.parts.length > 0 && scope.value.languages?.length !== 0)
  const base = computed(() => (needsAddress(options.format) ? options.baseUrl.trim() : undefined))
  return { options, languages, scope, hasTexts, base }
}
