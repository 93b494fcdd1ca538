<script setup lang="ts">
import { computed } from 'vue'
import { type SentenceSource, sourcesOf } from '#shared/description.ts'
import type { NonEmpty } from '#shared/lists.ts'
import HighlightedText from '../../../components/HighlightedText.vue'
import { useDocumentStore } from '../../documents/store.ts'
import SlotFillingList from './SlotFillingList.vue'
import { SOURCE_KINDS, sourceHeading, sourceName } from './source-kinds.ts'

/** `sources` share one heading, as all that was seen in the picture does. `text` is the sentence that rests on them. */
const { sources, text } = defineProps<{ sources: NonEmpty<SentenceSource>; text: string }>()

const documents = useDocumentStore()
const first = computed(() => sources[0])
/** For a sentence that a person reworded, these are the original's sources. */
const origins = computed(() => sources.flatMap((source) => (source.from ? sourcesOf(source.from) : source)))
const passages = computed(() => [...new Set(origins.value.flatMap(({ passage }) => passage || []))].join('\n'))
const cited = computed(() => origins.value.find((origin) => origin.cited)?.cited)
const fillings = computed(() => origins.value.find((origin) => origin.fillings)?.fillings)
const rewordedFrom = computed(() => {
  const origin = first.value.from?.source
  return origin && (origin.title ? sourceName(origin) : sourceName(origin).toLowerCase())
})
/**
 * What to highlight in the passage. Drafting may have dropped a parenthesis, or replaced a leading pronoun with a name
 * of up to three words, so the fragments are matched too.
 */
const phrases = computed(() => {
  const quoted = first.value.from?.text ?? text
  return [
    quoted,
    ...quoted.split(/ ?\([^)]*\) ?/),
    ...[1, 2, 3].map((wordCount) => quoted.split(' ').slice(wordCount).join(' ')),
  ]
})
</script>

<template>
  <li class="entry">
    <div class="row">
      <component :is="SOURCE_KINDS[first.kind].icon" :size="15" />
      <strong class="spacer">{{ sourceHeading(first) }}</strong>
      <slot />
      <button v-if="cited" class="link" @click="documents.openPassage = cited">Open the page</button>
    </div>
    <p v-if="rewordedFrom" class="soft">Reworded from {{ rewordedFrom }}:</p>
    <p v-if="passages" class="prose"><HighlightedText :text="passages" :phrases="phrases" /></p>
    <SlotFillingList v-if="fillings" :fillings="fillings" />
    <p v-else-if="sources.some(({ model }) => model)" class="soft">
      A model’s reading of the picture. Check it against the work.
    </p>
    <p v-if="origins.some(({ kind }) => kind === 'handbook')" class="soft">
      The handbook is Docent’s own, and was written by a language model. It is general, and not about this work.
    </p>
  </li>
</template>

<style scoped>
.entry {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 5px;
}
.entry + .entry {
  margin-top: 9px;
  padding-top: 9px;
  border-top: 1px solid var(--line);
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
