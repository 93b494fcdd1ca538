<script setup lang="ts">
import { computed } from 'vue'

const { url = '' } = defineProps<{ url?: string }>()
const host = computed(() => (/^https?:\/\//.test(url) ? URL.parse(url)?.hostname : undefined))
const isWikipedia = computed(() => /(^|\.)wikipedia\.org$/.test(host.value ?? ''))
</script>

<template>
  <span class="soft">
    <a v-if="host" :href="url" target="_blank" rel="noreferrer" title="Opens in your browser">
      {{ isWikipedia ? 'Wikipedia' : host }}
    </a>
    <template v-else>From the library</template>
    <template v-if="isWikipedia"> · CC BY-SA</template>
  </span>
</template>

<style scoped>
a:not(:hover) {
  text-decoration: none;
}
</style>
