<script setup lang="ts">
import { computed, useTemplateRef } from 'vue'
import type { WorkFacts } from '#shared/api/facts.ts'
import { formatList } from '#shared/text.ts'
import { useAppStore } from '../../../stores/app.ts'
import type { Editing } from '../useDescription.ts'

const { workFacts, setSubject } = defineProps<{ workFacts: WorkFacts; setSubject: Editing['setSubject'] }>()
defineEmits<{ change: [] }>()

const app = useAppStore()
const subject = computed(() => workFacts.subject)
/** A saint who is the subject is not listed again as a figure. */
const figures = computed(() =>
  (subject.value?.figures ?? []).map(({ name }) => name).filter((name) => name !== subject.value?.name),
)
const isSaidToHaveNone = computed(() => !subject.value && workFacts.subjectSetBy !== null)
const changeButton = useTemplateRef('changeButton')

/** The button that was pressed is about to disappear, so the focus moves to the one that stays. */
function set(name: string | null): Promise<boolean> {
  changeButton.value?.focus()
  return setSubject(name)
}
</script>

<template>
  <section aria-label="Subject">
    <h2 class="eyebrow">Subject</h2>
    <template v-if="subject">
      <p class="name">{{ subject.name }}</p>
      <p v-if="figures.length">With {{ formatList(figures) }}</p>
      <p v-if="subject.notation"><span class="soft">Iconclass</span> {{ subject.notation }}</p>
      <p class="soft">{{ subject.reason }}</p>
    </template>
    <p v-else-if="isSaidToHaveNone" class="soft">{{ workFacts.subjectSetBy }} says that it has no subject.</p>
    <p v-else class="soft">Docent found no story or figure that it is sure of.</p>

    <ul v-if="workFacts.suggestedSubjects.length" aria-label="Suggested subjects">
      <li v-for="{ name, reason } in workFacts.suggestedSubjects" :key="name" class="row offer" :title="reason">
        <span class="spacer">{{ name }}?</span>
        <button v-if="app.isWritable" class="button" :aria-label="`Accept ${name}`" @click="set(name)">Accept</button>
      </li>
    </ul>

    <template v-if="app.isWritable">
      <p class="row actions">
        <button ref="changeButton" class="link" @click="$emit('change')">
          {{ subject ? 'Change…' : 'Set the subject…' }}
        </button>
        <button v-if="!isSaidToHaveNone" class="link" @click="set('')">It has no subject</button>
        <button v-if="workFacts.subjectSetBy" class="link" @click="set(null)">Back to Docent’s finding</button>
      </p>
      <p v-if="workFacts.suggestedSubjects.length" class="soft hint">Setting a subject labels its article Theme.</p>
    </template>
  </section>
</template>

<style scoped>
.name {
  margin-bottom: 2px;
  font: 600 17px/1.3 var(--serif);
}
li {
  margin-top: 6px;
}
.actions {
  flex-wrap: wrap;
  gap: 2px 14px;
  margin-top: 7px;
  font-size: 12px;
}
.hint {
  margin-top: 4px;
  font-size: 12px;
}
</style>
