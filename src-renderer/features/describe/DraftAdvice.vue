<script setup lang="ts">
import { computed } from 'vue'
import type { DescribeResult, Help } from '#shared/api/describe.ts'
import { plainText } from '#shared/description.ts'
import { countWords } from '#shared/text.ts'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'

const { workTexts, showsLabel, isLooking, lacksModels } = defineProps<{
  workTexts: DescribeResult
  /** False while only alt text is reviewed. */
  showsLabel: boolean
  isLooking: boolean
  /** Whether the picture awaits a look for which the models are not installed. */
  lacksModels: boolean
}>()
defineEmits<{ follow: [Help] }>()

const HELP_NAMES: Record<Help, string> = {
  look: 'Look at the picture',
  suggestions: 'See the suggestions',
  subject: 'Set the subject',
  articles: 'Fetch articles',
  note: 'Write a note',
}

const app = useAppStore()
const { data: style } = useQuery(() => ask('style.read'))
/** An edit does not renew `wouldHelp`, so the label on the screen is checked too. */
const isLabelShort = computed(
  () =>
    workTexts.standing.label.state === 'draft' &&
    countWords(plainText(workTexts.description.label)) < (style.value?.labelLeast ?? Infinity),
)
const helps = computed(() => {
  if (!app.isWritable || !showsLabel || !isLabelShort.value) return []
  return workTexts.wouldHelp.filter((help) => help !== 'look' || !isLooking)
})
</script>

<template>
  <section v-if="helps.length" class="advice" aria-label="What would help">
    <p>
      {{ workTexts.description.label.length ? 'The wall label is short.' : 'Too little is known for a wall label.' }}
      These would help:
    </p>
    <ul class="row">
      <li v-for="help in helps" :key="help">
        <button class="link" @click="$emit('follow', help)">{{ HELP_NAMES[help] }}</button>
      </li>
    </ul>
  </section>
  <p v-if="isLooking" class="soft look" role="status">Looking at the picture…</p>
  <p v-else-if="lacksModels && !helps.includes('look')" class="soft look">
    <button class="link" @click="$emit('follow', 'look')">{{ HELP_NAMES.look }}</button> to put what it shows into
    words.
  </p>
</template>

<style scoped>
.advice {
  padding: 9px 12px;
  border-radius: 9px;
  background: var(--panel);
}
ul {
  flex-wrap: wrap;
  gap: 2px 14px;
  margin-top: 3px;
}
.look {
  margin-block: -8px;
  font-size: 12px;
}
</style>
