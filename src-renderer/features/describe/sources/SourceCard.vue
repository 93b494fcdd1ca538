<script setup lang="ts">
import { computed } from 'vue'
import type { RelatedArticle } from '#shared/api/describe.ts'
import { originOf, plainText, type Sentence, sourcesOf, toldIn } from '#shared/description.ts'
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
    // A language model's words are not in the passage, so what it retold is marked there.
    text: (toldIn(sentence).find(({ source }) => source.fact === sources[0].fact) ?? sentence).text,
    article: articles.find(({ title }) => sources[0].kind === 'article' && title === sources[0].title),
  })),
)
/** The source that a person reworded the sentence from, or else the sentence's own source. */
const origin = computed(() => originOf(sentence))
</script>

<template>
  <aside class="box" aria-label="Source" @dblclick.stop>
    <p v-if="sentence.composed" class="soft composed">
      Worded by {{ sentence.composed.model }}, and checked against: “{{ plainText(toldIn(sentence)) }}”
    </p>
    <ul>
      <SourceEntry
        v-for="{ heading, sources, text, article } in entries"
        :key="heading"
        :sources="sources"
        :text="text"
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
.composed {
  margin-bottom: 9px;
  padding-bottom: 9px;
  border-bottom: 1px solid var(--line);
}
.actions {
  flex-wrap: wrap;
  gap: 2px 12px;
  margin-top: 5px;
}
</style>
