<script setup lang="ts">
import { computed } from 'vue'
import type { RelatedArticle } from '#shared/api/describe.ts'
import { originOf, type Sentence } from '#shared/description.ts'
import ArticleCredit from '../../components/ArticleCredit.vue'
import LabelBadge from '../../components/LabelBadge.vue'
import MarkedText from '../../components/MarkedText.vue'
import { useApp } from '../../stores/app.ts'
import FillingList from './FillingList.vue'
import { SOURCE_KINDS } from './source-kinds.ts'

const { sentence } = defineProps<{ sentence: Sentence; article: RelatedArticle | undefined }>()
const app = useApp()
const source = computed(() => sentence.source)
const origin = computed(() => originOf(sentence))
/** The passage still has the bracket that the sentence lost, and the "He" that it named. */
const phrases = computed(() => {
  const { text } = sentence.source.from ?? sentence
  return [text, ...text.split(/ ?\([^)]*\) ?/), ...[1, 2, 3].map((named) => text.split(' ').slice(named).join(' '))]
})
const kind = computed(() => SOURCE_KINDS[source.value.kind])
</script>

<template>
  <aside class="box" aria-label="Source" @dblclick.stop>
    <div class="row">
      <component :is="kind.icon" :size="15" />
      <strong class="clip spacer">{{
        source.kind === 'person' ? `Written by ${source.title}` : (source.title ?? kind.name)
      }}</strong>
      <LabelBadge v-if="article?.relation" :label="article.relation" :predicted="!article.judged" />
    </div>
    <p v-if="source.from" class="soft">
      Reworded from {{ origin.title ?? SOURCE_KINDS[origin.kind].name.toLowerCase() }}:
    </p>
    <p v-if="origin.passage" class="prose"><MarkedText :text="origin.passage" :phrases="phrases" /></p>
    <FillingList v-if="origin.fillings" :fillings="origin.fillings" />
    <p v-else-if="source.model" class="soft">A model’s reading of the picture. Check it against the work.</p>
    <div class="row actions">
      <ArticleCredit v-if="origin.kind === 'article'" :url="origin.url" />
      <span class="spacer" />
      <slot />
      <button v-if="origin.kind === 'article'" class="link" @click="app.reading = origin.title ?? undefined">
        Open article
      </button>
    </div>
  </aside>
</template>

<style scoped>
aside {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 5px;
  margin-top: 10px;
}
.row {
  gap: 6px;
}
.actions {
  gap: 12px;
}
strong {
  font-weight: 600;
}
.prose {
  font-size: 14.5px;
  white-space: pre-line;
}
</style>
