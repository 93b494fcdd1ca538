<script setup lang="ts">
import { X } from '@lucide/vue'
import { useNotices } from '../stores/notices.ts'
import ModalDialog from './ModalDialog.vue'
import ProblemList from './ProblemList.vue'

const store = useNotices()
</script>

<template>
  <div class="notices" aria-live="polite">
    <p
      v-for="notice in store.notices"
      :key="notice.text"
      class="box row"
      :class="{ failure: notice.isFailure }"
      :role="notice.isFailure ? 'alert' : undefined"
    >
      <span class="spacer">{{ notice.text }}</span>
      <button v-if="notice.isFailure" aria-label="Dismiss" @click="store.dismiss(notice)"><X :size="15" /></button>
    </p>
  </div>
  <ModalDialog v-if="store.report" :title="store.report.title" :width="720" @close="store.report = undefined">
    <ProblemList :problems="store.report.problems" />
  </ModalDialog>
</template>

<style scoped>
.notices {
  position: fixed;
  z-index: 3;
  top: 62px;
  left: 96px;
  display: grid;
  gap: 8px;
  max-width: 480px;
  pointer-events: auto;
}
p {
  align-items: start;
  box-shadow: 0 4px 18px #0003;
  overflow-wrap: anywhere;
  white-space: pre-line;
}
.failure {
  border-left: 3px solid var(--accent);
}
</style>
