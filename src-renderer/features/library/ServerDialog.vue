<script setup lang="ts">
import { computed, reactive, ref } from 'vue'
import {
  DEFAULT_SERVER_LIMITS,
  describeWhatIsSent,
  isThisComputer,
  toBaseAddress,
} from '#shared/api/language-server.ts'
import { messageOf } from '#shared/problem.ts'
import ModalDialog from '../../components/ModalDialog.vue'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { useNoticeStore } from '../../stores/notices.ts'

const emit = defineEmits<{ close: [] }>()

const app = useAppStore()
const server = reactive({ address: '', model: '', ...DEFAULT_SERVER_LIMITS, ...app.settings?.server })
const key = ref('')
const isTrying = ref(false)
const failure = ref('')
const warning = computed(() => {
  const address = toBaseAddress(server.address.trim())
  return address && !isThisComputer(address) ? describeWhatIsSent(address) : ''
})

async function useAndTry(): Promise<void> {
  isTrying.value = true
  failure.value = ''
  try {
    await ask('server.set', { server: { ...server, key: key.value || undefined } })
    const { model, seesPictures } = await ask('server.check')
    useNoticeStore().show(`${model} answers, and ${seesPictures ? 'sees' : 'does not see'} pictures.`)
    emit('close')
  } catch (error) {
    failure.value = messageOf(error)
  } finally {
    isTrying.value = false
    await app.refresh()
  }
}
</script>

<template>
  <ModalDialog title="Language server" :width="560" @close="emit('close')">
    <form id="language-server" class="form" @submit.prevent="useAndTry">
      <p class="soft">
        Ollama, llama.cpp, LM Studio or vLLM can run a larger model, or many requests at once. Its sentences pass the
        same checks.
      </p>
      <label
        >Address <input v-model="server.address" class="field" placeholder="http://localhost:11434" required
      /></label>
      <label>Model <input v-model="server.model" class="field" placeholder="If it has several" /></label>
      <label>
        Key
        <input
          v-model="key"
          class="field"
          type="password"
          autocomplete="off"
          :placeholder="app.settings?.server ? 'As before' : 'If it needs one'"
        />
      </label>
      <label
        >Requests at once <input v-model="server.slots" class="field" type="number" min="1" max="256" required
      /></label>
      <label
        >Seconds of silence allowed
        <input v-model="server.timeout" class="field" type="number" min="1" max="3600" required
      /></label>
      <p v-if="warning" class="warning" role="status">{{ warning }}</p>
      <p v-if="failure" class="warning" role="alert">{{ failure }}</p>
    </form>
    <template #actions>
      <span class="spacer" />
      <button class="button" @click="emit('close')">{{ failure ? 'Close' : 'Cancel' }}</button>
      <button class="button primary" form="language-server" :disabled="isTrying">
        {{ isTrying ? 'Trying it…' : warning ? 'Agree, and use it' : 'Use it' }}
      </button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.warning {
  color: var(--warning);
  overflow-wrap: anywhere;
}
</style>
