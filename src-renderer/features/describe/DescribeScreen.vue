<script setup lang="ts">
import { computed, ref, useTemplateRef } from 'vue'
import { type Help, storedDraftNotice } from '#shared/api/describe.ts'
import { overallTextStatus, partsInQueue } from '#shared/api/review.ts'
import type { MenuAction } from '#shared/bridge.ts'
import { isPart, PARTS, type TextPart } from '#shared/description.ts'
import { isTranslation } from '#shared/languages.ts'
import { displayTitle } from '#shared/work.ts'
import NoWorks from '../../components/NoWorks.vue'
import WorkViewer from '../../components/WorkViewer.vue'
import { useCurrentWork } from '../../composables/useCurrentWork.ts'
import { useKeys } from '../../composables/useKeys.ts'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { useNoticeStore } from '../../stores/notices.ts'
import { usePromptStore } from '../../stores/prompts.ts'
import CropDialog from '../collection/CropDialog.vue'
import RecordDialog from '../collection/RecordDialog.vue'
import CommentList from '../edits/CommentList.vue'
import { useLibraryStore } from '../library/store.ts'
import ThingsDialog from '../things/ThingsDialog.vue'
import LanguageBar from '../translate/LanguageBar.vue'
import TranslatedTexts from '../translate/TranslatedTexts.vue'
import { useTranslation } from '../translate/useTranslation.ts'
import { useComposing } from './compose/useComposing.ts'
import DescribeHeader from './DescribeHeader.vue'
import DraftAdvice from './DraftAdvice.vue'
import DraftTexts from './DraftTexts.vue'
import FindingList from './FindingList.vue'
import HistoryDialog from './HistoryDialog.vue'
import SidePanel from './panel/SidePanel.vue'
import { useReviewStore } from './store.ts'
import SupportSection from './support/SupportSection.vue'
import { useSupportCheck } from './support/useSupportCheck.ts'
import { useAutoCaption } from './useAutoCaption.ts'
import { useDescription } from './useDescription.ts'
import { useFindings } from './useFindings.ts'
import WritersDialog from './writers/WritersDialog.vue'

defineEmits<{ action: [MenuAction] }>()

const app = useAppStore()
const notices = useNoticeStore()
const review = useReviewStore()
const { work, browsedWorks, position, total, step } = useCurrentWork(() => review.queue?.works)
const { workTexts, typedTexts, ...editing } = useDescription()
const { isCaptioning, lacksModels, look } = useAutoCaption(workTexts, editing.load)
const { writing, isComposing, compose, stopComposing } = useComposing(editing.load)
const { findings, isChecking } = useFindings(workTexts, typedTexts)
const { supportCheck, checkSupport, closeSupport } = useSupportCheck(workTexts, typedTexts)

const {
  translation,
  typedTexts: typedTranslation,
  findings: translationFindings,
  ...translating
} = useTranslation(workTexts, editing.enqueue)
const { data: allComments } = useQuery(() =>
  app.currentWork ? ask('comments.list', { works: [app.currentWork] }) : undefined,
)

const isEnglish = computed(() => !isTranslation(review.language))
const workComments = computed(() => allComments.value?.filter((comment) => comment.work === app.currentWork) ?? [])
const comments = computed(() => workComments.value.filter(({ language }) => language === review.language))
const queueParts = computed(() => partsInQueue(review.queue?.kind ?? 'all'))
const parts = computed(() => queueParts.value.filter(isPart))
const shownFindings = computed(() => findings.value?.filter(({ part }) => parts.value.includes(part)) ?? [])
const texts = useTemplateRef('texts')
const translatedTexts = useTemplateRef('translatedTexts')
const panel = useTemplateRef('panel')
const dialog = ref<'record' | 'crop' | 'history' | 'things'>()
const pictureHash = computed(() => work.value?.pictures.find(({ hash }) => hash)?.hash ?? undefined)

async function nameThings(): Promise<void> {
  if (await usePromptStore().ensureModels(['encoder'])) dialog.value = 'things'
}

const HELP_ACTIONS: Record<Help, () => unknown> = {
  look,
  suggestions: () => panel.value?.showSuggestions(),
  subject: () => panel.value?.openDialog('subject'),
  articles: () => (useLibraryStore().fetchDialogScope = 'collection'),
  note: () => panel.value?.openDialog('work'),
}

async function redraftAndReport(): Promise<void> {
  await editing.redraft()
  const isAllDraft = workTexts.value && overallTextStatus(workTexts.value).state === 'draft'
  notices.show(
    isAllDraft ? 'The draft is up to date.' : 'The drafts are up to date. Your own texts were left as they are.',
  )
}

async function approveAndAdvance(): Promise<void> {
  const approvedWork = app.currentWork
  const approve = () => (isEnglish.value ? editing.approve(parts.value) : translating.approve(queueParts.value))
  if (!workTexts.value || !app.isWritable || !(await approve())) return
  if (!review.queue || app.currentWork !== approvedWork) return
  const hasAdvanced = step(1)
  if (hasAdvanced) return
  review.queue = undefined
  notices.show('That was the last in the queue.')
}

function discard(part: TextPart): void {
  if (!isEnglish.value) void translating.discard(part)
  else if (isPart(part)) void editing.redraft([part])
}

useKeys({
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  a: approveAndAdvance,
  c: () => isEnglish.value && checkSupport(),
  e: () => (isEnglish.value ? texts.value?.edit(parts.value[0]) : translatedTexts.value?.edit('label')),
  h: () => (dialog.value = 'history'),
  ...Object.fromEntries(
    PARTS.map((part, index) => [index + 1, () => (texts.value ?? translatedTexts.value)?.edit(part)]),
  ),
})
</script>

