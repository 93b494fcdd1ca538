<script setup lang="ts">
import { refDebounced } from '@vueuse/core'
import { computed } from 'vue'
import { formatHeldBack, PUBLICATION_FORMATS, type PublicationFormat } from '#shared/api/publish.ts'
import { fileName, toFileName } from '#shared/files.ts'
import { parseTextKey } from '#shared/text-keys.ts'
import { formatCount } from '#shared/text.ts'
import FormatChoice from '../../components/FormatChoice.vue'
import ModalDialog from '../../components/ModalDialog.vue'
import ProblemList from '../../components/ProblemList.vue'
import WorkList from '../../components/WorkList.vue'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { saveToFile } from '../../save-to-file.ts'
import { useAppStore } from '../../stores/app.ts'
import { useJobStore } from '../../stores/jobs.ts'
import { useNoticeStore } from '../../stores/notices.ts'
import PublishControls from './PublishControls.vue'
import PublishPreview from './PublishPreview.vue'
import { usePublishOptions } from './usePublishOptions.ts'

const { works } = defineProps<{ works: string[] }>()
const emit = defineEmits<{ close: [] }>()

const { docx, 'wall-labels': labels, html, return: returnFile, ...MORE_FORMATS } = PUBLICATION_FORMATS
const MAIN_FORMATS = { docx, 'wall-labels': labels, html, return: returnFile }
const PREVIEW_DELAY_MS = 200

const { options, languages, scope, hasTexts, base } = usePublishOptions(() => works)
const { data: counts } = useQuery(async () =>
  hasTexts.value ? ask('publish.count', scope.value) : { works: 0, texts: 0, heldBack: [] },
)
const previewedScope = refDebounced(
  computed(() => hasTexts.value && scope.value),
  PREVIEW_DELAY_MS,
)
const { data: preview } = useQuery(async () =>
  previewedScope.value ? ask('publish.preview', previewedScope.value) : null,
)

const summary = computed(() => {
  if (!counts.value) return ''
  const approved = formatCount(counts.value.texts, 'approved text')
  const all = formatCount(works.length, 'work')
  return scope.value.unapproved
    ? `${all}: ${approved}, and the others as they stand`
    : `${approved}, on ${counts.value.works} of ${all}`
})

const isReady = computed(
  () =>
    (scope.value.unapproved ? hasTexts.value : counts.value?.works) &&
    (options.format !== 'return' || Object.keys(scope.value.returnColumns).some(parseTextKey)) &&
    (base.value === undefined || /^https?:\/\/\S+$/.test(base.value)),
)

function suggestFileName(format: PublicationFormat): string {
  const name = toFileName(scope.value.title ?? useAppStore().requireProject().name)
  const { extension } = PUBLICATION_FORMATS[format]
  const kind = format === 'wall-labels' && options.layout === 'booklet' ? 'large-print' : format
  return format === extension ? `${name}.${extension}` : `${name}-${kind}${extension && `.${extension}`}`
}

async function start(): Promise<void> {
  const request = { ...scope.value, base: base.value }
  const started = await saveToFile(suggestFileName(options.format), (output) =>
    ask('publish.start', { ...request, ...output }),
  )
  if (!started) return
  emit('close')
  const report = (await useJobStore().waitFor(started))?.result
  if (!report) return
  const heldBack = formatHeldBack(report.heldBack).map((line) => `Held back: ${line}`)
  const title = `Wrote ${fileName(report.path)}: ${formatCount(report.works, 'work')}`
  useNoticeStore().showReport(title, [...heldBack, ...report.remarks], report.path)
}
</script>

<template>
  <ModalDialog :title="scope.title ? `Publish “${scope.title}”` : 'Publish'" :width="1040" @close="emit('close')">
    <div class="columns">
      <div class="choices">
        <FormatChoice v-model="options.format" :formats="MAIN_FORMATS" />
        <details>
          <summary>More</summary>
          <FormatChoice v-model="options.format" :formats="MORE_FORMATS" label="More formats" />
        </details>
        <PublishControls :model-value="options" :languages="languages" />
        <section v-if="counts?.heldBack.length" aria-label="Held back">
          <h3 class="eyebrow">{{ formatCount(counts.heldBack.length, 'text is', 'texts are') }} held back</h3>
          <ProblemList :problems="formatHeldBack(counts.heldBack)" />
        </section>
      </div>
      <div class="choices">
        <PublishPreview :preview="preview" />
        <WorkList :works="works" />
      </div>
    </div>
    <template #actions>
      <span class="soft" role="status">{{ summary }}</span>
      <span class="spacer" />
      <button class="button" @click="emit('close')">Cancel</button>
      <button class="button primary" :disabled="!isReady" @click="start">Publish…</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.columns {
  display: grid;
  grid-template-columns: minmax(0, 6fr) minmax(0, 5fr);
  gap: 24px;
}
.choices {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 14px;
  align-content: start;
}
details[open] summary {
  margin-bottom: 9px;
}
@media (width < 900px) {
  .columns {
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>
