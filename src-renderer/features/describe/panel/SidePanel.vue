<script setup lang="ts">
import { ref, useTemplateRef } from 'vue'
import type { DescribeResult } from '#shared/api/describe.ts'
import type { Work } from '#shared/work.ts'
import { useKeys } from '../../../composables/useKeys.ts'
import { useAppStore } from '../../../stores/app.ts'
import { usePromptStore } from '../../../stores/prompts.ts'
import FactList from '../facts/FactList.vue'
import NoteDialog from '../NoteDialog.vue'
import SubjectDialog from '../subject/SubjectDialog.vue'
import SubjectSection from '../subject/SubjectSection.vue'
import type { Editing } from '../useDescription.ts'
import ArticleSection from './ArticleSection.vue'
import DocumentSection from './DocumentSection.vue'
import PictureGuesses from './PictureGuesses.vue'
import RecordSection from './RecordSection.vue'

const { workTexts } = defineProps<{ work: Work | undefined; workTexts: DescribeResult | undefined; editing: Editing }>()
defineEmits<{ editRecord: [] }>()

/** `work` and `maker` are the two notes. */
type Dialog = 'subject' | 'work' | 'maker'

const app = useAppStore()
const facts = useTemplateRef('facts')
const dialog = ref<Dialog>()
const showsGuesses = ref(false)

async function openDialog(name: Dialog): Promise<void> {
  if (workTexts && app.isWritable && (await usePromptStore().ensureName())) dialog.value = name
}

useKeys({ s: () => openDialog('subject'), f: () => facts.value?.focus(), n: () => openDialog('work') })
defineExpose({ openDialog, showSuggestions: () => facts.value?.showSuggestions() })
</script>

<template>
  <aside aria-label="What is known">
    <slot />
    <RecordSection v-if="work" :work="work" @note="openDialog" />
    <template v-if="work && workTexts">
      <SubjectSection :work-facts="workTexts" :set-subject="editing.setSubject" @change="openDialog('subject')" />
      <FactList
        :key="workTexts.work"
        ref="facts"
        :work-texts="workTexts"
        :decide="editing.decideFact"
        @edit-record="$emit('editRecord')"
      />
      <DocumentSection :key="`documents ${work.id}`" :work="work.id" />
      <ArticleSection :work-texts="workTexts" />
      <details :open="showsGuesses" @toggle="showsGuesses = $event.newState === 'open'">
        <summary class="eyebrow">Guesses from the picture</summary>
        <PictureGuesses v-if="showsGuesses" :work="work" />
      </details>

      <SubjectDialog
        v-if="dialog === 'subject'"
        :suggestions="workTexts.suggestedSubjects"
        :set-subject="editing.setSubject"
        @close="dialog = undefined"
      />
      <NoteDialog v-else-if="dialog" :work="work" :about="dialog" @close="dialog = undefined" />
    </template>
  </aside>
</template>

<style scoped>
aside {
  padding: 6px 18px 14px;
  overflow-wrap: anywhere;
  overflow-y: auto;
  border-left: 1px solid var(--line);
  background: var(--panel);
}
aside > *,
aside > :slotted(*) {
  padding-block: 14px;
}
aside > * + * {
  border-top: 1px solid var(--line);
}
summary {
  cursor: pointer;
}
</style>
