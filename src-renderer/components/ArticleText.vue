<script setup lang="ts">
import { computed } from 'vue'
import { paragraphs } from '#shared/sentences.ts'
import MarkedText from './MarkedText.vue'

const { text, phrases = [] } = defineProps<{ text: string; phrases?: string[] }>()

// Plain text has no markup for headings, but they are short and have no full stop.
const blocks = computed(() => paragraphs(text).map((block) => ({ block, isHeading: /^[^.!?:]{1,60}$/.test(block) })))
</script>

<template>
  <div class="prose">
    <p v-for="({ block, isHeading }, at) in blocks" :key="at" :class="{ heading: isHeading }">
      <MarkedText :text="block" :phrases="phrases" />
    </p>
  </div>
</template>

<style scoped>
div {
  max-width: 680px;
}
p + p {
  margin-top: 0.9em;
}
.heading {
  font-weight: 600;
}
</style>
