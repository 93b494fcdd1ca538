<script setup lang="ts">
import { storeToRefs } from 'pinia'
import { ref } from 'vue'
import { WORK_STATES } from '#shared/api/review.ts'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import SetList from '../sets/SetList.vue'
import FacetList from './FacetList.vue'
import PeriodChart from './PeriodChart.vue'
import WordingsDialog from './WordingsDialog.vue'
import { useCollectionStore } from './store.ts'

const PICTURE_FACET_NAMES = { none: 'No picture', unreadable: 'Missing or bad picture' }
const RECORD_FACET_NAMES = { quoted: 'Maker or date quoted' }

const collection = useCollectionStore()
const { filters, facets } = storeToRefs(collection)
/** Wordings are the makers and dates that no parser understood. They load after the facets, which matter more. */
const { data: wordings } = useQuery(() => (facets.value ? ask('wordings.list') : undefined))
const showsWordings = ref(false)
</script>

<template>
  <aside aria-label="Filters">
    <SetList />
    <template v-if="facets">
      <section
        v-if="wordings?.length || facets.values.picture.length || filters.values.picture || filters.values.record"
      >
        <h2 class="eyebrow">Needs attention</h2>
        <FacetList
          v-model="filters.values.picture"
          :values="facets.values.picture"
          :display-names="PICTURE_FACET_NAMES"
        />
        <FacetList v-model="filters.values.record" :values="facets.values.record" :display-names="RECORD_FACET_NAMES" />
        <button v-if="wordings?.length" class="link" @click="showsWordings = true">
          {{ wordings[0]?.answer ? 'Your answers on wordings…' : 'Say what they mean…' }}
        </button>
      </section>
      <FacetList
        v-model="filters.values.state"
        heading="Description"
        :values="facets.values.state"
        :display-names="WORK_STATES"
        shows-state-dots
      />
      <FacetList v-model="filters.values.maker" heading="Maker" :values="facets.values.maker" />
      <PeriodChart v-model="filters.years" :periods="facets.periods" />
      <FacetList v-model="filters.values.type" heading="Type" :values="facets.values.type" />
      <FacetList v-model="filters.values.school" heading="School" :values="facets.values.school" />
      <FacetList v-model="filters.values.style" heading="Style" :values="facets.values.style" />
    </template>
    <button v-if="collection.isFiltered" class="button" @click="filters = { values: {}, years: null }">
      Clear filters
    </button>
    <WordingsDialog v-if="showsWordings" @close="showsWordings = false" />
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
.link {
  height: 25px;
}
.button {
  position: sticky;
  bottom: 0;
}
</style>
