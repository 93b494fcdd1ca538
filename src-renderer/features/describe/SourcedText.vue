<script setup lang="ts">
import { computed } from 'vue'
import type { Described } from '#shared/api/describe.ts'
import type { Topic } from '#shared/description.ts'
import { SOURCE_KINDS } from './source-kinds.ts'
import SourceCard from './SourceCard.vue'

const { topic, described } = defineProps<{ topic: Topic; described: Described; cited: (string | null)[] }>()
const opened = defineModel<string>()

// The mark of a sentence's source stays on the line of its last word, which starts at `cut`.
const sentences = computed(() =>
  described.description[topic].map((sentence, at) => ({
    ...sentence,
    key: `${topic} ${at}`,
    cut: sentence.text.lastIndexOf(' ') + 1,
  })),
)
const shown = computed(() => sentences.value.find(({ key }) => key === opened.value))
const toggle = (key: string) => (opened.value = key === opened.value ? undefined : key)
</script>

<template>
  <p class="prose">
    <span
      v-for="{ key, text, cut, source } in sentences"
      :key="key"
      class="sentence"
      :class="{ opened: key === opened }"
      @click="toggle(key)"
    >
      <span class="words">{{ text.slice(0, cut) }}</span>
      <span class="ending">
        <span class="words">{{ text.slice(cut) }}</span>
        <button
          :aria-label="`Source: ${source.title ?? SOURCE_KINDS[source.kind].name}`"
          :aria-expanded="key === opened"
        >
          <template v-if="source.kind === 'article'">{{ cited.indexOf(source.title) + 1 }}</template>
          <component :is="SOURCE_KINDS[source.kind].icon" v-else :size="12" />
        </button>
      </span>
      <span v-text="' '" />
    </span>
  </p>
  <SourceCard
    v-if="shown"
    :sentence="shown"
    :article="described.articles.find(({ title }) => title === shown?.source.title)"
  />
</template>

<style scoped>
.ending {
  white-space: nowrap;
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
  color: var(--theme);
  font: 600 11px/1 var(--sans);
  text-align: center;
  vertical-align: 6px;
}
</style>
