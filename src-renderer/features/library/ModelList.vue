<script setup lang="ts">
import { ref } from 'vue'
import { describeConversion, type ModelInfo } from '#shared/api/models.ts'
import { formatFileSize } from '#shared/text.ts'
import { useQuery } from '../../composables/useQuery.ts'
import { ask, choosePaths } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { useJobStore } from '../../stores/jobs.ts'
import { usePromptStore } from '../../stores/prompts.ts'
import LibraryRow from './LibraryRow.vue'
import ServerDialog from './ServerDialog.vue'

const app = useAppStore()
const jobs = useJobStore()
const { data: models } = useQuery(() => ask('models.list'))

const showsServerDialog = ref(false)

async function download(model: ModelInfo): Promise<void> {
  const text = describeConversion(model)
  const confirmLabel = `Download ${formatFileSize(model.downloadBytes)}`
  if (text && !(await usePromptStore().confirm({ title: 'Download the language model?', text, confirmLabel }))) return
  await ask('models.download', { names: [model.name] })
}

async function addModel(kind: 'model' | 'language-model'): Promise<void> {
  const [folder] = await choosePaths(kind)
  if (folder) await ask('models.add', { folder })
}
</script>

<template>
  <div class="box">
    <LibraryRow
      v-for="model in models"
      :key="model.name"
      :name="model.name"
      :detail="`${model.purpose} · ${model.licence}`"
    >
      <span v-if="!model.installed && app.settings?.offline" class="soft">Not downloaded: Stay offline is on</span>
      <button
        v-else-if="!model.installed"
        class="button"
        :disabled="jobs.isRunning('download')"
        @click="download(model)"
      >
        Download {{ formatFileSize(model.downloadBytes) }}
      </button>
      <template v-else>
        <span class="soft">{{ formatFileSize(model.bytes) }}</span>
        <span v-if="model.role === 'language' && app.settings?.server" class="soft">The server writes</span>
        <span v-else-if="model.active" class="badge">In use</span>
        <button v-else class="button" @click="ask('models.use', { name: model.name }).then(app.refresh)">Use</button>
      </template>
    </LibraryRow>
    <LibraryRow
      name="From a folder or a file"
      detail="For a computer with no network, a larger model of the same family, or any language model."
    >
      <button class="button" @click="addModel('model')">Choose a folder</button>
      <button class="button" @click="addModel('language-model')">Choose a GGUF file</button>
    </LibraryRow>
    <LibraryRow
      name="Language server"
      :detail="app.settings?.server?.address ?? 'None. Texts are composed on this computer, by the built-in model.'"
    >
      <button v-if="app.settings?.server" class="button" @click="ask('server.set', { server: null }).then(app.refresh)">
        Stop using it
      </button>
      <button class="button" aria-label="Set the language server" @click="showsServerDialog = true">
        {{ app.settings?.server ? 'Change…' : 'Set…' }}
      </button>
    </LibraryRow>
    <ServerDialog v-if="showsServerDialog" @close="showsServerDialog = false" />
  </div>
</template>

<style scoped>
.badge {
  color: var(--success);
}
</style>
