<script setup lang="ts">
import type { SlotFilling } from '#shared/description.ts'
import { useAppStore } from '../../../stores/app.ts'
import { sourceHeading } from './source-kinds.ts'

/** A decoder writes sentences with slots in place of names. A filling is the name put in a slot, with its source. */
defineProps<{ fillings: SlotFilling[] }>()
const app = useAppStore()
</script>

<template>
  <ul v-if="fillings.length" class="soft" aria-label="Where its names came from">
    <li v-for="({ text, source }, index) in fillings" :key="index" class="clip" :title="source.passage">
      “{{ text }}”:
      <template v-if="source.kind === 'article' && source.title">
        from <button class="link" @click="app.openArticleTitle = source.title">{{ source.title }}</button>
      </template>
      <template v-else-if="source.kind === 'picture'">guessed from the picture</template>
      <template v-else>{{ sourceHeading(source) }}</template>
    </li>
  </ul>
</template>
