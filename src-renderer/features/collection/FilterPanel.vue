<script setup lang="ts">
import { storeToRefs } from 'pinia'
import { WORK_STATES } from '#shared/api/review.ts'
import FacetList from './FacetList.vue'
import PeriodChart from './PeriodChart.vue'
import { useCollection } from './store.ts'

const PICTURES = { none: 'No picture', unreadable: 'Picture unreadable' }

const collection = useCollection()
const { filters, facets } = storeToRefs(collection)
</script>

<template>
  <aside aria-label="Filters">
    <template v-if="facets">
      <FacetList
        v-model="filters.values.state"
        heading="Description"
        :values="facets.values.state"
        :names="WORK_STATES"
        dots
      />
      <FacetList v-model="filters.values.maker" heading="Maker" :values="facets.values.maker" />
      <PeriodChart v-model="filters.years" :periods="facets.periods" />
      <FacetList v-model="filters.values.type" heading="Type" :values="facets.values.type" />
      <FacetList v-model="filters.values.school" heading="School" :values="facets.values.school" />
      <FacetList v-model="filters.values.style" heading="Style" :values="facets.values.style" />
      <FacetList
        v-model="filters.values.picture"
        heading="Needs attention"
        :values="facets.values.picture"
        :names="PICTURES"
      />
    </template>
    <button v-if="collection.isFiltered" class="button" @click="filters = { values: {}, years: null }">
      Clear filters
    </button>
  </aside>
</template>

<style scoped>
aside {
  display: flex;
  flex-direction: column;
  gap: 18px;
  padding: 20px 18px;
  overflow-y: auto;
  border-right: 1px solid var(--line);
}
.button {
  position: sticky;
  bottom: 0;
}
</style>
