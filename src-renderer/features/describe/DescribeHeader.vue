<script setup lang="ts">
import { History, Languages, RefreshCw, SearchCheck, Sparkles, Square, X } from '@lucide/vue'
import { computed } from 'vue'
import type { DescribeResult } from '#shared/api/describe.ts'
import { overallTextStatus, REVIEW_QUEUE_NAMES, WORK_STATES } from '#shared/api/review.ts'
import { type Translation, translationState } from '#shared/api/translate.ts'
import { asDraftedLanguage, isTranslation, languageName } from '#shared/languages.ts'
import WorkStepper from '../../components/WorkStepper.vue'
import { useAppStore } from '../../stores/app.ts'
import { useJobStore } from '../../stores/jobs.ts'
import { useSelectionStore } from '../collection/selection-store.ts'
import TextsMenu from './TextsMenu.vue'
import { useReviewStore } from './store.ts'

const { browsedWorks, workTexts, translation } = defineProps<{
  position: number
  total: number
  /** Ids of the works being browsed: the collection's current list, or all works. */
  browsedWorks: string[]
  workTexts: DescribeResult | undefined
  /** The texts in view, if they are not the English ones. */
  translation: Translation | undefined
  isComposing: boolean
}>()
defineEmits<{
  step: [offset: 1 | -1]
  check: []
  history: []
  redraft: []
  compose: []
  stop: []
  translate: []
  approve: []
}>()

const app = useAppStore()
const review = useReviewStore()
const selection = useSelectionStore()

const isTranslating = computed(() => useJobStore().isRunning('translate-one'))

const status = computed(() => {
  if (!isTranslation(review.language)) return workTexts && overallTextStatus(workTexts)
  const state = translation && translationState(translation)
  return state && { state, text: `${languageName(review.language)}: ${WORK_STATES[state].toLowerCase()}` }
})
const canEdit = computed(() => app.isWritable && workTexts !== undefined)
/**
 * The works to draft or publish. While the collection's list is browsed, they are those that a bulk action there would
 * apply to, or the current work if there are none. Otherwise they are all works.
 */
const targetWorks = computed(() => {
  if (browsedWorks !== app.listedWorks) return browsedWorks
  return selection.bulkTargets.length || !app.currentWork ? selection.bulkTargets : [app.currentWork]
})
</script>

<template>
  <header>
    <WorkStepper :position="position" :total="total" @step="$emit('step', $event)" />
    <button v-if="review.queue" class="button" title="Leave the queue" @click="review.queue = undefined">
      {{ REVIEW_QUEUE_NAMES[review.queue.kind] }} <X :size="14" />
    </button>
    <span v-if="status" class="badge clip" :class="status.state">{{ status.text }}</span>
    <span class="spacer" />
    <TextsMenu :works="targetWorks" />
    <button
      v-if="!isTranslation(review.language)"
      class="button"
      title="Or press C"
      :disabled="!workTexts"
      @click="$emit('check')"
    >
      <SearchCheck :size="14" /> Check my text
    </button>
    <button class="button" :disabled="!workTexts" @click="$emit('history')"><History :size="14" /> History</button>
    <template v-if="!isTranslation(review.language)">
      <button class="button" :disabled="!canEdit" @click="$emit('redraft')"><RefreshCw :size="14" /> Redraft</button>
      <button v-if="isComposing" class="button" @click="$emit('stop')"><Square :size="14" /> Stop composing</button>
      <button
        v-else
        class="button"
        title="Have the language model retell the drafts"
        :disabled="!canEdit"
        @click="$emit('compose')"
      >
        <Sparkles :size="14" /> Compose
      </button>
    </template>
    <button
      v-else-if="asDraftedLanguage(review.language)"
      class="button"
      title="Have the language model draft the texts that are not translated yet"
      :disabled="!canEdit || isTranslating"
      @click="$emit('translate')"
    >
      <Languages :size="14" /> {{ isTranslating ? 'Translating…' : 'Translate all' }}
    </button>
    <button class="button primary" title="Or press A" :disabled="!canEdit" @click="$emit('approve')">
      {{ review.queue ? 'Approve, then next' : 'Approve all' }}
    </button>
  </header>
</template>

<style scoped>
.draft {
  color: var(--warning);
}
.edited,
.partly {
  color: var(--info);
}
.approved {
  color: var(--success);
}
.badge {
  flex: 0 1 auto;
}
</style>
