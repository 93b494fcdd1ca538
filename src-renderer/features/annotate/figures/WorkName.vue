<script setup lang="ts">
import { useAnswer } from '../../../composables/useAnswer.ts'
import { ask } from '../../../engine.ts'
import { useApp } from '../../../stores/app.ts'

const { id } = defineProps<{ id: string }>()
const app = useApp()
const { answer: cards } = useAnswer(() => ask('works.cards', { ids: [id] }))
</script>

<template>
  <button class="clip" :title="id" @click="app.describe(id)">
    {{ cards?.[0]?.title }} <span class="soft">{{ cards?.[0]?.byline }}</span>
  </button>
</template>

<style scoped>
button:hover {
  text-decoration: underline;
}
</style>
