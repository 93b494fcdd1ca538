<script setup lang="ts">
import type { Passage } from '#shared/api/documents.ts'
import { formatForeignLanguage } from './passage-labels.ts'

defineProps<{ passage: Passage }>()
</script>

<template>
  <span v-if="!passage.mayQuote" class="badge soft" title="Only for reading and checking">Private</span>
  <span v-if="formatForeignLanguage(passage.language)" class="badge soft" title="Shown, but never drafted">
    {{ formatForeignLanguage(passage.language) }}
  </span>
</template>
