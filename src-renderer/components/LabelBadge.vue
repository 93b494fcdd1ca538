<script setup lang="ts">
import { type Verdict, verdictName } from '#shared/labels.ts'

defineProps<{ label: Verdict }>()
</script>

<template>
  <span class="badge" :style="{ color: `var(--${label}, var(--soft))` }">
    {{ verdictName(label) }}
  </span>
</template>
