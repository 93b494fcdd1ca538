<script setup lang="ts">
import { useEventListener, useTitle } from '@vueuse/core'
import { computed, defineAsyncComponent, onMounted, ref, watchEffect } from 'vue'
import { handleDrop, runAction } from './actions.ts'
import NoticeList from './components/NoticeList.vue'
import PromptDialog from './components/PromptDialog.vue'
import ScreenNav from './components/ScreenNav.vue'
import StatusBar from './components/StatusBar.vue'
import { isTyping } from './composables/useKeys.ts'
import { onEvent, pathOf } from './engine.ts'
import BackupsDialog from './features/backup/BackupsDialog.vue'
import { backupsDialogFolder } from './features/backup/maintenance.ts'
import CollectionScreen from './features/collection/CollectionScreen.vue'
import { useReviewStore } from './features/describe/store.ts'
import AuditDialog from './features/describe/support/AuditDialog.vue'
import CheckupDialog from './features/doctor/CheckupDialog.vue'
import PageDialog from './features/documents/PageDialog.vue'
import { useDocumentStore } from './features/documents/store.ts'
import TermsDialog from './features/documents/TermsDialog.vue'
import EditsDialog from './features/edits/EditsDialog.vue'
import { useEditsStore } from './features/edits/store.ts'
import ShortcutsDialog from './features/help/ShortcutsDialog.vue'
import { useHelpStore } from './features/help/store.ts'
import ImportDialog from './features/import/ImportDialog.vue'
import ArticleReader from './features/library/ArticleReader.vue'
import DumpScopeDialog from './features/library/DumpScopeDialog.vue'
import FetchDialog from './features/library/FetchDialog.vue'
import { useLibraryStore } from './features/library/store.ts'
import { useLookupStore } from './features/lookup/store.ts'
import WelcomeScreen from './features/welcome/WelcomeScreen.vue'
import { useAppStore } from './stores/app.ts'

const SCREEN_COMPONENTS = {
  collection: CollectionScreen,
  describe: defineAsyncComponent(() => import('./features/describe/DescribeScreen.vue')),
  annotate: defineAsyncComponent(() => import('./features/annotate/AnnotateScreen.vue')),
  lookup: defineAsyncComponent(() => import('./features/lookup/LookupScreen.vue')),
  train: defineAsyncComponent(() => import('./features/train/TrainScreen.vue')),
  library: defineAsyncComponent(() => import('./features/library/LibraryScreen.vue')),
  documents: defineAsyncComponent(() => import('./features/documents/DocumentsScreen.vue')),
}

const app = useAppStore()
const library = useLibraryStore()
const documents = useDocumentStore()
const review = useReviewStore()
const edits = useEditsStore()
const help = useHelpStore()
// Look up and Library work without a project.
const showsWelcome = computed(() => !app.project && app.screen !== 'lookup' && app.screen !== 'library')
const isDragging = ref(false)

useTitle(() => (app.project ? `${app.project.name} – Docent` : 'Docent'))
watchEffect(() => {
  document.documentElement.dataset.theme = app.settings?.theme
})
onEvent((event) => {
  if (event.type === 'menu') void runAction(event)
})

// An element that appears under the pointer is entered first, and refuses the drop unless that is cancelled too.
useEventListener(['dragenter', 'dragover'], (event) => {
  isDragging.value = event.dataTransfer?.types.includes('Files') ?? false
  if (isDragging.value) event.preventDefault()
})
useEventListener('dragleave', () => (isDragging.value = false))
useEventListener('drop', (event) => {
  isDragging.value = false
  const paths = Array.from(event.dataTransfer?.files ?? [], (file) => pathOf(file)).filter(Boolean)
  if (paths.length) event.preventDefault()
  const isOnSearchBox = event.target instanceof Element && event.target.closest('[role=search]') !== null
  void handleDrop(paths, isOnSearchBox)
})

useEventListener('paste', (event) => {
  const picture = Array.from(event.clipboardData?.files ?? []).find(({ type }) => type.startsWith('image/'))
  // A word processor puts both text and an image of it on the clipboard. In a text field, the text wins.
  const isTextForField = isTyping() && event.clipboardData?.types.includes('text/plain')
  if (picture && !isTextForField && !app.project?.packFor) void useLookupStore().paste(picture)
})

onMounted(async () => {
  const folder = new URLSearchParams(location.search).get('project')
  try {
    if (folder) await runAction({ action: 'open-recent', folder })
  } finally {
    // Opening a project triggers its own refresh, so one is needed here only if no project was opened.
    if (!app.project) await app.refresh()
  }
})
</script>

<template>
  <div class="app" :class="{ dragging: isDragging }">
    <ScreenNav />
    <main v-if="app.settings">
      <WelcomeScreen v-if="showsWelcome" @action="runAction" />
      <component :is="SCREEN_COMPONENTS[app.screen]" v-else :key="app.project?.folder" @action="runAction" />
    </main>
    <StatusBar />
  </div>
  <ImportDialog />
  <ArticleReader
    v-if="app.openArticleTitle"
    :key="app.openArticleTitle"
    :initial-title="app.openArticleTitle"
    @close="app.openArticleTitle = undefined"
  />
  <TermsDialog v-if="documents.termsQuestion" :question="documents.termsQuestion" />
  <EditsDialog
    v-if="edits.question"
    :key="edits.question.preview.path"
    :preview="edits.question.preview"
    @answer="edits.question?.answer"
  />
  <AuditDialog v-if="review.showsAudit && review.audit" :works="review.audit" @close="review.showsAudit = false" />
  <PageDialog
    v-if="documents.openPassage !== undefined"
    :key="documents.openPassage"
    :passage="documents.openPassage"
    @close="documents.openPassage = undefined"
  />
  <FetchDialog v-if="library.fetchDialogScope" :scope="library.fetchDialogScope" />
  <DumpScopeDialog v-if="library.estimates" :estimates="library.estimates" />
  <BackupsDialog v-if="backupsDialogFolder" :folder="backupsDialogFolder" />
  <ShortcutsDialog v-if="help.showsShortcuts" @close="help.showsShortcuts = false" />
  <CheckupDialog
    v-if="help.checkup"
    :checkup="help.checkup"
    @add-cuda="help.addCuda"
    @close="help.checkup = undefined"
  />
  <PromptDialog />
  <NoticeList />
</template>

<style scoped>
.app {
  display: grid;
  grid-template: 'rail main' minmax(0, 1fr) 'rail status' 30px / 76px minmax(0, 1fr);
  min-height: 0;
}
:global(#app) {
  display: grid;
  grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  height: 100vh;
}
main {
  grid-area: main;
}
.dragging::after {
  content: '';
  position: fixed;
  inset: 0;
  border: 3px solid var(--accent);
  pointer-events: none;
}
</style>
