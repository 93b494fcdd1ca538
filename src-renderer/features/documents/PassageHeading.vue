<script setup lang="ts">
import { FileText } from '@lucide/vue'
import type { Passage } from '#shared/api/documents.ts'
import PassageBadges from './PassageBadges.vue'
import { formatPlace } from './passage-labels.ts'
import { useDocumentStore } from './store.ts'

defineProps<{ passage: Passage }>()
const documents = useDocumentStore()
</script>

<template>
  <div class="row passage-heading">
    <button title="Open the page" @click="documents.openPassage = passage.id">
      <FileText :size="13" /> <span class="link">{{ formatPlace(passage.document, passage.page) }}</span>
    </button>
    <PassageBadges :passage="passage" />
    <slot />
  </div>
</template>

<style scoped>
.passage-heading {
  flex-wrap: wrap;
  gap: 2px 8px;
  font-size: 12px;
}
svg {
  vertical-align: -2px;
}
.link {
  overflow-wrap: anywhere;
  white-space: normal;
}
</style>
