<script setup lang="ts">
import { BookX, Plus, User } from '@lucide/vue'
import { computed, ref } from 'vue'
import type { MenuAction } from '#shared/bridge.ts'
import { LABELS } from '#shared/labels.ts'
import { count } from '#shared/text.ts'
import { hasRealTitle } from '#shared/work.ts'
import ArticleCredit from '../../components/ArticleCredit.vue'
import ArticleText from '../../components/ArticleText.vue'
import EmptyState from '../../components/EmptyState.vue'
import LabelBadge from '../../components/LabelBadge.vue'
import NoWorks from '../../components/NoWorks.vue'
import WorkStepper from '../../components/WorkStepper.vue'
import WorkWall from '../../components/WorkWall.vue'
import { useKeys } from '../../composables/useKeys.ts'
import { useApp } from '../../stores/app.ts'
import { useQuestions } from '../../stores/questions.ts'
import AddArticleDialog from './AddArticleDialog.vue'
import LabelKeys from './LabelKeys.vue'
import { useAnnotation } from './useAnnotation.ts'

defineEmits<{ act: [MenuAction] }>()

const app = useApp()
const { askName } = useQuestions()
const person = computed(() => app.settings?.person ?? '')
const { work, position, total, step, pairs, pair, at, progress, judge, skip, undo, add } = useAnnotation(
  () => person.value,
)
const isAdding = ref(false)

/** The record's words, to mark in the article. */
const phrases = computed(() => {
  if (!work.value) return []
  const { title, maker, date } = work.value
  const surname = maker.name
    ?.replace(/ the (Elder|Younger)$/, '')
    .split(' ')
    .at(-1)
  return [hasRealTitle(work.value) ? title : '', maker.name ?? '', surname ?? '', String(date.earliest ?? '')]
})

function turn(by: 1 | -1): void {
  if (pairs.value?.[at.value + by]) at.value += by
  else step(by)
}

useKeys({
  ...Object.fromEntries(LABELS.map((label, place) => [place + 1, () => judge(label)])),
  s: skip,
  a: () => (isAdding.value = person.value !== ''),
  ArrowLeft: () => turn(-1),
  ArrowRight: () => turn(1),
})
</script>

<template>
  <NoWorks v-if="!app.project?.works" @act="$emit('act', $event)" />
  <EmptyState
    v-else-if="!person"
    :icon="User"
    title="Label articles against works"
    text="Your labels decide which articles the drafts may use. Each is saved under your name."
  >
    <button class="button primary" @click="askName">Enter your name</button>
  </EmptyState>
  <div v-else class="screen">
    <header>
      <h1 class="title">Annotate</h1>
      <WorkStepper :position="position" :total="total" @step="step" />
      <span class="spacer" />
      <button
        v-if="progress?.lastWork && progress.lastWork !== app.work"
        class="link soft"
        @click="app.work = progress.lastWork"
      >
        Go to your last label
      </button>
      <span v-if="progress" class="soft"
        >{{ count(progress.labels, 'label') }} on {{ count(progress.works, 'work') }}</span
      >
      <button class="button" title="Change who is working" @click="askName"><User :size="14" /> {{ person }}</button>
    </header>

    <div class="body">
      <WorkWall v-if="work" :work="work" />
      <div v-else class="bare-wall" />
      <div class="desk">
        <div class="row tabs">
          <button
            v-for="({ article, label }, place) in pairs"
            :key="article"
            class="button"
            :aria-current="place === at"
            @click="at = place"
          >
            <span class="clip">{{ article }}</span> <LabelBadge v-if="label" :label="label" />
          </button>
          <button class="button" @click="isAdding = true"><Plus :size="14" /> Add <kbd>A</kbd></button>
        </div>
        <article v-if="pair" :key="`${app.work} ${pair.article}`" tabindex="0">
          <h2 class="title">{{ pair.article }}</h2>
          <p><ArticleCredit :url="pair.url" /></p>
          <ArticleText :text="pair.text" :phrases="phrases" />
        </article>
        <EmptyState
          v-else-if="pairs"
          :icon="BookX"
          title="No article to judge"
          text="The library has nothing that matches this record. Add an article by name, or add more to the library."
        >
          <button class="button" @click="app.screen = 'library'">Open Library</button>
        </EmptyState>
        <div v-else />
        <LabelKeys
          :chosen="pair?.label"
          :disabled="!pair || !app.isWritable"
          @judge="judge"
          @skip="skip"
          @undo="undo"
        />
      </div>
    </div>
    <AddArticleDialog v-if="isAdding" @add="add" @close="isAdding = false" />
  </div>
</template>

<style scoped>
h1 {
  margin-right: 8px;
}
.body {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 41fr) minmax(0, 59fr);
}
.bare-wall {
  background: var(--wall);
}
.desk {
  display: grid;
  grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
}
.tabs {
  flex-wrap: wrap;
  gap: 8px;
  padding: 16px 28px;
}
.tabs .button {
  max-width: 290px;
}
.tabs [aria-current='true'] {
  border-color: var(--accent);
  box-shadow: 0 0 0 1px var(--accent);
}
article {
  padding: 10px 28px 20px;
  overflow-y: auto;
  outline-offset: -2px;
}
h2 {
  font-size: 28px;
}
article > p {
  margin: 3px 0 14px;
}
</style>
