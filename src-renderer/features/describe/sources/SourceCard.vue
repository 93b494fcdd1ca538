<script setup lang="ts">
import { computed } from 'vue'
import type { RelatedArticle } from '#shared/api/describe.ts'
import { originOf, type Sentence, sourcesOf } from '#shared/description.ts'
import { groupBy } from '#shared/lists.ts'
import ArticleCredit from '../../../components/ArticleCredit.vue'
import { useAppStore } from '../../../stores/app.ts'
import ArticleRelation from './ArticleRelation.vue'
import SourceEntry from './SourceEntry.vue'
import { sourceHeading } from './source-kinds.ts'

const { sentence, articles } = defineProps<{ sentence: Sentence; articles: RelatedArticle[] }>()

const app = useAppStore()
const entries = computed(() =>
  Array.from(groupBy(sourcesOf(sentence), sourceHeading), ([heading, sources]) => ({
    heading,
    sources,
    article: articles.find(({ title }) => sources[0].kind === 'article' && title === sources[0].title),
  })),
)
/** The source that a person reworded the sentence from, or else the sentence's own source. */
const origin = computed(() => originOf(sentence))
</script>

<template>
  <aside class="box" aria-label="Source" @dblclick.stop>
    <ul>
      <SourceEntry
        v-for="{ heading, sources, article } in entries"
        :key="heading"
        :sources="sources"
        :text="sentence.text"
      >
        <ArticleRelation v-if="article" :article="article" />
      </SourceEntry>
    </ul>
    <div class="row actions">
      <ArticleCredit v-if="origin.kind === 'article'" :url="origin.url" />
      <span class="spacer" />
      <slot />
      <button v-if="origin.kind === 'article'" class="link" @click="app.openArticleTitle = origin.title ?? undefined">
        Open article
      </button>
    </div>
  </aside>
</template>

<style scoped>
aside {
  margin-top: 10px;
}
.actions {
  flex-wrap: wrap;
  gap: 2px 12px;
  margin-top: 5px;
}
</style>
