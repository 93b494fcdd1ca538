<script setup lang="ts">
import { computed } from 'vue'
import { FIELD_NAMES, fieldsWith } from '#shared/records/fields.ts'
import type { Work } from '#shared/work.ts'
import { useAppStore } from '../../../stores/app.ts'

const { work } = defineProps<{ work: Work }>()
defineEmits<{ note: [about: 'work' | 'maker'] }>()

/** The title, maker, date and technique are under the picture. */
const SHOWN_FIELDS = ['id', ...fieldsWith('shownBesideDraft')] as const

const app = useAppStore()
const filledFields = computed(() => SHOWN_FIELDS.filter((field) => work[field]))
</script>

<template>
  <section aria-label="Record">
    <h2 class="eyebrow">Record</h2>
    <p v-for="field in filledFields" :key="field" class="field-line">
      <span class="soft">{{ FIELD_NAMES[field] }}</span> {{ work[field] }}
    </p>
    <p v-if="app.isWritable" class="row notes">
      <button class="link" @click="$emit('note', 'work')">Note on this work…</button>
      <button v-if="work.maker.name" class="link clip" @click="$emit('note', 'maker')">
        Note on {{ work.maker.name }}…
      </button>
    </p>
  </section>
</template>

<style scoped>
.field-line {
  display: grid;
  grid-template-columns: 80px minmax(0, 1fr);
}
.notes {
  flex-wrap: wrap;
  gap: 2px 14px;
  margin-top: 7px;
  font-size: 12px;
}
</style>
