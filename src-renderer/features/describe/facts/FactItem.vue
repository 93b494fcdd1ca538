<script setup lang="ts">
import { Check } from '@lucide/vue'
import { computed, nextTick, useId, useTemplateRef } from 'vue'
import { originOf } from '#shared/description.ts'
import { useAppStore } from '../../../stores/app.ts'
import { usePromptStore } from '../../../stores/prompts.ts'
import { useDocumentStore } from '../../documents/store.ts'
import SourceLink from '../sources/SourceLink.vue'
import type { FactDecision } from '../useDescription.ts'
import CorrectionForm from './CorrectionForm.vue'
import { isFromRecord, type ListedFact } from './fact-groups.ts'

const { fact } = defineProps<{ fact: ListedFact }>()
const emit = defineEmits<{ decide: [FactDecision]; editRecord: [] }>()
/** The wording that is being typed. Undefined while the fact is not being corrected. */
const correction = defineModel<string | undefined>('correction', { required: true })

const app = useAppStore()
const documents = useDocumentStore()
const origin = computed(() => originOf(fact))
const textId = useId()
const form = useTemplateRef('form')

async function startCorrecting(): Promise<void> {
  if (!(await usePromptStore().ensureName())) return
  correction.value = fact.text
  await nextTick()
  // Wait a task, because the dialog that asked for a name is about to restore the focus.
  setTimeout(() => form.value?.focus())
}

function saveCorrection(text: string): void {
  if (text && text !== fact.text) emit('decide', { standing: 'stated', correction: text })
  else correction.value = undefined
}

const actions = computed((): Record<string, () => unknown> => {
  if (!app.isWritable || fact.isBarred) return {}
  if (isFromRecord(fact)) return { 'Edit the record': () => emit('editRecord') }
  const decide = (standing: FactDecision['standing']) => () => emit('decide', { standing })
  const isRejected = fact.standing === 'rejected'
  return {
    ...(fact.standing === 'suggested' && { Accept: decide('stated') }),
    // A person's decision is withdrawn. Docent's own rejection is overruled.
    ...(fact.decidedBy ? { 'Put back': decide(null) } : isRejected && { 'Put back': decide('stated') }),
    'Correct it': startCorrecting,
    ...(!isRejected && { Reject: decide('rejected') }),
  }
})
</script>

<template>
  <li
    :class="[
      fact.standing,
      { used: fact.isUsed, offer: fact.standing === 'suggested', conflict: fact.isConflict, barred: fact.isBarred },
    ]"
    tabindex="-1"
  >
    <CorrectionForm
      v-if="correction !== undefined"
      ref="form"
      v-model="correction"
      @save="saveCorrection"
      @cancel="correction = undefined"
    />
    <template v-else>
      <p :id="textId" class="text">{{ fact.text }}</p>
      <p v-if="fact.reason" class="soft small">
        <strong v-if="fact.standing === 'suggested'">Suggested. </strong>
        <strong v-else-if="fact.standing === 'rejected' && !fact.decidedBy">Left out. </strong>
        {{ fact.reason }}
        <template v-if="fact.was">It was “{{ fact.was }}”</template>
      </p>
      <p v-if="fact.isConflict" class="small"><SourceLink :source="origin" /></p>
      <div class="row small foot">
        <button
          v-if="origin.cited && !fact.isConflict"
          class="link soft"
          :aria-describedby="textId"
          @click="documents.openPassage = origin.cited"
        >
          {{ origin.page ? `Page ${origin.page}` : 'Open' }}
        </button>
        <span v-if="fact.isUsed" class="row mark"><Check :size="13" /> In use</span>
        <span class="spacer" />
        <button
          v-for="(act, name) in actions"
          :key="name"
          :class="name === 'Accept' ? 'button' : 'link soft'"
          :aria-describedby="textId"
          @click="act"
        >
          {{ name }}
        </button>
      </div>
    </template>
  </li>
</template>

<style scoped>
li {
  margin-top: 7px;
}
li:not(.offer) {
  padding-left: 9px;
  border-left: 2px solid var(--line);
}
li.used {
  border-left-color: var(--success);
}
li.conflict {
  border-left-color: var(--warning);
}
.text {
  font: 14px/1.38 var(--serif);
}
/* A conflict, or a passage in another language, is there to be read. */
.rejected:not(.conflict, .barred) .text {
  color: var(--soft);
  text-decoration: line-through;
}
.small {
  font-size: 12px;
}
strong {
  font-weight: 600;
}
.offer strong {
  color: var(--warning);
}
.foot {
  flex-wrap: wrap;
  row-gap: 0;
}
.offer .foot {
  margin-top: 3px;
}
.mark {
  gap: 3px;
  color: var(--success);
}
.link:not(:hover, :focus-visible) {
  text-decoration-color: var(--faint);
}
</style>
