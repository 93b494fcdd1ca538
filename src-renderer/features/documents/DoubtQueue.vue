<script setup lang="ts">
import { computed, useTemplateRef } from 'vue'
import type { DoubtfulLink, LinkDecisionRequest } from '#shared/api/documents.ts'
import WorkStepper from '../../components/WorkStepper.vue'
import WorkViewer from '../../components/WorkViewer.vue'
import { MODIFIER_KEY, useKeys } from '../../composables/useKeys.ts'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import PassageHeading from './PassageHeading.vue'
import { useDocumentStore } from './store.ts'

const { link } = defineProps<{ link: DoubtfulLink; position: number; total: number }>()
const emit = defineEmits<{ decide: [LinkDecisionRequest['about']]; step: [offset: 1 | -1]; undo: [] }>()

const ANSWERS = [
  { key: 'y', about: 'sure', name: 'Yes', meaning: 'It is about this work', colour: 'correct' },
  { key: 'm', about: 'maker', name: 'About the maker', meaning: 'But not about this work', colour: 'author' },
  { key: 'n', about: 'nothing', name: 'No', meaning: 'It is about something else', colour: 'incorrect' },
] as const

const app = useAppStore()
const documents = useDocumentStore()
const { data: records } = useQuery(() => ask('works.read', { ids: [link.work] }))
const work = computed(() => records.value?.find(({ id }) => id === link.work))

const article = useTemplateRef('article')
const scrollByPages = (pages: number) =>
  article.value?.scrollBy({ top: pages * article.value.clientHeight, behavior: 'smooth' })
const openPage = () => (documents.openPassage = link.passages[0]?.id)

useKeys({
  ...Object.fromEntries(ANSWERS.map(({ key, about }) => [key, () => emit('decide', about)])),
  o: openPage,
  ArrowLeft: () => emit('step', -1),
  ArrowRight: () => emit('step', 1),
  ArrowDown: () => scrollByPages(0.7),
  ArrowUp: () => scrollByPages(-0.7),
})
</script>

<template>
  <div class="queue">
    <WorkViewer v-if="work" :work="work">
      <p>{{ work.id }}</p>
    </WorkViewer>
    <div v-else class="picture-placeholder" />
    <div class="pane">
      <div class="row top">
        <h2 class="title spacer">Is this about the work?</h2>
        <WorkStepper noun="link" :position="position" :total="total" @step="emit('step', $event)" />
      </div>
      <article ref="article" :key="`${link.work} ${link.passages[0]?.id}`" tabindex="0" aria-label="Passages">
        <p class="reason soft" role="status">{{ link.reason }}</p>
        <template v-for="(passage, index) in link.passages" :key="passage.id">
          <PassageHeading v-if="passage.page !== link.passages[index - 1]?.page" :passage="passage" />
          <p class="prose">{{ passage.text }}</p>
        </template>
      </article>
      <div class="foot">
        <div class="answers">
          <button
            v-for="{ key, about, name, meaning, colour } in ANSWERS"
            :key="key"
            class="box"
            :style="{ '--answer': `var(--${colour})` }"
            :disabled="!app.isWritable"
            @click="emit('decide', about)"
          >
            <strong
              ><kbd>{{ key.toUpperCase() }}</kbd> {{ name }}</strong
            >
            <span class="soft">{{ meaning }}</span>
          </button>
        </div>
        <div class="row other-actions soft">
          <button @click="openPage"><kbd>O</kbd> Open the page</button>
          <button @click="emit('undo')">
            <kbd>{{ MODIFIER_KEY }} Z</kbd> Undo
          </button>
        </div>
      </div>
    </div>
  </div>
</template>

<style scoped>
.queue {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 41fr) minmax(0, 59fr);
}
.picture-placeholder {
  background: var(--wall);
}
.pane {
  display: grid;
  grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
}
.pane > * {
  padding: 16px 28px;
}
.top {
  flex-wrap: wrap;
}
.pane > article {
  padding-top: 0;
  overflow-y: auto;
  outline-offset: -2px;
}
article > * {
  max-width: 680px;
}
.reason {
  margin-bottom: 14px;
  padding: 8px 12px;
  border-radius: 7px;
  background: var(--panel);
}
.prose {
  margin: 6px 0 0.9em;
}
.answers {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(90px, 1fr));
  gap: 8px;
}
.box {
  display: grid;
  gap: 3px;
  align-content: start;
  padding: 9px 10px;
  border-top: 3px solid var(--answer);
  font-size: 11px;
}
.box:hover:enabled {
  border-color: var(--answer);
}
strong,
.other-actions button {
  display: flex;
  align-items: center;
  gap: 5px;
  font-size: 13px;
}
strong {
  font-weight: 600;
}
.other-actions {
  flex-wrap: wrap;
  gap: 6px 16px;
  margin-top: 12px;
}
/* A short window has no room for a pane between two bars, so they scroll as one. */
@media (height < 520px) {
  .pane {
    grid-template-rows: max-content 55vh max-content;
    overflow-y: auto;
  }
  .pane > * {
    padding: 6px 12px;
  }
}
</style>
