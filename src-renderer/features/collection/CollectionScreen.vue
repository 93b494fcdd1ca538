<script setup lang="ts">
import { Copy, Plus, ScanEye, SearchX, X } from '@lucide/vue'
import { computed, useTemplateRef } from 'vue'
import type { MenuAction } from '#shared/bridge.ts'
import { formatCount } from '#shared/text.ts'
import EmptyState from '../../components/EmptyState.vue'
import NoWorks from '../../components/NoWorks.vue'
import SearchBox from '../../components/SearchBox.vue'
import { useAppStore } from '../../stores/app.ts'
import { useJobStore } from '../../stores/jobs.ts'
import TextsMenu from '../describe/TextsMenu.vue'
import SetsMenu from '../sets/SetsMenu.vue'
import DuplicatesDialog from './DuplicatesDialog.vue'
import FilterPanel from './FilterPanel.vue'
import RecordsMenu from './RecordsMenu.vue'
import WorkGrid from './WorkGrid.vue'
import { analysePictures } from './analyse-pictures.ts'
import { useSelectionStore } from './selection-store.ts'
import { useCollectionStore } from './store.ts'

defineEmits<{ action: [MenuAction] }>()

const app = useAppStore()
const jobs = useJobStore()
const collection = useCollectionStore()
const selection = useSelectionStore()
const grid = useTemplateRef('grid')
// Reload on entry, because drafts may have been written since this screen was last shown.
app.dataVersion++

const total = computed(() => app.project?.works ?? 0)
const analysedCount = computed(() => total.value - (collection.unanalysedCount ?? total.value))
const listedCountPrefix = computed(() =>
  app.listedWorks.length === total.value ? '' : `${app.listedWorks.length.toLocaleString('en')} of `,
)
const canAnalyse = computed(
  () => app.isWritable && collection.unanalysedCount && !['analyse', 'import', 'download'].some(jobs.isRunning),
)
const noMatchAdvice = computed(() =>
  collection.unanalysedCount
    ? 'Try other words. Once the pictures are analysed, you can also search for what they show.'
    : 'Try other words, or fewer filters.',
)
</script>

<template>
  <div class="screen">
    <header>
      <div class="name">
        <h1 class="title clip">{{ app.project?.name }}</h1>
        <span class="soft">{{ listedCountPrefix }}{{ formatCount(total, 'work') }}</span>
      </div>
      <SearchBox
        v-model="collection.search"
        placeholder="Search the catalogue, describe a scene, or drop a picture"
        @keydown.down.prevent="grid?.focusCard()"
      />
      <button v-if="collection.similarTo" class="button like" @click="collection.similarTo = undefined">
        <span class="clip">Like “{{ collection.similarTo.title }}”</span> <X :size="14" />
      </button>
      <button
        v-if="selection.selected.length"
        class="button"
        title="Clear the selection, or press Escape"
        @click="selection.clear"
      >
        {{ selection.selected.length.toLocaleString('en') }} selected <X :size="14" />
      </button>
      <span v-if="collection.isSearchingPictures" class="soft">Looking at the pictures…</span>
      <span class="spacer" />
      <button v-if="canAnalyse" class="button" @click="analysePictures"><ScanEye :size="15" /> Analyse pictures</button>
      <button
        v-if="analysedCount > 1"
        class="button"
        :disabled="jobs.isRunning('duplicates')"
        @click="collection.findDuplicates"
      >
        <Copy :size="15" /> Find duplicates
      </button>
      <RecordsMenu />
      <SetsMenu v-if="app.isWritable && selection.bulkTargets.length" />
      <TextsMenu v-if="selection.bulkTargets.length" :works="selection.bulkTargets" />
      <button class="button primary" :disabled="!app.isWritable" @click="$emit('action', { action: 'import' })">
        <Plus :size="15" /> Add works
      </button>
    </header>

    <NoWorks v-if="!total" @action="$emit('action', $event)" />
    <div v-else class="body">
      <FilterPanel />
      <WorkGrid v-if="app.listedWorks.length" ref="grid" :sections="collection.sections" />
      <EmptyState
        v-else-if="collection.isLoaded && !collection.isSearchingPictures"
        :icon="SearchX"
        title="No work matches"
        :text="noMatchAdvice"
      >
        <button class="button" @click="collection.clear">Show all works</button>
      </EmptyState>
    </div>
    <DuplicatesDialog
      v-if="collection.duplicates"
      :pairs="collection.duplicates"
      @close="collection.duplicates = undefined"
    />
  </div>
</template>

<style scoped>
.name {
  display: flex;
  flex: none;
  align-items: baseline;
  gap: 10px;
  min-width: 192px;
  max-width: 380px;
  margin-right: 10px;
}
.like {
  max-width: 240px;
}
.body {
  display: grid;
  grid-template: minmax(0, 1fr) / 210px minmax(0, 1fr);
}
</style>
