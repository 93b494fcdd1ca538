<script setup lang="ts">
import { ref } from 'vue'
import { WORK_STATES, type WorkState } from '#shared/api/review.ts'
import type { SetSummary } from '#shared/api/sets.ts'
import SetDialog from './SetDialog.vue'
import { useSetStore } from './store.ts'

const store = useSetStore()
const showsDialog = ref(false)

const BAR_STATES: WorkState[] = ['approved', 'partly', 'edited', 'draft', 'none']
const describeProgress = ({ states }: SetSummary) =>
  BAR_STATES.flatMap((state) => (states[state] ? `${WORK_STATES[state]}: ${states[state]}` : [])).join(', ')
</script>

<template>
  <section v-if="store.sets?.length" aria-label="Sets">
    <h2 class="eyebrow">Sets</h2>
    <template v-for="set in store.sets" :key="set.name">
      <button
        class="set"
        :title="describeProgress(set)"
        :aria-pressed="set.name === store.openName"
        @click="store.openName = set.name === store.openName ? undefined : set.name"
      >
        <span class="clip">{{ set.name }}</span>
        <span class="soft">{{ set.works.toLocaleString('en') }}</span>
        <span class="bar"
          ><span
            v-for="state in BAR_STATES"
            :key="state"
            class="dot"
            :class="state"
            :style="{ flexGrow: set.states[state] }"
        /></span>
      </button>
      <button v-if="set.name === store.openName" class="link" @click="showsDialog = true">Order and progress…</button>
    </template>
    <SetDialog v-if="showsDialog && store.openName" :name="store.openName" @close="showsDialog = false" />
  </section>
</template>

<style scoped>
.set {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  gap: 3px 6px;
  width: calc(100% + 12px);
  margin: 0 -6px;
  padding: 3px 6px 6px;
  border-radius: 5px;
  text-align: left;
}
.set:hover,
.set[aria-pressed='true'] {
  background: var(--panel);
}
.set[aria-pressed='true'] {
  color: var(--accent);
  font-weight: 600;
}
.bar {
  display: flex;
  grid-column: 1 / -1;
  overflow: hidden;
  border-radius: 2px;
}
.bar .dot {
  width: 0;
  height: 4px;
  border-radius: 0;
}
.link {
  height: 25px;
}
</style>
