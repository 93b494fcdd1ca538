<script setup lang="ts">
import { X } from '@lucide/vue'
import { DialogContent, DialogOverlay, DialogPortal, DialogRoot, DialogTitle } from 'reka-ui'
import { ref } from 'vue'

const { width = 440 } = defineProps<{ title: string; width?: number }>()
defineEmits<{ close: [] }>()

/** The body becomes focusable, for keyboard scrolling, only after opening, so that the first control gets the focus. */
const hasOpened = ref(false)
</script>

<template>
  <DialogRoot open @update:open="$emit('close')">
    <DialogPortal>
      <DialogOverlay class="modal-shade" />
      <DialogContent
        class="modal"
        :aria-describedby="undefined"
        :style="{ width: `${width}px` }"
        @open-auto-focus="hasOpened = true"
      >
        <DialogTitle class="title">{{ title }}</DialogTitle>
        <div class="modal-body" :tabindex="hasOpened ? 0 : undefined"><slot /></div>
        <div v-if="$slots.actions" class="row"><slot name="actions" /></div>
        <button class="modal-close soft" aria-label="Close" @click="$emit('close')"><X :size="18" /></button>
      </DialogContent>
    </DialogPortal>
  </DialogRoot>
</template>

<style>
/* It is level with the dialogs, so that it covers one that was open before. */
.modal-shade {
  position: fixed;
  z-index: 2;
  inset: 0;
  background: #0007;
}
.modal {
  position: fixed;
  z-index: 2;
  top: 50%;
  left: 50%;
  display: flex;
  flex-direction: column;
  gap: 14px;
  max-width: 92vw;
  max-height: 88vh;
  padding: 22px 26px;
  border: 1px solid var(--line);
  border-radius: 12px;
  outline: none;
  background: var(--paper);
  box-shadow: 0 18px 60px #0005;
  translate: -50% -50%;
}
.modal > .title {
  padding-right: 28px;
}
.modal-body {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 14px;
  margin: -4px;
  padding: 4px;
  overflow-y: auto;
}
.modal-close {
  position: absolute;
  top: 24px;
  right: 24px;
}
</style>
