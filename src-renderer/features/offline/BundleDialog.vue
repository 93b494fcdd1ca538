<script setup lang="ts">
import { computed } from 'vue'
import { BUNDLE_EXTENSION, fileName } from '#shared/files.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { formatFileSize, formatList } from '#shared/text.ts'
import ModalDialog from '../../components/ModalDialog.vue'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { saveToFile } from '../../save-to-file.ts'
import { useAppStore } from '../../stores/app.ts'
import { useJobStore } from '../../stores/jobs.ts'
import { useNoticeStore } from '../../stores/notices.ts'

const emit = defineEmits<{ close: [] }>()

const app = useAppStore()
const { data: contents } = useQuery(() => ask('bundle.contents'))
const totalSizeText = computed(() => formatFileSize(sum(contents.value?.parts.map(({ bytes }) => bytes) ?? [])))

async function write(): Promise<void> {
  const started = await saveToFile(`Docent.${BUNDLE_EXTENSION}`, async (output) => ({
    ...output,
    job: await ask('bundle.write', output),
  }))
  if (!started) return
  emit('close')
  const written = (await useJobStore().waitFor(started.job))?.result
  if (written) useNoticeStore().show(`Wrote ${fileName(started.path)} (${formatFileSize(written.bytes)})`, started.path)
}
</script>

<template>
  <ModalDialog title="Prepare for offline use" :width="500" @close="emit('close')">
    <p class="soft">One file, to drop on Docent on a computer with no network. It holds no project and no setting.</p>
    <ul>
      <li v-for="{ name, bytes } in contents?.parts" :key="name" class="row">
        <span class="spacer clip">{{ name }}</span> <span class="soft">{{ formatFileSize(bytes) }}</span>
      </li>
    </ul>
    <p v-if="contents" class="soft">
      {{
        contents.sources.length
          ? `Your library’s sources: ${formatList(contents.sources)}.`
          : 'Your library has no articles.'
      }}
      <template v-if="app.project?.ownLibrary"
        >The articles of {{ app.project.name }} are its own, and are left out.</template
      >
    </p>
    <p v-if="contents?.lacking.length" class="soft">
      Not on this computer, and so left out: {{ formatList(contents.lacking) }}.
    </p>
    <template #actions>
      <span class="spacer" />
      <button class="button" @click="emit('close')">Cancel</button>
      <button class="button primary" :disabled="!contents?.parts.length" @click="write">
        Write {{ totalSizeText }}
      </button>
    </template>
  </ModalDialog>
</template>

<style scoped>
li {
  padding: 3px 0;
}
</style>
