<script setup lang="ts">
import { type Label, LABEL_MEANINGS, LABELS } from '#shared/labels.ts'
import { capitalise } from '#shared/text.ts'

defineProps<{ chosen: Label | null | undefined; disabled: boolean }>()
defineEmits<{ judge: [Label]; skip: []; undo: [] }>()
const CONTROL = navigator.platform.startsWith('Mac') ? '⌘' : 'Ctrl'
</script>

<template>
  <div class="keys">
    <div class="labels">
      <button
        v-for="(label, place) in LABELS"
        :key="label"
        class="box"
        :style="{ '--label': `var(--${label})` }"
        :aria-pressed="label === chosen"
        :disabled="disabled"
        @click="$emit('judge', label)"
      >
        <strong
          ><kbd>{{ place + 1 }}</kbd> {{ capitalise(label) }}</strong
        >
        <span class="soft">{{ LABEL_MEANINGS[label] }}</span>
      </button>
    </div>
    <div class="others soft">
      <button @click="$emit('skip')"><kbd>S</kbd> Skip for now</button>
      <button @click="$emit('undo')">
        <kbd>{{ CONTROL }} Z</kbd> Undo
      </button>
      <span><kbd>←</kbd><kbd>→</kbd> Other articles</span>
    </div>
  </div>
</template>

<style scoped>
.keys {
  padding: 12px 28px 16px;
}
.labels {
  display: grid;
  grid-template-columns: repeat(5, minmax(0, 1fr));
  gap: 8px;
}
.box {
  display: grid;
  gap: 3px;
  align-content: start;
  padding: 9px 10px;
  border-top: 3px solid var(--label);
  font-size: 11px;
  line-height: 1.3;
}
.box:hover:enabled,
.box[aria-pressed='true'] {
  border-color: var(--label);
  background: color-mix(in srgb, var(--label) 7%, var(--raised));
}
strong,
.others > * {
  display: flex;
  align-items: center;
  gap: 5px;
  font-size: 13px;
}
strong {
  flex-wrap: wrap;
  font-weight: 600;
}
.others {
  display: flex;
  gap: 16px;
  margin-top: 12px;
}
</style>
