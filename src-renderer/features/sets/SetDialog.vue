<script setup lang="ts">
import { X } from '@lucide/vue'
import { WORK_STATES } from '#shared/api/review.ts'
import { LABEL_STATES } from '#shared/api/sets.ts'
import { languageName } from '#shared/languages.ts'
import ModalDialog from '../../components/ModalDialog.vue'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { useReviewStore } from '../describe/store.ts'
import { useSetStore } from './store.ts'

const { name } = defineProps<{ name: string }>()
const emit = defineEmits<{ close: [] }>()

const app = useAppStore()
const store = useSetStore()
const { data: progress } = useQuery(() => ask('sets.progress', { name }))
const countApproved = (language: string) =>
  progress.value?.works.filter(({ labels }) => labels[language] === 'approved').length

function move(work: string, { target }: Event): void {
  const position = target instanceof HTMLInputElement ? Math.round(target.valueAsNumber) : NaN
  if (position >= 1) void store.move(name, work, position)
}

function open(work: string, language: string): void {
  useReviewStore().language = language
  app.openInDescribe(work)
}

/** The dialog closes first, or it would ask for a set that is no longer there. */
function closeAnd(change: (name: string) => Promise<void>): void {
  emit('close')
  void change(name)
}
</script>

<template>
  <ModalDialog :title="name" :width="820" @close="emit('close')">
    <table v-if="progress" class="figures">
      <thead>
        <tr>
          <th>Place</th>
          <th>Work</th>
          <th>English texts</th>
          <th v-for="language in progress.languages" :key="language">
            {{ languageName(language) }} label<br />{{ countApproved(language) }} of
            {{ progress.works.length }} approved
          </th>
          <th>Comments</th>
          <td />
        </tr>
      </thead>
      <tbody>
        <tr v-for="({ id, title, byline, state, labels, comments }, index) in progress.works" :key="id">
          <td>
            <input
              class="field"
              type="number"
              min="1"
              :value="index + 1"
              :disabled="!app.isWritable"
              :aria-label="`Place of ${title}`"
              @change="move(id, $event)"
            />
          </td>
          <th class="work" scope="row">
            {{ title }}<br /><span class="soft">{{ byline }}</span>
          </th>
          <td>
            <span class="row"><span class="dot" :class="state" />{{ WORK_STATES[state] }}</span>
          </td>
          <td v-for="language in progress.languages" :key="language">
            <button
              class="row link"
              :aria-label="`${languageName(language)} label of ${title}: ${LABEL_STATES[labels[language] ?? 'none']}`"
              @click="open(id, language)"
            >
              <span class="dot" :class="labels[language]" />{{ LABEL_STATES[labels[language] ?? 'none'] }}
            </button>
          </td>
          <td>{{ comments || '' }}</td>
          <td>
            <button
              v-if="app.isWritable"
              class="soft"
              :aria-label="`Take ${title} out of the set`"
              @click="store.remove(name, [id])"
            >
              <X :size="15" />
            </button>
          </td>
        </tr>
      </tbody>
    </table>
    <template v-if="app.isWritable" #actions>
      <button class="button" @click="closeAnd(store.rename)">Rename…</button>
      <button class="button" @click="closeAnd(store.delete)">Delete the set</button>
      <span class="soft spacer">Type a place to move a work there.</span>
      <button class="button primary" @click="emit('close')">Done</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.figures :is(th, td) {
  padding: 4px 8px;
  text-align: left;
}
.work {
  width: 100%;
  white-space: normal;
}
.row {
  gap: 6px;
}
input {
  width: 62px;
  height: 28px;
}
.dot.lapsed {
  background: var(--accent);
}
</style>
