<script setup lang="ts">
import { computed } from 'vue'
import type { DescribeResult } from '#shared/api/describe.ts'
import type { Finding } from '#shared/api/review.ts'
import { type Part, plainText, type SentenceSource } from '#shared/description.ts'
import FlaggedWords from '../FlaggedWords.vue'
import SourceCard from './SourceCard.vue'
import { SOURCE_KINDS, sourceName } from './source-kinds.ts'

const { part, workTexts, citedTitles } = defineProps<{
  part: Part
  workTexts: DescribeResult
  /** The titles of the cited articles, in the order of their citation numbers. */
  citedTitles: (string | null)[]
  findings: Finding[]
}>()
/** The key (`<part> <index>`) of the sentence whose source card is open. */
const openKey = defineModel<string>()

// The last word is rendered separately, so that the source marker never wraps onto a line of its own.
const sentences = computed(() =>
  workTexts.description[part].map((sentence, index, all) => ({
    ...sentence,
    index,
    key: `${part} ${index}`,
    start: index === 0 ? 0 : plainText(all.slice(0, index)).length + 1,
    lastWordStart: sentence.text.lastIndexOf(' ') + 1,
  })),
)
const openSentence = computed(() => sentences.value.find(({ key }) => key === openKey.value))

function toggle(key: string): void {
  openKey.value = key === openKey.value ? undefined : key
}

const citationNumber = ({ title }: SentenceSource) => citedTitles.indexOf(title) + 1
function sourceLabel(source: SentenceSource): string {
  const name = `Source: ${sourceName(source)}`
  return source.kind === 'article' ? `${name}, number ${citationNumber(source)}` : name
}
</script>

<template>
  <p class="prose">
    <span
      v-for="{ key, text, start, lastWordStart, source, keyword } in sentences"
      :key="key"
      class="sentence"
      :class="{ opened: key === openKey }"
      @click="toggle(key)"
    >
      <span class="words"
        ><FlaggedWords :text="text.slice(0, lastWordStart)" :start="start" :findings="findings"
      /></span>
      <span class="ending">
        <span class="words"
          ><FlaggedWords :text="text.slice(lastWordStart)" :start="start + lastWordStart" :findings="findings"
        /></span>
        <span v-if="keyword?.notation" class="notation soft">{{ keyword.notation }}</span>
        <button :aria-label="sourceLabel(source)" :aria-expanded="key === openKey">
          <template v-if="source.kind === 'article'">{{ citationNumber(source) }}</template>
          <component :is="SOURCE_KINDS[source.kind].icon" v-else :size="12" />
        </button>
      </span>
      <span v-text="keyword ? ' \u2003' : ' '" />
    </span>
  </p>
  <SourceCard v-if="openSentence" :sentence="openSentence" :articles="workTexts.articles">
    <slot :index="openSentence.index" />
  </SourceCard>
</template>

<style scoped>
.ending {
  white-space: nowrap;
}
.notation {
  margin-left: 5px;
  font: 11px var(--sans);
}
.sentence:hover .words {
  background: var(--panel);
}
.sentence.opened .words {
  background: var(--mark);
}
button {
  width: 16px;
  margin-right: -2px;
  color: var(--info);
  font: 600 11px/1 var(--sans);
  text-align: center;
  vertical-align: 6px;
}
</style>
