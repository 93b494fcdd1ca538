<script setup lang="ts">
import { useEventListener } from '@vueuse/core'
import { computed, ref, useTemplateRef, watch } from 'vue'
import { messageOf } from '#shared/problem.ts'
import ModalDialog from '../../components/ModalDialog.vue'
import WorkStepper from '../../components/WorkStepper.vue'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import PassageBadges from './PassageBadges.vue'
import { formatPlace } from './passage-labels.ts'
import PrintedPage from './PrintedPage.vue'

/** `passage` is an id, or the `cited` of a sentence's source. */
const { passage } = defineProps<{ passage: number | string }>()
defineEmits<{ close: [] }>()

/** Undefined for the passage's own page. */
const wantedPage = ref<number>()
const { data: shownOrError, isPending } = useQuery(() =>
  ask('documents.page', { passage, page: wantedPage.value }).catch(messageOf),
)
const shown = computed(() => (typeof shownOrError.value === 'string' ? undefined : shownOrError.value))
const pageNumber = computed(() => wantedPage.value ?? shown.value?.page ?? 1)
const prefersText = ref(false)

function turn(offset: 1 | -1): void {
  const next = pageNumber.value + offset
  if (shown.value && next >= 1 && next <= shown.value.pages) wantedPage.value = next
}

// Listen on the window, because a click on the dialog's title or margin moves the focus out of the page.
useEventListener('keydown', ({ key, repeat }) => {
  // A held key would ask for pages faster than they are drawn.
  if (repeat && isPending.value) return
  if (key === 'ArrowLeft') turn(-1)
  if (key === 'ArrowRight') turn(1)
})

const sheet = useTemplateRef('sheet')
function scrollToPassage(): void {
  sheet.value?.scrollTo(0, 0)
  sheet.value?.querySelector('mark')?.scrollIntoView({ block: 'start' })
}
watch([sheet, () => shown.value?.page, prefersText], scrollToPassage, { flush: 'post' })
watch(sheet, (element) => element?.focus({ preventScroll: true }), { flush: 'post' })
</script>

<template>
  <ModalDialog
    :title="shown ? formatPlace(shown.passage.document, shown.page) : 'Document'"
    :width="shown?.picture ? 860 : 760"
    @close="$emit('close')"
  >
    <div v-if="shown" class="reader">
      <div class="row bar">
        <WorkStepper v-if="shown.pages > 1" noun="page" :position="pageNumber - 1" :total="shown.pages" @step="turn" />
        <button
          v-if="shown.pages > 1 && pageNumber !== shown.passage.page"
          class="link"
          @click="wantedPage = undefined"
        >
          Back to the passage
        </button>
        <PassageBadges :passage="shown.passage" />
        <span class="clip soft spacer" :title="shown.path">{{ shown.path }}</span>
        <div v-if="shown.picture" class="segments" role="group" aria-label="Show">
          <button :aria-pressed="!prefersText" @click="prefersText = false">As printed</button>
          <button :aria-pressed="prefersText" @click="prefersText = true">As text</button>
        </div>
      </div>
      <div ref="sheet" class="sheet" role="region" aria-label="The page" tabindex="0" :aria-busy="isPending">
        <PrintedPage
          v-if="shown.picture && !prefersText"
          :picture="shown.picture"
          :marks="shown.marks"
          :label="`Page ${shown.page}, as printed`"
          @load="scrollToPassage"
        />
        <div v-else class="prose">
          <p v-if="!shown.picture && shown.marks.length" class="soft" role="note">
            The file has moved or changed, so this is the text that was read from it.
          </p>
          <p v-for="{ id, isHeading, text } in shown.nearby" :key="id" :class="{ heading: isHeading }">
            <mark v-if="id === shown.passage.id">{{ text }}</mark>
            <template v-else>{{ text }}</template>
          </p>
          <p v-if="!shown.nearby.length" class="soft">No passage begins on this page.</p>
        </div>
      </div>
    </div>
    <p v-else-if="shown === null" class="soft">
      This document has been removed from the project. To see the page, add it again in Documents.
    </p>
    <p v-else-if="shownOrError" role="alert">{{ shownOrError }}</p>
    <p v-else class="soft" role="status">Opening the page…</p>
  </ModalDialog>
</template>

<style scoped>
.reader {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  gap: 12px;
  max-height: calc(88vh - 100px);
}
.bar {
  flex-wrap: wrap;
  row-gap: 4px;
}
.sheet {
  overflow-y: auto;
  outline: none;
  /* Leaves some of what comes before the passage in view. */
  scroll-padding-top: 12vh;
}
.prose p {
  max-width: 680px;
  margin-bottom: 0.9em;
}
.heading {
  font-weight: 600;
}
</style>
