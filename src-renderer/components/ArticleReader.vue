<script setup lang="ts">
import { useAnswer } from '../composables/useAnswer.ts'
import { ask } from '../engine.ts'
import { useApp } from '../stores/app.ts'
import ArticleCredit from './ArticleCredit.vue'
import ArticleText from './ArticleText.vue'
import ModalDialog from './ModalDialog.vue'

const app = useApp()
const { answer: article } = useAnswer(() => (app.reading ? ask('library.article', { title: app.reading }) : undefined))
</script>

<template>
  <ModalDialog
    v-if="app.reading && article !== undefined"
    :title="app.reading"
    :width="730"
    @close="app.reading = undefined"
  >
    <div v-if="article" tabindex="0" class="article">
      <p><ArticleCredit :url="article.url" /></p>
      <ArticleText :text="article.text" />
    </div>
    <p v-else class="soft">This article is not in your library. Add a source that has it, in Library.</p>
  </ModalDialog>
</template>

<style scoped>
.article {
  display: grid;
  gap: 12px;
  outline: none;
}
</style>
