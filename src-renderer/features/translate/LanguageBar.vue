<script setup lang="ts">
import { computed } from 'vue'
import type { Comment } from '#shared/api/edits.ts'
import { languageName, ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { formatCount } from '#shared/text.ts'
import { useAppStore } from '../../stores/app.ts'
import { useReviewStore } from '../describe/store.ts'
import LanguageChoice from './LanguageChoice.vue'

const { comments } = defineProps<{ comments: Comment[] }>()

const app = useAppStore()
const review = useReviewStore()
const languages = computed(() => [
  ...new Set([
    ORIGINAL_LANGUAGE,
    ...(review.languages ?? []),
    ...comments.map(({ language }) => language),
    review.language,
  ]),
])
const countComments = (language: string) => comments.filter((comment) => comment.language === language).length
</script>

<template>
  <div class="row languages">
    <div class="segments" role="group" aria-label="Language">
      <button
        v-for="language in languages"
        :key="language"
        :aria-pressed="language === review.language"
        @click="review.language = language"
      >
        {{ languageName(language) }}
        <span v-if="countComments(language)" class="badge" :title="formatCount(countComments(language), 'comment')">{{
          countComments(language)
        }}</span>
      </button>
    </div>
    <LanguageChoice v-if="app.isWritable" :except="languages" @choose="review.language = $event" />
  </div>
</template>

<style scoped>
.languages,
.segments {
  flex: 0 1 auto;
  flex-wrap: wrap;
}
.languages {
  flex: none;
}
.badge {
  color: var(--warning);
}
</style>
