<script setup lang="ts">
import { computed } from 'vue'
import type { Finding } from '#shared/api/review.ts'

/** `start` is the offset of `text` within the whole part, which the findings' offsets refer to. */
const { text, findings, start = 0 } = defineProps<{ text: string; findings: Omit<Finding, 'part'>[]; start?: number }>()

/** The text, cut wherever a finding starts or ends. Each piece has the finding that covers it, if any. */
const pieces = computed(() => {
  const boundaries = findings
    .flatMap((finding) => [finding.start - start, finding.end - start])
    .filter((cut) => cut > 0 && cut < text.length)
  const cuts = [...new Set([0, ...boundaries])].sort((a, b) => a - b)
  return cuts.map((cut, index) => ({
    words: text.slice(cut, cuts[index + 1]),
    finding: findings.find((finding) => finding.start <= start + cut && start + cut < finding.end),
  }))
})
</script>

<template>
  <template v-for="({ words, finding }, index) in pieces" :key="index">
    <span v-if="finding" class="flagged" :class="finding.check" :title="finding.message" v-text="words" />
    <template v-else>{{ words }}</template>
  </template>
</template>

<style scoped>
.flagged {
  text-decoration: underline wavy 1px var(--warning);
  text-decoration-skip-ink: none;
  text-underline-offset: 3px;
}
.spelling {
  text-decoration-color: var(--accent);
}
</style>
