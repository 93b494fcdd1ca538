<script setup lang="ts">
import { computed } from 'vue'
import type { Support } from '#shared/api/review.ts'
import HighlightedText from '../../../components/HighlightedText.vue'
import SourceLink from '../sources/SourceLink.vue'
import { VERDICTS } from './verdicts.ts'

const { sentence } = defineProps<{ sentence: Support & { text: string } }>()
const verdict = computed(() => VERDICTS[sentence.verdict])
</script>

<template>
  <li :style="{ '--verdict': verdict.colour }">
    <div class="row head">
      <strong class="row"><component :is="verdict.icon" :size="13" /> {{ verdict.name }}</strong>
      <slot />
    </div>
    <p class="text">{{ sentence.text }}</p>
    <p v-if="sentence.reason" class="soft reason">{{ sentence.reason }}</p>
    <div v-if="sentence.source" class="evidence">
      <SourceLink :source="sentence.source" />
      <p v-if="sentence.source.passage === sentence.text" class="soft reason">Word for word.</p>
      <p v-else-if="sentence.source.passage" class="passage">
        <HighlightedText :text="sentence.source.passage" :phrases="[sentence.text]" />
      </p>
    </div>
  </li>
</template>

<style scoped>
li {
  margin-top: 12px;
  padding-left: 9px;
  border-left: 2px solid var(--verdict);
  overflow-wrap: anywhere;
}
.head,
.reason {
  font-size: 12px;
}
strong.row {
  flex: none;
  gap: 4px;
  color: var(--verdict);
  font-weight: 600;
}
.text {
  font: 14px/1.38 var(--serif);
}
.evidence {
  margin-top: 4px;
  padding: 5px 8px;
  border: 1px solid var(--line);
  border-radius: 7px;
  background: var(--raised);
}
.passage {
  font: 13px/1.38 var(--serif);
  white-space: pre-line;
}
</style>