<template>
  <NoWorks v-if="!app.project?.works" @action="$emit('action', $event)" />
  <div v-else class="screen">
    <DescribeHeader
      :position="position"
      :total="total"
      :browsed-works="browsedWorks"
      :work-texts="workTexts"
      :translation="translation"
      :is-composing="isComposing"
      @translate="translating.translate(queueParts)"
      @compose="compose"
      @stop="stopComposing"
      @step="step"
      @check="checkSupport"
      @history="dialog = 'history'"
      @redraft="redraftAndReport"
      @approve="approveAndAdvance"
    />

    <div class="body">
      <WorkViewer v-if="work" :work="work">
        <p class="row record-links">
          <button class="link" @click="dialog = 'record'">
            {{ app.isWritable ? 'Edit the record' : 'Show the record' }}
          </button>
          <button v-if="app.isWritable && pictureHash" class="link" @click="dialog = 'crop'">
            Main picture and crop
          </button>
          <button v-if="pictureHash" class="link" @click="nameThings">Name things</button>
        </p>
      </WorkViewer>
      <div v-else class="picture-placeholder" />
      <article v-if="workTexts" :key="workTexts.work" :class="{ translated: !isEnglish }" aria-label="Description">
        <LanguageBar :comments="workComments" />
        <div v-if="comments.some(({ part }) => !part)">
          <CommentList :comments="comments.filter(({ part }) => !part)" />
        </div>
        <template v-if="isEnglish">
          <p v-if="workTexts.lacks.length" class="soft" role="status">{{ storedDraftNotice(workTexts.lacks) }}</p>
          <DraftAdvice
            :work-texts="workTexts"
            :shows-label="parts.includes('label')"
            :is-looking="isCaptioning"
            :lacks-models="lacksModels"
            @follow="HELP_ACTIONS[$event]()"
          />
          <DraftTexts
            ref="texts"
            :work-texts="workTexts"
            :typed-texts="typedTexts"
            :parts="parts"
            :findings="shownFindings"
            :comments="comments"
            :writing="writing"
            :editing="editing"
          />
          <section v-if="work?.description" class="earlier">
            <h2 class="eyebrow">The museum’s earlier text · not used in the draft</h2>
            <p class="prose soft">{{ work.description }}</p>
          </section>
          <FindingList
            :is-checking="isChecking"
            :findings="shownFindings"
            :description="workTexts.description"
            @show="texts?.edit($event.part, $event)"
            @replace="editing.replaceFlaggedWords"
          />
        </template>
        <TranslatedTexts
          v-else-if="translation"
          ref="translatedTexts"
          :translation="translation"
          :typed-texts="typedTranslation"
          :parts="queueParts"
          :findings="translationFindings"
          :comments="comments"
          :translating="translating"
        />
      </article>
      <div v-else />
      <SidePanel ref="panel" :work="work" :work-texts="workTexts" :editing="editing" @edit-record="dialog = 'record'">
        <SupportSection
          v-if="supportCheck"
          v-bind="supportCheck"
          @check="checkSupport"
          @show="texts?.edit($event.part, $event)"
          @close="closeSupport"
        />
      </SidePanel>
    </div>

    <RecordDialog v-if="dialog === 'record' && work" :works="[work.id]" @close="dialog = undefined" />
    <CropDialog
      v-if="dialog === 'crop' && work"
      :work="work.id"
      :pictures="work.pictures"
      @close="dialog = undefined"
    />
    <ThingsDialog
      v-if="dialog === 'things' && work && workTexts && pictureHash"
      :work="work.id"
      :hash="pictureHash"
      :label="displayTitle(work)"
      :facts="workTexts.facts"
      @accept="editing.acceptThing"
      @close="dialog = undefined"
    />
    <HistoryDialog
      v-if="dialog === 'history' && workTexts"
      :work="workTexts.work"
      :language="review.language"
      :statuses="translation?.texts ?? workTexts.standing"
      @restore="editing.restore"
      @discard="discard"
      @close="dialog = undefined"
    />
    <WritersDialog
      v-if="review.isComparingWriters && workTexts"
      :key="workTexts.work"
      :work-texts="workTexts"
      :hash="pictureHash"
      @adopt="editing.adoptDecoderText"
      @close="review.isComparingWriters = false"
    />
  </div>
</template>

<style scoped>
.body {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1.1fr) minmax(0, 1fr) clamp(250px, 25vw, 420px);
}
.record-links {
  flex-wrap: wrap;
  gap: 2px 16px;
  margin-top: 8px;
  font-size: 12px;
}
.record-links .link {
  color: inherit;
  text-decoration: underline;
}
.picture-placeholder {
  background: var(--wall);
}
article {
  --gutter: 26px;
  display: flex;
  flex-direction: column;
  gap: 20px;
  padding: 20px var(--gutter) 0;
  overflow-wrap: anywhere;
  overflow-y: auto;
  /* Keeps the caret and the focus clear of the checks, which may cover the foot of the column. */
  scroll-padding-bottom: 24vh;
}
article.translated {
  padding-bottom: 24px;
}
.earlier {
  padding-top: 18px;
  border-top: 1px solid var(--line);
}
.earlier p {
  font-size: 15px;
  white-space: pre-line;
}
@media (width < 900px) {
  .body {
    grid-template: 70vh max-content max-content / minmax(0, 1fr);
    overflow-y: auto;
  }
}
</style>
