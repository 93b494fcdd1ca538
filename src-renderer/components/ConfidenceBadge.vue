<script setup lang="ts">
import { formatPercent } from '#shared/text.ts'

defineProps<{ confidence: number; isLikely: boolean }>()
</script>

<template>
  <span class="badge" :class="isLikely ? 'likely' : 'soft'"
    >{{ isLikely ? 'Likely' : 'Uncertain' }} · {{ formatPercent(confidence) }}</span
  >
</template>

<style scoped>
.likely {
  color: var(--success);
}
</style>
