<script setup lang="ts">
import { Check, Info, TriangleAlert } from '@lucide/vue'
import { computed } from 'vue'
import type { Finding } from '#shared/api/review.ts'
import { isWikipedia } from '#shared/article.ts'
import { type Description, originsOf, PART_NAMES, PARTS, sentencesOf } from '#shared/description.ts'
import { formatCount } from '#shared/text.ts'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'

const { findings, description } = defineProps<{ findings: Finding[]; description: Description; isChecking: boolean }>()
defineEmits<{ show: [Finding]; replace: [Finding, string] }>()

const { data: models } = useQuery(() => ask('models.list'))
/**
 * Without the named-entity model (role 'tagger'), the check misses a name that starts a sentence. That matters only
 * for sentences written by a person or a decoder.
 */
const areNamesUnchecked = computed(
  () =>
    !models.value?.some(({ role, active, installed }) => role === 'tagger' && active && installed) &&
    sentencesOf(description, PARTS).some(({ source }) => source.kind === 'person' || source.kind === 'model'),
)
/** The 'life' check compares dates with the maker's lifetime. 'doubt' looks for a lost “attributed to” or “circa”. */
const passedChecks = computed(() => {
  const hasPassed = (...checks: Finding['check'][]) => !findings.some(({ check }) => checks.includes(check))
  return [
    hasPassed('record', 'life', 'doubt') && 'The maker and date agree with the record',
    hasPassed('source', 'record', 'unsourced') && !areNamesUnchecked.value && 'Every name and year has a source',
    hasPassed('doubt') && '“Attributed to”, “probably” and “c.” are kept',
  ].filter((text) => text !== false)
})
const wikipediaSentenceCount = computed(
  () =>
    new Set(
      sentencesOf(description, PARTS).flatMap((sentence) =>
        originsOf(sentence).some(({ url }) => isWikipedia(url)) ? sentence.text : [],
      ),
    ).size,
)
</script>

<template>
  <section aria-label="Checks" :class="{ pinned: findings.some(({ level }) => level === 'warning') }">
    <header class="row">
      <h2 class="eyebrow">Checks</h2>
      <span v-if="isChecking" class="eyebrow note">Checking…</span>
    </header>
    <ul>
      <li v-for="(finding, index) in findings" :key="index" :class="finding.level">
        <component :is="finding.level === 'note' ? Info : TriangleAlert" :size="14" />
        <div>
          <button @click="$emit('show', finding)">{{ PART_NAMES[finding.part] }}: {{ finding.message }}</button>
          <button
            v-for="word in finding.suggestions"
            :key="word"
            class="link suggestion"
            @click="$emit('replace', finding, word)"
          >
            {{ word }}
          </button>
        </div>
      </li>
      <li v-for="text in passedChecks" :key="text" :class="{ pending: isChecking }"><Check :size="14" /> {{ text }}</li>
      <li v-if="areNamesUnchecked" class="note">
        <Info :size="14" /> Names are not fully checked: the model that finds them is not downloaded
      </li>
      <li v-if="wikipediaSentenceCount" class="note">
        <Info :size="14" /> {{ formatCount(wikipediaSentenceCount, 'sentence', 'sentences') }} from Wikipedia must be
        credited (CC BY-SA)
      </li>
    </ul>
  </section>
</template>

<style scoped>
section {
  flex: none;
  margin: auto calc(-1 * var(--gutter)) 0;
  padding: 12px var(--gutter) 14px;
  border-top: 1px solid var(--line);
  background: var(--paper);
}
/* A warning stays in view at the foot of the texts. */
.pinned {
  position: sticky;
  bottom: 0;
  max-height: 22vh;
  overflow-y: auto;
}
li {
  display: grid;
  grid-template-columns: 14px minmax(0, 1fr);
  gap: 6px;
  padding: 2px 0;
}
svg {
  margin-top: 2px;
}
button {
  text-align: left;
}
button:hover {
  text-decoration: underline;
}
.warning {
  color: var(--warning);
}
.note {
  color: var(--soft);
}
/* A tick keeps its room while it is checked again, or the suggestions above it would jump from under the pointer. */
.pending {
  visibility: hidden;
}
.suggestion {
  margin-right: 8px;
  color: var(--ink);
}
</style>
