<script setup lang="ts">
import type { SentenceSource } from '#shared/description.ts'
import { useDocumentStore } from '../../documents/store.ts'
import { SOURCE_KINDS, sourceHeading } from './source-kinds.ts'

defineProps<{ source: SentenceSource }>()
const documents = useDocumentStore()
</script>

<template>
  <span class="source soft">
    <component :is="SOURCE_KINDS[source.kind].icon" :size="13" />
    <button v-if="source.cited" class="link" title="Open the page" @click="documents.openPassage = source.cited">
      {{ sourceHeading(source) }}
    </button>
    <template v-else>{{ sourceHeading(source) }}</template>
  </span>
</template>

<style scoped>
.source {
  display: flex;
  gap: 4px;
  font-size: 12px;
}
svg {
  margin-top: 2px;
}
.link {
  white-space: normal;
}
</style>
