<script setup lang="ts">
import { hostOf, isWikipedia } from '#shared/article.ts'

const { url = '' } = defineProps<{ url?: string }>()
</script>

<template>
  <span class="soft">
    <a v-if="hostOf(url)" :href="url" target="_blank" rel="noreferrer" title="Opens in your browser">
      {{ isWikipedia(url) ? 'Wikipedia' : hostOf(url) }}
    </a>
    <template v-else>From the library</template>
    <template v-if="isWikipedia(url)"> · CC BY-SA</template>
  </span>
</template>

<style scoped>
a:not(:hover) {
  text-decoration: none;
}
</style>
