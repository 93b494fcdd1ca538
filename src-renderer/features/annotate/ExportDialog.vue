<script setup lang="ts">
import { computed, ref } from 'vue'
import { JUDGEMENT_EXPORTS, type JudgementExportFormat } from '#shared/api/annotation-files.ts'
import { fileName, toFileName } from '#shared/files.ts'
import { formatCount } from '#shared/text.ts'
import FormatChoice from '../../components/FormatChoice.vue'
import ModalDialog from '../../components/ModalDialog.vue'
import { ask } from '../../engine.ts'
import { saveToFile } from '../../save-to-file.ts'
import { useAppStore } from '../../stores/app.ts'
import { useJobStore } from '../../stores/jobs.ts'
import { useNoticeStore } from '../../stores/notices.ts'
import { useSetStore } from '../sets/store.ts'
import RetrieverChoice from './RetrieverChoice.vue'
import SplitChoice from './SplitChoice.vue'
import { useAnnotateStore } from './store.ts'

const emit = defineEmits<{ close: [] }>()

const annotate = useAnnotateStore()
const exportName = annotate.campaign?.name ?? useAppStore().requireProject().name
const format = ref<JudgementExportFormat>('judgements')
const retrievers = ref(annotate.selectedRetrievers)
const split = ref(annotate.split)
const sets = useSetStore()
const set = ref<string>()
/** Whether the format includes runs: each retriever's ranked articles for every work. */
const includesRuns = computed(() => format.value === 'trec' || format.value === 'release')

async function start(): Promise<void> {
  const { extension } = JUDGEMENT_EXPORTS[format.value]
  const request = {
    ...annotate.campaignFilter,
    split: split.value,
    set: set.value,
    format: format.value,
    retrievers: includesRuns.value ? retrievers.value : undefined,
  }
  const name = `${toFileName(exportName)}-${format.value}${extension ? `.${extension}` : ''}`
  const job = await saveToFile(name, (output) => ask('export.start', { ...request, ...output }))
  if (!job) return
  emit('close')
  const report = (await useJobStore().waitFor(job))?.result
  if (report)
    useNoticeStore().showReport(
      `Wrote ${fileName(report.path)}: ${formatCount(report.pairs, 'labelled pair')}`,
      report.remarks,
      report.path,
    )
}
</script>

<template>
  <ModalDialog :title="`Export ${exportName}`" :width="600" @close="emit('close')">
    <FormatChoice v-model="format" :formats="JUDGEMENT_EXPORTS" />
    <RetrieverChoice v-if="includesRuns" v-model="retrievers" legend="With the runs of" />
    <template #actions>
      <SplitChoice v-model="split" />
      <select v-if="sets.sets?.length" v-model="set" class="field" aria-label="Set">
        <option :value="undefined">In any set or none</option>
        <option v-for="{ name } in sets.sets" :key="name" :value="name">In “{{ name }}”</option>
      </select>
      <span class="spacer" />
      <button class="button" @click="emit('close')">Cancel</button>
      <button class="button primary" :disabled="includesRuns && !retrievers.length" @click="start">
        {{ format === 'release' ? 'Freeze…' : 'Export…' }}
      </button>
    </template>
  </ModalDialog>
</template>
