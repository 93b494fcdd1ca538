<script setup lang="ts">
import { computed, ref } from 'vue'
import { type Publication, PUBLICATIONS } from '#shared/api/review.ts'
import { PART_NAMES, PARTS } from '#shared/description.ts'
import { fileName, toFileName } from '#shared/files.ts'
import { count } from '#shared/text.ts'
import FormatChoice from '../../components/FormatChoice.vue'
import ModalDialog from '../../components/ModalDialog.vue'
import { useAnswer } from '../../composables/useAnswer.ts'
import { ask, choose } from '../../engine.ts'
import { useApp } from '../../stores/app.ts'
import { useJobs } from '../../stores/jobs.ts'
import { tell } from '../annotate/files.ts'

const { works } = defineProps<{ works: string[] }>()
const emit = defineEmits<{ close: [] }>()

const format = ref<Publication>('html')
const chosen = ref([...PARTS])
const unapproved = ref(false)
const scope = computed(() => ({
  works,
  parts: PARTS.filter((part) => chosen.value.includes(part)),
  unapproved: unapproved.value,
}))
const { answer: counted } = useAnswer(async () =>
  chosen.value.length ? ask('publish.count', scope.value) : { works: 0, texts: 0 },
)

async function start(): Promise<void> {
  const [path] = await choose('output', `${toFileName(useApp().project!.name)}.${format.value}`)
  if (!path) return
  const request = { ...scope.value, format: format.value, path }
  emit('close')
  const report = (await useJobs().finish(ask('publish.start', request)))?.result
  if (report) tell(`Wrote ${fileName(path)}: ${count(report.works, 'work')}`, report.remarks)
}
</script>

<template>
  <ModalDialog title="Publish" :width="640" @close="emit('close')">
    <FormatChoice v-model="format" :formats="PUBLICATIONS" />
    <fieldset class="row">
      <legend class="eyebrow">Texts</legend>
      <label v-for="part in PARTS" :key="part" class="row"
        ><input v-model="chosen" type="checkbox" :value="part" />{{ PART_NAMES[part] }}</label
      >
    </fieldset>
    <label class="row"
      ><input v-model="unapproved" type="checkbox" /> Also texts that nobody has approved, marked as such</label
    >
    <template #actions>
      <span v-if="counted" class="soft" role="status">
        {{ count(counted.texts, unapproved ? 'text' : 'approved text') }}, on {{ counted.works }} of
        {{ count(works.length, 'work') }}
      </span>
      <span class="spacer" />
      <button class="button" @click="emit('close')">Cancel</button>
      <button class="button primary" :disabled="!counted?.texts" @click="start">Publish…</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
fieldset {
  flex-wrap: wrap;
}
fieldset label {
  gap: 3px;
}
</style>
