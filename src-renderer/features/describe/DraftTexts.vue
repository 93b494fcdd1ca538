<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue'
import type { Rewrite, RewriteRequest } from '#shared/api/compose.ts'
import type { DescribeResult, TextEdit } from '#shared/api/describe.ts'
import type { Comment } from '#shared/api/edits.ts'
import type { Progress } from '#shared/api/jobs.ts'
import type { Finding } from '#shared/api/review.ts'
import { citedArticles, type Part, PART_NAMES, plainText, type Topic, TOPICS } from '#shared/description.ts'
import { useKeys } from '../../composables/useKeys.ts'
import { useAppStore } from '../../stores/app.ts'
import CommentList from '../edits/CommentList.vue'
import CandidatesDialog from './CandidatesDialog.vue'
import RewordMenu from './compose/RewordMenu.vue'
import RewriteDialog from './compose/RewriteDialog.vue'
import { ensureComposingModels } from './compose/useComposing.ts'
import EditablePart from './EditablePart.vue'
import SourcedText from './sources/SourcedText.vue'
import type { Editing } from './useDescription.ts'

const { workTexts, findings, editing } = defineProps<{
  workTexts: DescribeResult
  typedTexts: TextEdit['texts']
  parts: readonly Part[]
  findings: Finding[]
  comments: Comment[]
  /** The text that the language model is composing for this work. */
  writing: Progress['writing']
  editing: Editing
}>()

const EMPTY_DRAFT_TEXTS: Record<Part, string> = {
  content: 'Nothing yet on what it shows.',
  form: 'Nothing yet on how it is made.',
  context: 'Nothing yet on its maker or its history.',
  alt: 'No alt text yet.',
  label: 'No wall label yet.',
  web: 'No web description yet.',
  long: 'No long description yet.',
  keywords: 'No keywords yet. Type them with semicolons between.',
}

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

const rewriting = ref<Pick<RewriteRequest, 'part' | 'how'>>()

async function openRewrite(part: RewriteRequest['part'], how: Rewrite): Promise<void> {
  if (await ensureComposingModels()) rewriting.value = { part, how }
}

function acceptRewrite(job: string): Promise<boolean> {
  rewriting.value = undefined
  return editing.acceptRewrite(job)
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
    :composed-so-far="writing?.part === part ? writing.text : undefined"
    :empty-text="EMPTY_DRAFT_TEXTS[part]"
    @type="editing.setTypedText(part, $event)"
    @save="editing.save"
    @approve="editing.approve([part])"
  >
    <template #actions>
      <button
        v-if="asTopic(part)"
        class="link soft"
        :aria-label="`Add a sentence to ${part}`"
        @click="pickSentenceFor(part)"
      >
        Add
      </button>
      <RewordMenu
        v-if="part !== 'keywords' && workTexts.description[part].length"
        :text-name="PART_NAMES[part].toLowerCase()"
        @choose="openRewrite(part, $event)"
      />
    </template>
    <template #below>
      <CommentList
        :comments="comments.filter((comment) => comment.part === part)"
        :current-text="plainText(workTexts.description[part])"
      />
    </template>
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
  <RewriteDialog
    v-if="rewriting"
    v-bind="rewriting"
    :work="workTexts.work"
    :before="plainText(workTexts.description[rewriting.part])"
    @accept="acceptRewrite"
    @close="rewriting = undefined"
  />
  <CandidatesDialog
    v-if="insertionPoint"
    :work="workTexts.work"
    :topic="insertionPoint.topic"
    :sentence-to-replace="workTexts.description[insertionPoint.topic][insertionPoint.index ?? -1]?.text"
    @choose="insertSentence(insertionPoint.topic, insertionPoint.index, $event)"
    @close="insertionPoint = undefined"
  />
</template>
