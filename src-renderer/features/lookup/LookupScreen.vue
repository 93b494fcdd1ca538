<script setup lang="ts">
import { ImagePlus, ScanSearch, SearchX } from '@lucide/vue'
import { refDebounced } from '@vueuse/core'
import { storeToRefs } from 'pinia'
import { computed, useTemplateRef, watch } from 'vue'
import type { MenuAction } from '#shared/bridge.ts'
import { fileName } from '#shared/files.ts'
import BoxSelector from '../../components/BoxSelector.vue'
import EmptyState from '../../components/EmptyState.vue'
import SearchBox from '../../components/SearchBox.vue'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { useJobStore } from '../../stores/jobs.ts'
import { useThings } from '../things/useThings.ts'
import NameResults from './NameResults.vue'
import PictureResults from './PictureResults.vue'
import { useLookupStore } from './store.ts'

defineEmits<{ action: [MenuAction] }>()

const app = useAppStore()
const lookup = useLookupStore()
const { name, picture } = storeToRefs(lookup)
const debouncedName = refDebounced(name, 120)
const search = (text: string) => (text.trim() ? ask('lookup.name', { text, top: 12 }) : undefined)
const { data: articles } = useQuery(() => search(debouncedName.value))
const things = useThings(
  () => (picture.value?.isReady ? { path: picture.value.path } : undefined),
  () => picture.value?.box,
)
const header = useTemplateRef('header')
const nameResults = useTemplateRef('nameResults')

/** Searches again, because the displayed results may lag behind the typing. */
async function openFirst(): Promise<void> {
  app.openArticleTitle = (await search(name.value))?.find(({ summary }) => summary)?.title
}

// Identifying a picture is too slow to repeat on every data change, so it is repeated only when the library changes.
const { data: libraryState } = useQuery(async () =>
  JSON.stringify(await Promise.all([ask('library.sources'), ask('library.countUnindexed')])),
)
/** These jobs add files of articles, fetch articles, and embed article pictures ('leads'). */
const isLibraryIdle = computed(() => !['library', 'fetch', 'leads'].some(useJobStore().isRunning))
watch([libraryState, isLibraryIdle], async ([state]) => {
  if (state && isLibraryIdle.value && (await lookup.retryIfLibraryChanged(state))) await things.refresh()
})
</script>

<template>
  <div class="screen">
    <header ref="header">
      <h1 class="title">Look up</h1>
      <SearchBox
        v-model="name"
        placeholder="Type a name, or drop or paste a picture"
        @keydown.enter="$event.isComposing || openFirst()"
        @keydown.down.prevent="nameResults?.step(1)"
      />
      <span class="spacer" />
      <button class="button primary" @click="$emit('action', { action: 'identify-picture' })">
        <ImagePlus :size="15" /> Choose a picture
      </button>
    </header>

    <div v-if="picture" class="body">
      <figure>
        <BoxSelector
          :url="picture.preview"
          :label="fileName(picture.path)"
          :matches="picture.identification?.works ?? []"
          :things="things.outlined.value"
          :selected-match-id="lookup.matchedWork?.id"
          :box="picture.box"
          @choose="lookup.selectedMatchId = $event"
          @draw="lookup.identifyRegion"
        />
        <figcaption class="row">
          <span class="clip spacer">{{ fileName(picture.path) }}</span>
          <button v-if="picture.box" class="link" @click="lookup.identifyRegion(undefined)">
            Look at the whole picture
          </button>
          <span v-else>Drag to look at a part</span>
        </figcaption>
      </figure>
      <PictureResults v-if="picture.identification" :identification="picture.identification" :things="things" />
      <EmptyState
        v-else-if="picture.identification === null"
        :icon="ScanSearch"
        title="Not identified"
        text="The picture model is missing, or could not finish."
      >
        <button class="button" @click="lookup.retry">Try again</button>
      </EmptyState>
      <EmptyState
        v-else
        :icon="ScanSearch"
        title="Looking…"
        text="The first picture takes a minute or two, while Docent prepares its vocabulary. Later ones take a moment."
      />
    </div>
    <div v-else-if="articles?.length" class="entries">
      <NameResults ref="nameResults" :articles="articles" @leave="header?.querySelector('input')?.focus()" />
    </div>
    <EmptyState
      v-else-if="articles"
      :icon="SearchX"
      title="No article of that name"
      text="Try another spelling, or add more articles."
    >
      <button class="button" @click="app.screen = 'library'">Open Library</button>
    </EmptyState>
    <EmptyState
      v-else
      :icon="ScanSearch"
      title="What is this picture?"
      text="Drop or paste a photograph anywhere in the window, or type the name of a work, a painter or a subject. Nothing leaves this computer."
    />
  </div>
</template>

<style scoped>
h1 {
  width: 202px;
}
.body {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 6fr) minmax(0, 5fr);
}
figure {
  display: grid;
  grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  background: var(--wall);
  color: #d6d2c9;
}
figcaption {
  padding: 0 24px 20px;
}
.entries {
  padding: 24px 30px 30px 232px;
  overflow-y: auto;
}
.entries > * {
  max-width: 720px;
}
@media (width < 900px) {
  h1 {
    width: auto;
  }
  .body {
    grid-template: 70vh max-content / minmax(0, 1fr);
    overflow-y: auto;
  }
  .entries {
    padding-left: 30px;
  }
}
</style>
