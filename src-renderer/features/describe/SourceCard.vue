<script setup lang="ts">
import { computed } from 'vue'
import type { RelatedArticle } from '#shared/api/describe.ts'
import type { Sentence } from '#shared/description.ts'
import ArticleCredit from '../../components/ArticleCredit.vue'
import LabelBadge from '../../components/LabelBadge.vue'
import MarkedText from '../../components/MarkedText.vue'
import { useApp } from '../../stores/app.ts'
import { SOURCE_KINDS } from './source-kinds.ts'

const { sentence } = defineProps<{ sentence: Sentence; article: RelatedArticle | undefined }>()
const app = useApp()
const source = computed(() => sentence.source)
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
    <p v-if="source.passage" class="prose"><MarkedText :text="source.passage" :phrases="[sentence.text]" /></p>
    <p v-if="source.model" class="soft">A model’s reading of the picture. Check it against the work.</p>
    <div v-if="source.kind === 'article'" class="row">
      <ArticleCredit :url="source.url" class="spacer" />
      <button class="link" @click="app.reading = source.title ?? undefined">Open article</button>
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
strong {
  font-weight: 600;
}
.prose {
  font-size: 14.5px;
  white-space: pre-line;
}
</style>
