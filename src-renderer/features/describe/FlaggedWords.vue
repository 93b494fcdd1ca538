<script setup lang="ts">
import { computed } from 'vue'
import type { Finding } from '#shared/api/review.ts'

/** `text` begins at `start` in the text that the findings point into. */
const { text, findings, start = 0 } = defineProps<{ text: string; findings: Finding[]; start?: number }>()

const pieces = computed(() => {
  const inside = findings
    .flatMap((one) => [one.start - start, one.end - start])
    .filter((cut) => cut > 0 && cut < text.length)
  const cuts = [...new Set([0, ...inside])].sort((a, b) => a - b)
  return cuts.map((cut, at) => ({
    words: text.slice(cut, cuts[at + 1]),
    finding: findings.find((one) => one.start <= start + cut && start + cut < one.end),
  }))
})
</script>

<template>
  <template v-for="({ words, finding }, at) in pieces" :key="at">
    <span v-if="finding" class="flagged" :class="finding.check" :title="finding.message" v-text="words" />
    <template v-else>{{ words }}</template>
  </template>
</template>

<style scoped>
.flagged {
  text-decoration: underline wavy 1px var(--ambiguation);
  text-decoration-skip-ink: none;
  text-underline-offset: 3px;
}
.spelling {
  text-decoration-color: var(--accent);
}
</style>
