<script setup lang="ts">
import { computed, ref } from 'vue'
import type { AuditedWork, Support } from '#shared/api/review.ts'
import { formatCount } from '#shared/text.ts'
import ModalDialog from '../../../components/ModalDialog.vue'
import { useQuery } from '../../../composables/useQuery.ts'
import { ask } from '../../../engine.ts'
import { useAppStore } from '../../../stores/app.ts'
import SupportItem from './SupportItem.vue'
import { gravestFirst, summariseVerdicts } from './verdicts.ts'

const { works } = defineProps<{ works: AuditedWork[] }>()
const emit = defineEmits<{ close: [] }>()

const PAGE_SIZE = 25

const app = useAppStore()
const withVerdict = ({ sentences }: AuditedWork, ...verdicts: Support['verdict'][]) =>
  sentences.filter(({ verdict }) => verdicts.includes(verdict))

/** Works with contradicted sentences come first, then those with most that were not found. */
const ranked = computed(() =>
  works
    .map((audited) => ({
      ...audited,
      contradictedCount: withVerdict(audited, 'contradicted').length,
      flagged: gravestFirst(withVerdict(audited, 'contradicted', 'not found')),
      supported: withVerdict(audited, 'supported'),
    }))
    .sort((a, b) => b.contradictedCount - a.contradictedCount || b.flagged.length - a.flagged.length),
)
const summary = computed(() => {
  const checkedCount = works.filter(({ isEnglish }) => isEnglish).length
  const flaggedCount = ranked.value.filter(({ flagged }) => flagged.length).length
  const foreignCount = works.length - checkedCount
  return [
    `${formatCount(checkedCount, 'description was', 'descriptions were')} compared with the sources.`,
    checkedCount && `${flaggedCount ? formatCount(flaggedCount, 'has', 'have') : 'None has'} sentences to look at.`,
    foreignCount && `${formatCount(foreignCount, 'is', 'are')} not in English, and could not be checked.`,
  ]
    .filter(Boolean)
    .join(' ')
})

const limit = ref(PAGE_SIZE)
const { data: shown } = useQuery(async () => {
  const page = ranked.value.slice(0, limit.value)
  const cards = await ask('works.cards', { ids: page.map(({ work }) => work) })
  // A work that has been removed since has no card.
  return page.flatMap((audited) => cards.filter(({ id }) => id === audited.work).map((card) => ({ ...audited, card })))
})

function openWork(id: string): void {
  emit('close')
  app.openInDescribe(id)
}
</script>

<template>
  <ModalDialog title="Earlier descriptions" :width="760" @close="emit('close')">
    <p class="soft">{{ summary }}</p>
    <section
      v-for="{ card, isEnglish, sentences, flagged, supported } in shown"
      :key="card.id"
      :aria-label="card.title"
    >
      <div class="row">
        <h3 class="clip">
          <button class="link" title="Describe this work" @click="openWork(card.id)">{{ card.title }}</button>
        </h3>
        <span class="clip soft spacer">{{ card.byline }}</span>
        <span class="verdicts">{{ isEnglish ? summariseVerdicts(sentences) : 'Not in English' }}</span>
      </div>
      <ul>
        <SupportItem v-for="(sentence, index) in flagged" :key="index" :sentence="sentence" />
      </ul>
      <details v-if="supported.length">
        <summary class="soft">{{ formatCount(supported.length, 'supported sentence') }}</summary>
        <ul>
          <SupportItem v-for="(sentence, index) in supported" :key="index" :sentence="sentence" />
        </ul>
      </details>
    </section>
    <p v-if="works.length > limit">
      <button class="link" @click="limit += PAGE_SIZE">And {{ formatCount(works.length - limit, 'other') }}</button>
    </p>
  </ModalDialog>
</template>

<style scoped>
section {
  padding-top: 12px;
  border-top: 1px solid var(--line);
}
h3 {
  font-size: inherit;
  font-weight: 600;
}
.link {
  outline-offset: -1px;
}
.verdicts {
  flex: none;
  font-size: 12px;
}
summary {
  margin-top: 8px;
  font-size: 12px;
  cursor: pointer;
}
</style>
