<script setup lang="ts">
import { computed } from 'vue'
import type { DescribeResult, RelatedArticle } from '#shared/api/describe.ts'
import { citedArticles } from '#shared/description.ts'
import { isPositiveLabel } from '#shared/labels.ts'
import { useAppStore } from '../../../stores/app.ts'
import ArticleRelation from '../sources/ArticleRelation.vue'

const { workTexts } = defineProps<{ workTexts: DescribeResult }>()

/** Theme articles that score lower are only guesses from the picture. */
const MIN_THEME_SCORE = 0.42
/** After this many articles, only those that a person has judged are listed. */
const MAX_ARTICLES = 6
/** Sorts after every citation number. */
const UNCITED = 99

const rankOf = ({ number, relation }: RelatedArticle & { number: number }) =>
  number || (isPositiveLabel(relation) ? UNCITED : UNCITED + 1)

const app = useAppStore()
/** Cited articles come first, in citation order, and those about other works last. */
const shownArticles = computed(() => {
  const citedTitles = citedArticles(workTexts.description).map(({ title }) => title)
  const numbered = workTexts.articles.map((article) => ({ ...article, number: citedTitles.indexOf(article.title) + 1 }))
  const relevant = numbered.filter(
    ({ number, relation, score, judged }) =>
      number || (relation && (relation !== 'theme' || judged || score >= MIN_THEME_SCORE)),
  )
  return relevant.sort((a, b) => rankOf(a) - rankOf(b)).filter(({ judged }, index) => index < MAX_ARTICLES || judged)
})
</script>

<template>
  <section aria-label="Articles">
    <h2 class="eyebrow">Articles</h2>
    <button
      v-for="article in shownArticles"
      :key="article.title"
      class="row line"
      :title="article.reason"
      @click="app.openArticleTitle = article.title"
    >
      <sup>{{ article.number || '' }}</sup>
      <span class="spacer name">{{ article.title }}</span>
      <ArticleRelation :article="article" />
    </button>
    <p v-if="!shownArticles.length" class="soft">
      The library has nothing on this work or its maker.
      <button class="link" @click="app.screen = 'library'">Add articles</button>
    </p>
  </section>
</template>

<style scoped>
.line {
  align-items: baseline;
  gap: 6px;
  width: 100%;
  padding-block: 3px;
}
.line:hover .name {
  text-decoration: underline;
}
sup {
  flex: none;
  width: 7px;
  color: var(--info);
  font-size: 11px;
  font-weight: 600;
  translate: 0 -3px;
}
</style>
