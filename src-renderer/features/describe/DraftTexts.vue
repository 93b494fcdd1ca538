<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue'
import type { DescribeResult, TextEdit } from '#shared/api/describe.ts'
import type { Finding } from '#shared/api/review.ts'
import { citedArticles, type Part, plainText, type Topic, TOPICS } from '#shared/description.ts'
import { useKeys } from '../../composables/useKeys.ts'
import { useAppStore } from '../../stores/app.ts'
import CandidatesDialog from './CandidatesDialog.vue'
import EditablePart from './EditablePart.vue'
import SourcedText from './sources/SourcedText.vue'
import type { Editing } from './useDescription.ts'

const { workTexts, findings, editing } = defineProps<{
  workTexts: DescribeResult
  typedTexts: TextEdit['texts']
  parts: readonly Part[]
  findings: Finding[]
  editing: Editing
}>()

const app = useAppStore()
/** The titles of the cited articles, in the order of their citation numbers. */
const citedTitles = computed(() => citedArticles(workTexts.description).map(({ title }) => title))
const findingsFor = (part: Part) => findings.filter((finding) => finding.part === part)

/** The key (`<part> <index>`) of the sentence whose source card is open. */
const openSentenceKey = ref<string>()
watch(
  () => JSON.stringify(workTexts.description),
  () => (openSentenceKey.value = undefined),
)
useKeys({ Escape: () => (openSentenceKey.value = undefined) })

/** Where the sentence picked in the candidates dialog goes: in place of sentence `index`, or else at the end. */
const insertionPoint = ref<{ topic: Topic; index?: number }>()
const asTopic = (part: Part) => TOPICS.find((topic) => topic === part)

function pickSentenceFor(part: Part, index?: number): void {
  const topic = asTopic(part)
  if (topic) insertionPoint.value = { topic, index }
}

function insertSentence(topic: Topic, index: number | undefined, text: string): Promise<boolean> {
  insertionPoint.value = undefined
  return editing.spliceSentence(topic, index, text)
}

const editors = useTemplateRef('editors')
const edit = (part: Part | undefined, range?: Pick<Finding, 'start' | 'end'>) =>
  editors.value?.find((editor) => editor?.$props.part === part)?.startEditing(range)
defineExpose({ edit })
</script>

<template>
  <EditablePart
    v-for="part in parts"
    :key="part"
    ref="editors"
    :part="part"
    :status="workTexts.standing[part]"
    :saved-text="plainText(workTexts.description[part])"
    :typed-text="typedTexts[part]"
    :findings="findingsFor(part)"
    @type="editing.setTypedText(part, $event)"
    @save="editing.save"
    @approve="editing.approve([part])"
    @add="pickSentenceFor(part)"
  >
    <SourcedText
      v-slot="{ index }"
      v-model="openSentenceKey"
      :part="part"
      :work-texts="workTexts"
      :cited-titles="citedTitles"
      :findings="findingsFor(part)"
    >
      <template v-if="app.isWritable">
        <button
          v-if="workTexts.description[part][index]?.source.from"
          class="link"
          title="Drop the credit to the source that this sentence was reworded from"
          @click="editing.claimAsOwn(workTexts.description[part][index]?.text ?? '')"
        >
          This is mine
        </button>
        <button v-if="asTopic(part)" class="link" @click="pickSentenceFor(part, index)">Swap</button>
        <button class="link" @click="editing.spliceSentence(part, index)">Remove</button>
      </template>
    </SourcedText>
  </EditablePart>
  <CandidatesDialog
    v-if="insertionPoint"
    :work="workTexts.work"
    :topic="insertionPoint.topic"
    :sentence-to-replace="workTexts.description[insertionPoint.topic][insertionPoint.index ?? -1]?.text"
    @choose="insertSentence(insertionPoint.topic, insertionPoint.index, $event)"
    @close="insertionPoint = undefined"
  />
</template>
