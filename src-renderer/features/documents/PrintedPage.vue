<script setup lang="ts">
import type { Box } from '#shared/outline.ts'

/** `picture` is a data URL. */
defineProps<{ picture: string; marks: Box[]; label: string }>()
defineEmits<{ load: [] }>()

const toStyle = (box: Box) => ({
  left: `${100 * box.left}%`,
  top: `${100 * box.top}%`,
  width: `${100 * box.width}%`,
  height: `${100 * box.height}%`,
})
</script>

<template>
  <figure>
    <img :src="picture" :alt="label" @load="$emit('load')" />
    <mark v-for="(box, index) in marks" :key="index" :style="toStyle(box)" />
  </figure>
</template>

<style scoped>
figure {
  position: relative;
  border: 1px solid var(--line);
}
img {
  display: block;
  width: 100%;
}
/* The page keeps its own colours in either theme, so the mark does too. */
mark {
  position: absolute;
  background: #ffe9a3;
  box-shadow:
    0 0 0 3px #ffe9a3,
    0 0 0 5px #c8921e;
  mix-blend-mode: multiply;
}
</style>
