<script setup lang="ts">
import { ChevronLeft, ChevronRight } from '@lucide/vue'

/** `position` counts from 0. `noun` names what is stepped through. */
const { noun = 'work' } = defineProps<{ position: number; total: number; noun?: string }>()
defineEmits<{ step: [by: 1 | -1] }>()
</script>

<template>
  <button
    class="button"
    data-repeatable
    :aria-label="`Previous ${noun}`"
    :disabled="position <= 0"
    @click="$emit('step', -1)"
  >
    <ChevronLeft :size="15" />
  </button>
  <button
    class="button"
    data-repeatable
    :aria-label="`Next ${noun}`"
    :disabled="position >= total - 1"
    @click="$emit('step', 1)"
  >
    <ChevronRight :size="15" />
  </button>
  <span class="soft">{{ (position + 1).toLocaleString('en') }} of {{ total.toLocaleString('en') }}</span>
</template>
