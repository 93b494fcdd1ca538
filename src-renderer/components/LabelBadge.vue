<script setup lang="ts">
import { type Verdict, verdictName } from '#shared/labels.ts'

defineProps<{ label: Verdict; predicted?: boolean }>()
</script>

<template>
  <span
    class="badge"
    :style="{ color: `var(--${label}, var(--soft))` }"
    :title="predicted ? 'Likely, but not judged yet' : undefined"
  >
    {{ verdictName(label) }}{{ predicted ? '?' : '' }}
  </span>
</template>
