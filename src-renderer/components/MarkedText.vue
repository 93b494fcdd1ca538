<script setup lang="ts">
import { computed } from 'vue'
import { fold } from '#shared/text.ts'

const { text, phrases } = defineProps<{ text: string; phrases: string[] }>()

/** Where each phrase stands as whole words, whatever its case and accents. Even parts are plain, odd ones marked. */
const parts = computed(() => {
  // Folded letter by letter, so that positions in it are positions in the text.
  const level = (written: string) =>
    written.replace(/[^]/g, (letter) => (fold(letter).length === 1 ? fold(letter) : letter))
  const wanted = phrases.filter((phrase) => phrase.length > 2).sort((a, b) => b.length - a.length)
  if (!wanted.length) return [text]
  const escaped = wanted.map((phrase) => level(phrase).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
  const found = level(text).matchAll(
    new RegExp(`(?<!\\p{L})(?:${escaped.join('|')})(?<=\\P{L}|\\p{L}(?!\\p{L}))`, 'gu'),
  )
  const cuts = [0, ...[...found].flatMap((match) => [match.index, match.index + match[0].length])]
  return cuts.map((cut, at) => text.slice(cut, cuts[at + 1]))
})
</script>

<template>
  <template v-for="(part, at) in parts" :key="at">
    <mark v-if="at % 2">{{ part }}</mark>
    <template v-else>{{ part }}</template>
  </template>
</template>
