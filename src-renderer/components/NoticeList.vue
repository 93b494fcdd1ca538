<script setup lang="ts">
import { X } from '@lucide/vue'
import { showInFolder } from '../engine.ts'
import { useNoticeStore } from '../stores/notices.ts'
import ModalDialog from './ModalDialog.vue'
import ProblemList from './ProblemList.vue'

const store = useNoticeStore()
</script>

<template>
  <div class="toasts" aria-live="polite">
    <p v-for="{ text, written } in store.notices.filter(({ isFailure }) => !isFailure)" :key="text" class="box row">
      <span>{{ text }}</span>
      <button v-if="written" class="button" @click="showInFolder(written)">Show in folder</button>
    </p>
  </div>
  <div class="failures" aria-live="assertive">
    <p v-for="notice in store.notices.filter(({ isFailure }) => isFailure)" :key="notice.text" class="row" role="alert">
      <span class="spacer">{{ notice.text }}</span>
      <button aria-label="Dismiss" @click="store.dismiss(notice)"><X :size="15" /></button>
    </p>
  </div>
  <ModalDialog v-if="store.report" :title="store.report.title" :width="720" @close="store.report = undefined">
    <ProblemList :problems="store.report.problems" />
    <template v-if="store.report.written" #actions>
      <span class="spacer" />
      <button class="button" @click="showInFolder(store.report.written)">Show in folder</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.toasts {
  position: fixed;
  z-index: 3;
  top: 62px;
  left: 96px;
  max-width: 480px;
  pointer-events: none;
}
p {
  overflow-wrap: anywhere;
  white-space: pre-line;
}
.toasts p {
  box-shadow: 0 4px 18px #0003;
}
.toasts button {
  flex: none;
  pointer-events: auto;
}
/* Errors stay until dismissed, so they get their own row under the screen and cover nothing. */
.failures {
  position: relative;
  z-index: 3;
  max-height: 30vh;
  overflow-y: auto;
  pointer-events: auto;
}
.failures p {
  align-items: start;
  padding: 8px 14px;
  border-top: 1px solid var(--line);
  border-left: 3px solid var(--accent);
  background: var(--raised);
}
</style>
