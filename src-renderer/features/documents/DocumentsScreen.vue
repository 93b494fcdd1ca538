<script setup lang="ts">
import { CircleCheck, Files, FolderPlus, Plus } from '@lucide/vue'
import { refDebounced } from '@vueuse/core'
import { computed, ref, watch } from 'vue'
import type { MenuAction } from '#shared/bridge.ts'
import { fold, foldedWords } from '#shared/text.ts'
import EmptyState from '../../components/EmptyState.vue'
import SearchBox from '../../components/SearchBox.vue'
import { useKeys } from '../../composables/useKeys.ts'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { useJobStore } from '../../stores/jobs.ts'
import DocumentTable from './DocumentTable.vue'
import DoubtQueue from './DoubtQueue.vue'
import PassageSearch from './PassageSearch.vue'
import { useDoubtQueue } from './useDoubtQueue.ts'

defineEmits<{ action: [MenuAction] }>()

const SEARCH_DELAY_MS = 150

const app = useAppStore()
const jobs = useJobStore()
const { data: documents } = useQuery(() => ask('documents.list'))
const showsDoubts = ref(false)
const { link, position, loadedCount, total, step, decide, undo } = useDoubtQueue(() => (showsDoubts.value = true))
// Decisions change how many works each document has.
watch(showsDoubts, (isShown) => isShown || app.dataVersion++)
useKeys({ q: () => (showsDoubts.value = !showsDoubts.value) })

const search = ref('')
const query = refDebounced(
  computed(() => search.value.trim()),
  SEARCH_DELAY_MS,
)
watch(search, () => (showsDoubts.value = false))
/** The documents whose names have every word of the query. */
const listed = computed(() => {
  const words = foldedWords(query.value)
  return documents.value?.filter(({ name }) => words.every((word) => fold(name).includes(word))) ?? []
})
</script>

<template>
  <div class="screen">
    <header>
      <h1 class="title">Documents</h1>
      <SearchBox v-if="documents?.length" v-model="search" placeholder="Search the documents" />
      <span class="spacer" />
      <div v-if="documents?.length" class="segments" role="group" aria-label="Show">
        <button :aria-pressed="!showsDoubts" @click="showsDoubts = false">All documents</button>
        <button :aria-pressed="showsDoubts" title="Or press Q" @click="showsDoubts = true">
          Links in doubt <span v-if="total" class="badge">{{ total.toLocaleString('en') }}</span>
        </button>
      </div>
      <button class="button" :disabled="!app.isWritable" @click="$emit('action', { action: 'add-document-folder' })">
        <FolderPlus :size="15" /> Add a folder
      </button>
      <button class="button primary" :disabled="!app.isWritable" @click="$emit('action', { action: 'add-documents' })">
        <Plus :size="15" /> Add documents
      </button>
    </header>

    <p v-if="!documents" class="soft waiting" role="status">Linking the documents to the works…</p>
    <EmptyState
      v-else-if="!documents.length && jobs.isRunning('documents')"
      :icon="Files"
      title="Reading the documents"
      text="They are listed here when all have been read. Meanwhile you can work on any screen."
    />
    <EmptyState
      v-else-if="!documents.length"
      :icon="Files"
      title="No documents yet"
      text="Drop the museum’s catalogues, labels and object files here: PDF, Word, HTML, Markdown, text or scans. Docent finds the passages on each work, checks your texts against them, and quotes them only if you allow it."
    >
      <button class="button primary" :disabled="!app.isWritable" @click="$emit('action', { action: 'add-documents' })">
        Choose documents
      </button>
      <button class="button" :disabled="!app.isWritable" @click="$emit('action', { action: 'add-document-folder' })">
        Choose a folder
      </button>
    </EmptyState>
    <div v-else-if="!showsDoubts" class="body" :class="{ searching: query }">
      <DocumentTable v-if="listed.length" :documents="listed" class="table" />
      <PassageSearch v-if="query" :query="query" class="spacer" />
    </div>
    <DoubtQueue
      v-else-if="link"
      :link="link"
      :position="position"
      :total="loadedCount"
      @decide="decide"
      @step="step"
      @undo="undo"
    />
    <EmptyState
      v-else-if="total === 0"
      :icon="CircleCheck"
      title="No link is in doubt"
      text="When Docent cannot tell whether a passage is about a work, it waits here, and is in no draft until you say."
    >
      <button class="button" @click="showsDoubts = false">Show the documents</button>
    </EmptyState>
  </div>
</template>

<style scoped>
h1 {
  margin-right: 10px;
}
.badge {
  color: var(--warning);
}
.waiting {
  padding: 14px 20px;
}
.body {
  display: flex;
  flex-direction: column;
}
.searching .table {
  flex: none;
  max-height: 45%;
}
</style>
