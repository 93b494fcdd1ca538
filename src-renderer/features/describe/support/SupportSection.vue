<script setup lang="ts">
import { X } from '@lucide/vue'
import { useTemplateRef, watchPostEffect } from 'vue'
import { PART_NAMES } from '#shared/description.ts'
import { useAppStore } from '../../../stores/app.ts'
import SupportItem from './SupportItem.vue'
import type { ListedSentence } from './useSupportCheck.ts'
import { summariseVerdicts } from './verdicts.ts'

const { isChecking } = defineProps<{ sentences: ListedSentence[]; isChecking: boolean; isOutdated: boolean }>()
defineEmits<{ check: []; show: [ListedSentence]; close: [] }>()

const app = useAppStore()
const root = useTemplateRef('root')
// Only when it is asked for. By the time of the answer, the user may be reading or typing elsewhere.
watchPostEffect(() => isChecking && root.value?.scrollIntoView({ block: 'nearest' }))

const nameParts = ({ parts }: ListedSentence) => parts.map((part) => PART_NAMES[part]).join(', ')
</script>

<template>
  <section ref="root" aria-label="Check my text">
    <div class="row head">
      <h2 class="eyebrow spacer">Check my text</h2>
      <button class="soft" aria-label="Close the check" @click="$emit('close')"><X :size="15" /></button>
    </div>
    <p role="status" :class="{ soft: isChecking }">
      <template v-if="isChecking">Comparing each sentence with the sources… You can go on writing.</template>
      <template v-else>{{ summariseVerdicts(sentences) || 'There is no text to check yet' }}.</template>
    </p>
    <progress v-if="isChecking" aria-label="Checking" />
    <p v-else-if="isOutdated" class="outdated">
      The text has changed since. <button class="link" @click="$emit('check')">Check again</button>
    </p>
    <ul>
      <SupportItem v-for="sentence in sentences" :key="sentence.text" :sentence="sentence">
        <span class="clip soft spacer" :title="nameParts(sentence)">{{ nameParts(sentence) }}</span>
        <button
          v-if="app.isWritable && sentence.end && sentence.verdict !== 'supported'"
          class="link soft"
          :aria-label="`Edit “${sentence.text}”`"
          @click="$emit('show', sentence)"
        >
          Edit
        </button>
      </SupportItem>
    </ul>
  </section>
</template>

<style scoped>
.head {
  align-items: start;
}
progress {
  width: 100%;
  height: 8px;
  accent-color: var(--accent);
}
.outdated {
  color: var(--warning);
}
</style>
