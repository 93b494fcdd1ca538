<script setup lang="ts">
import { splitAtPhrases } from '#shared/phrases.ts'
import { foldedWords } from '#shared/text.ts'
import HighlightedText from '../../components/HighlightedText.vue'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import PassageHeading from './PassageHeading.vue'
import { useDocumentStore } from './store.ts'

const { query } = defineProps<{ query: string }>()

/** How many characters are shown before the first match. */
const LEAD_IN = 90
const MAX_WORKS = 3

const app = useAppStore()
const documents = useDocumentStore()

/** A long passage is clipped, so it is shown from just before its first match. */
function excerptOf(text: string, words: string[]): string {
  const [before = '', match] = splitAtPhrases(text, words, true)
  const start = match && before.length > LEAD_IN ? before.lastIndexOf(' ', before.length - LEAD_IN) : -1
  return start < 0 ? text : `…${text.slice(start)}`
}

const { data: found } = useQuery(async () => {
  const words = foldedWords(query)
  const passages = await ask('documents.search', { query })
  const cards = await ask('works.cards', { ids: [...new Set(passages.flatMap(({ works }) => works))] })
  const results = passages.map((passage) => ({
    passage,
    excerpt: excerptOf(passage.text, words),
    works: cards.filter(({ id }) => passage.works.includes(id)).slice(0, MAX_WORKS),
  }))
  return { words, results }
})
</script>

<template>
  <section aria-label="Passages">
    <h2 class="eyebrow">Passages</h2>
    <ul v-if="found?.results.length">
      <li v-for="{ passage, excerpt, works } in found.results" :key="passage.id">
        <PassageHeading :passage="passage">
          <button
            v-for="{ id, title } in works"
            :key="id"
            class="soft clip work"
            title="Describe this work"
            @click="app.openInDescribe(id)"
          >
            On “{{ title }}”
          </button>
        </PassageHeading>
        <p class="prose clip-two-lines" @click="documents.openPassage = passage.id">
          <HighlightedText :text="excerpt" :phrases="found.words" match-inside-words />
        </p>
      </li>
    </ul>
    <p v-else-if="found" class="soft" role="status">No passage has all of those words. Try fewer.</p>
  </section>
</template>

<style scoped>
section {
  min-height: 0;
  padding: 16px 20px;
  overflow-y: auto;
}
li {
  max-width: 820px;
  padding: 10px 0;
  border-top: 1px solid var(--line);
}
.work {
  max-width: 300px;
}
.work:hover {
  text-decoration: underline;
}
.prose {
  margin-top: 3px;
  font-size: 15px;
  cursor: pointer;
}
.prose:hover {
  background: var(--panel);
}
</style>
