<script setup lang="ts">
import { Plus } from '@lucide/vue'
import type { MenuAction } from '#shared/bridge.ts'
import { count } from '#shared/text.ts'
import { useAnswer } from '../../composables/useAnswer.ts'
import { ask } from '../../engine.ts'
import { useApp } from '../../stores/app.ts'
import { addArticles, removeArticles } from './articles.ts'
import ComputerSettings from './ComputerSettings.vue'
import ModelList from './ModelList.vue'
import ShelfRow from './ShelfRow.vue'

defineEmits<{ act: [MenuAction] }>()

const app = useApp()
const { answer: sources } = useAnswer(() => ask('library.sources'))
</script>

<template>
  <div class="screen">
    <header>
      <h1 class="title spacer">Library</h1>
      <button class="button primary" @click="$emit('act', { action: 'add-articles' })">
        <Plus :size="15" /> Add articles
      </button>
    </header>
    <div class="page">
      <section>
        <h2 class="title">Articles</h2>
        <p class="soft">
          {{ app.project?.ownLibrary ? 'This project has a library of its own.' : 'All your projects share these.' }}
          Drafts quote them, and Look up searches them.
        </p>
        <div class="box">
          <ShelfRow v-for="source in sources" :key="source.name" :name="source.name" :detail="source.path">
            <span class="soft">{{ count(source.articles, 'article') }}{{ source.complete ? '' : ', unfinished' }}</span>
            <button v-if="!source.complete" class="button" @click="addArticles([source.path])">Finish</button>
            <button class="button" :aria-label="`Remove ${source.name}`" @click="removeArticles(source.name)">
              Remove
            </button>
          </ShelfRow>
          <ShelfRow
            v-if="sources?.length === 0"
            name="No articles yet"
            detail="Drop a JSON Lines file here (.jsonl or .jsonl.gz), with a title, text and url on each line."
          />
        </div>
      </section>
      <section>
        <h2 class="title">Models</h2>
        <p class="soft">The catalogue, labelling and drafts from records and articles work without any.</p>
        <ModelList />
      </section>
      <section>
        <h2 class="title">This computer</h2>
        <ComputerSettings />
      </section>
    </div>
  </div>
</template>

<style scoped>
.page {
  grid-template-columns: minmax(0, 820px);
}
.box {
  padding: 0 16px;
}
</style>
