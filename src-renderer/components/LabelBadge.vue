<script setup lang="ts">
import type { Label } from '#shared/labels.ts'
import { capitalise } from '#shared/text.ts'

defineProps<{ label: Label; predicted?: boolean }>()
</script>

<template>
  <span
    class="badge"
    :style="{ color: `var(--${label})` }"
    :title="predicted ? 'Likely, but not judged yet' : undefined"
  >
    {{ capitalise(label) }}{{ predicted ? '?' : '' }}
  </span>
</template>
