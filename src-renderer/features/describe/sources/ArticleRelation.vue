<script setup lang="ts">
import type { RelatedArticle } from '#shared/api/describe.ts'
import { type Label, verdictName } from '#shared/labels.ts'

defineProps<{ article: RelatedArticle }>()

/** The labels, for a curator who has never annotated. */
const RELATION_NAMES: Record<Label, string> = {
  correct: 'About this work',
  theme: 'About its theme',
  author: 'About its maker',
  ambiguation: 'About another work',
  incorrect: 'Unrelated',
}
</script>

<template>
  <span
    v-if="article.relation"
    class="badge"
    :style="{ color: `var(--${article.relation})` }"
    :title="article.judged ? `Labelled ${verdictName(article.relation)}` : 'Likely, but nobody has confirmed it'"
  >
    {{ RELATION_NAMES[article.relation] }}{{ article.judged ? '' : '?' }}
  </span>
</template>
