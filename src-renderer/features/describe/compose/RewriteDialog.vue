<script setup lang="ts">
import { useEventListener } from '@vueuse/core'
import { computed, onMounted, onUnmounted, ref, shallowRef } from 'vue'
import {
  type Rewrite,
  REWRITE_NAMES,
  type RewriteProposal,
  type RewriteRequest,
  wordLimitOf,
} from '#shared/api/compose.ts'
import { PART_NAMES, plainText } from '#shared/description.ts'
import { countWords, formatCount } from '#shared/text.ts'
import ModalDialog from '../../../components/ModalDialog.vue'
import { ask } from '../../../engine.ts'
import { useJobStore } from '../../../stores/jobs.ts'
import TextChanges from '../TextChanges.vue'

const { work, part, how, before } = defineProps<{
  work: string
  part: RewriteRequest['part']
  how: Rewrite
  before: string
}>()
const emit = defineEmits<{ accept: [job: string]; close: [] }>()

const jobs = useJobStore()
const words = ref<number>()
const jobId = ref<string>()
const proposal = shallowRef<RewriteProposal>()
const running = computed(() => jobs.unfinished.find(({ id }) => id === jobId.value))
const after = computed(() => plainText(proposal.value?.sentences ?? []))
const isChanged = computed(() => proposal.value !== undefined && after.value !== proposal.value.before)
let isClosed = false

async function propose(): Promise<void> {
  proposal.value = undefined
  const job = await ask('rewrite.propose', { work, part, how, words: words.value })
  jobId.value = job.id
  if (isClosed) return stop()
  proposal.value = (await jobs.waitFor(job))?.result
  // A failure is reported by the jobs' store.
  if (!proposal.value && !isClosed) emit('close')
}

async function stop(): Promise<void> {
  isClosed = true
  if (jobId.value && !proposal.value) await ask('jobs.cancel', { id: jobId.value })
}
onUnmounted(stop)
useEventListener('beforeunload', stop)

onMounted(async () => {
  if (how === 'fit') words.value = wordLimitOf(part, await ask('style.read')) ?? countWords(before)
  else await propose()
})
</script>

<template>
  <ModalDialog :title="`${REWRITE_NAMES[how]}: ${PART_NAMES[part].toLowerCase()}`" :width="620" @close="emit('close')">
    <form v-if="how === 'fit'" class="row" @submit.prevent="propose">
      <label class="row">
        At most <input v-model="words" class="field" type="number" min="5" max="5000" required /> words
      </label>
      <button class="button" :disabled="!!running">Fit</button>
    </form>
    <TextChanges v-if="proposal" :before="proposal.before" :after="after" />
    <p v-else class="prose" :class="{ soft: !running?.writing?.text }">{{ running?.writing?.text || before }}</p>
    <p class="soft" role="status">
      <template v-if="running">Writing. Each sentence appears once it has been checked against the text.</template>
      <template v-else-if="isChanged"
        >From {{ countWords(before) }} to {{ formatCount(countWords(after), 'word') }}.
      </template>
      {{ proposal?.remark }}
    </p>
    <template #actions>
      <span class="spacer" />
      <button class="button" @click="emit('close')">{{ running ? 'Stop' : 'Keep the old text' }}</button>
      <button class="button primary" :disabled="!isChanged" @click="jobId && emit('accept', jobId)">
        Use the new text
      </button>
    </template>
  </ModalDialog>
</template>

<style scoped>
input {
  width: 80px;
}
.prose {
  font-size: 15px;
}
</style>
