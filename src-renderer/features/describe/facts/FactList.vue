<script setup lang="ts">
import { computed, nextTick, reactive, useTemplateRef } from 'vue'
import type { DescribeResult } from '#shared/api/describe.ts'
import type { Fact } from '#shared/api/facts.ts'
import { useReviewStore } from '../store.ts'
import type { Editing, FactDecision } from '../useDescription.ts'
import { foldFacts, groupFacts } from './fact-groups.ts'
import FactItem from './FactItem.vue'

const { workTexts, decide } = defineProps<{ workTexts: DescribeResult; decide: Editing['decideFact'] }>()
defineEmits<{ editRecord: [] }>()

const { typedCorrections } = useReviewStore()
const root = useTemplateRef('root')
const unfoldedHeadings = reactive(new Set<string>())
/** The ids of the facts that were decided on here. One that is put back must not vanish into the fold. */
const touchedIds = reactive(new Set<string>())

const correctionKey = ({ id }: Fact) => `${workTexts.work}\n${id}`
const isKept = (fact: Fact) => touchedIds.has(fact.id) || typedCorrections.has(correctionKey(fact))
const groups = computed(() =>
  groupFacts(workTexts).map((group) => {
    const folded = foldFacts(group.facts, isKept)
    const isUnfolded = unfoldedHeadings.has(group.heading)
    return {
      ...group,
      isUnfolded,
      foldedCount: group.facts.length - folded.length,
      shown: isUnfolded ? group.facts : folded,
    }
  }),
)

function toggle(heading: string): void {
  if (!unfoldedHeadings.delete(heading)) unfoldedHeadings.add(heading)
}

const findItem = ({ id }: Fact) => root.value?.querySelector<HTMLElement>(`[data-fact="${CSS.escape(id)}"]`)

/** A fact loses the focus when it moves or its buttons change. It gets it back, unless the user has gone elsewhere. */
async function restoreFocus(fact: Fact): Promise<void> {
  await nextTick()
  if (document.activeElement === document.body) findItem(fact)?.focus({ preventScroll: true })
}

function setCorrection(fact: Fact, text: string | undefined): void {
  if (text !== undefined) return void typedCorrections.set(correctionKey(fact), text)
  typedCorrections.delete(correctionKey(fact))
  void restoreFocus(fact)
}

async function decideOn(fact: Fact, decision: FactDecision): Promise<void> {
  const key = correctionKey(fact)
  const typed = typedCorrections.get(key)
  touchedIds.add(fact.id)
  if (!(await decide(fact.id, decision))) return
  // The field stays open if more was typed while this was being saved.
  if (typedCorrections.get(key) === typed) typedCorrections.delete(key)
  await restoreFocus(fact)
}

/** Goes to the suggestions from the picture, which are those that a short draft wants. */
async function showSuggestions(): Promise<void> {
  const group = groups.value.findLast(({ facts }) => facts.some(({ standing }) => standing === 'suggested'))
  const first = group?.facts.find(({ standing }) => standing === 'suggested')
  if (!group || !first) return
  unfoldedHeadings.add(group.heading)
  await nextTick()
  findItem(first)?.scrollIntoView({ block: 'center' })
  findItem(first)?.querySelector<HTMLElement>('.button')?.focus()
}

defineExpose({ showSuggestions, focus: () => root.value?.querySelector('button')?.focus() })
</script>

<template>
  <section ref="root" aria-label="Facts">
    <h2 class="eyebrow">Facts</h2>
    <div
      v-for="{ heading, icon, shown, foldedCount, isUnfolded } in groups"
      :key="heading"
      role="group"
      :aria-label="heading"
    >
      <h3 class="row"><component :is="icon" :size="14" /> {{ heading }}</h3>
      <ul>
        <FactItem
          v-for="fact in shown"
          :key="fact.id"
          :data-fact="fact.id"
          :fact="fact"
          :correction="typedCorrections.get(correctionKey(fact))"
          @update:correction="setCorrection(fact, $event)"
          @decide="decideOn(fact, $event)"
          @edit-record="$emit('editRecord')"
        />
      </ul>
      <button v-if="foldedCount" class="link soft fold" :aria-expanded="isUnfolded" @click="toggle(heading)">
        {{ isUnfolded ? 'Show fewer' : `Show ${foldedCount} more` }}
      </button>
    </div>
    <p v-if="!groups.length" class="soft">Nothing is known of this work yet.</p>
  </section>
</template>

<style scoped>
[role='group'] + [role='group'] {
  margin-top: 14px;
}
h3 {
  gap: 6px;
  font-size: inherit;
  font-weight: 600;
}
.fold {
  margin: 6px 0 0 11px;
  font-size: 12px;
}
</style>
