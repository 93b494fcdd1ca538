<script setup lang="ts">
import { Images } from '@lucide/vue'
import type { MenuAction } from '#shared/bridge.ts'
import { useApp } from '../stores/app.ts'
import EmptyState from './EmptyState.vue'

defineEmits<{ act: [MenuAction] }>()
const app = useApp()
</script>

<template>
  <EmptyState
    :icon="Images"
    title="No works yet"
    text="Drop a catalogue export (CSV) or a folder of pictures here. The pictures stay where they are, and are never changed."
  >
    <button class="button primary" :disabled="!app.isWritable" @click="$emit('act', { action: 'import' })">
      Choose a catalogue
    </button>
    <button class="button" :disabled="!app.isWritable" @click="$emit('act', { action: 'import-folder' })">
      Choose a folder of pictures
    </button>
  </EmptyState>
</template>
