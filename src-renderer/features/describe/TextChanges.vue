<script setup lang="ts">
import { type Change, diffWords } from 'diff'
import { directionOf, ORIGINAL_LANGUAGE } from '#shared/languages.ts'

const { language = ORIGINAL_LANGUAGE } = defineProps<{ before: string; after: string; language?: string }>()

/** Without one, a word in another script is compared letter by letter. */
const intlSegmenter = new Intl.Segmenter(undefined, { granularity: 'word' })

function tagFor({ added, removed }: Change): string {
  if (added) return 'ins'
  return removed ? 'del' : 'span'
}
</script>

<template>
  <p class="prose" :lang="language" :dir="directionOf(language)">
    <component
      :is="tagFor(change)"
      v-for="(change, index) in diffWords(before, after, { intlSegmenter })"
      :key="index"
      >{{ change.value }}</component
    >
  </p>
</template>

<style scoped>
.prose {
  font-size: 15px;
}
ins {
  background: color-mix(in srgb, var(--success) 18%, transparent);
}
del {
  color: var(--accent);
}
</style>
