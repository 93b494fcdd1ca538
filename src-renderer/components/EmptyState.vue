<script setup lang="ts">
import type { Component } from 'vue'

defineProps<{ icon: Component; title: string; text: string }>()
</script>

<template>
  <div class="empty">
    <component :is="icon" :size="36" :stroke-width="1.2" class="soft" />
    <h2 class="title">{{ title }}</h2>
    <p class="soft">{{ text }}</p>
    <div class="row"><slot /></div>
  </div>
</template>

<style scoped>
.empty {
  display: grid;
  gap: 10px;
  place-content: center;
  place-items: center;
  height: 100%;
  padding: 30px;
  text-align: center;
}
p {
  max-width: 400px;
  margin-bottom: 8px;
  font-size: 14px;
}
</style>
