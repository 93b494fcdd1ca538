<script setup lang="ts">
import { until } from '@vueuse/core'
import { computed, nextTick, ref, watch } from 'vue'
import type { WorkSubject } from '#shared/api/facts.ts'
import { messageOf } from '#shared/problem.ts'
import ModalDialog from '../../../components/ModalDialog.vue'
import { useQuery } from '../../../composables/useQuery.ts'
import { ask } from '../../../engine.ts'
import type { Editing } from '../useDescription.ts'

const { suggestions, setSubject } = defineProps<{ suggestions: WorkSubject[]; setSubject: Editing['setSubject'] }>()
const emit = defineEmits<{ close: [] }>()

const query = ref('')
const { data: found, isPending } = useQuery(() => ask('subject.search', { query: query.value }))
/** The handbook's matches, and then the typed words as an article's title. Before any typing, the suggestions. */
const options = computed(() => {
  const typed = query.value.trim()
  const subjects = typed ? (found.value ?? []) : suggestions
  const fromHandbook = subjects.map(({ name, notation, reason }) => ({ name, heading: name, notation, text: reason }))
  const text = 'For a subject that the handbook lacks. The article must be in your library.'
  return typed
    ? [...fromHandbook, { name: typed, heading: `The article “${typed}”`, notation: null, text }]
    : fromHandbook
})
const activeIndex = ref(0)
const optionId = (index: number) => `subject-option-${index}`
const problem = ref('')
const isSaving = ref(false)
watch(query, () => {
  activeIndex.value = 0
  problem.value = ''
})

function move(offset: 1 | -1): void {
  activeIndex.value = Math.max(0, Math.min(options.value.length - 1, activeIndex.value + offset))
  document.getElementById(optionId(activeIndex.value))?.scrollIntoView({ block: 'nearest' })
}

async function choose(name: string | undefined): Promise<void> {
  if (!name || isSaving.value) return
  isSaving.value = true
  try {
    if (await setSubject(name)) emit('close')
  } catch (error) {
    problem.value = messageOf(error)
  } finally {
    isSaving.value = false
  }
}

/** Enter may come before the results for the last keystrokes. */
async function chooseActive(): Promise<void> {
  await nextTick()
  await until(isPending).toBe(false)
  await choose(options.value[activeIndex.value]?.name)
}
</script>

<template>
  <ModalDialog title="Set the subject" :width="600" @close="emit('close')">
    <input
      v-model="query"
      class="field"
      role="combobox"
      maxlength="300"
      placeholder="A story, a figure, an Iconclass notation or an article’s title"
      aria-label="Subject"
      aria-autocomplete="list"
      aria-controls="subject-options"
      :aria-expanded="options.length > 0"
      :aria-activedescendant="options.length ? optionId(activeIndex) : undefined"
      @keydown.down.prevent="move(1)"
      @keydown.up.prevent="move(-1)"
      @keydown.enter.prevent="chooseActive"
    />
    <p v-if="problem" role="alert">{{ problem }}</p>
    <div class="found">
      <ul v-show="options.length" id="subject-options" role="listbox" aria-label="Subjects">
        <li
          v-for="({ name, heading, notation, text }, index) in options"
          :id="optionId(index)"
          :key="heading"
          role="option"
          :aria-selected="index === activeIndex"
          @click="choose(name)"
        >
          <span class="row"
            ><strong class="spacer">{{ heading }}</strong> <span class="soft">{{ notation }}</span></span
          >
          <span class="clip-two-lines soft">{{ text }}</span>
        </li>
      </ul>
      <p v-if="!options.length" class="soft">Type a name, such as Annunciation, Jerome or Diana and Actaeon.</p>
    </div>
    <template #actions>
      <span class="soft spacer">Setting a subject labels its article Theme.</span>
      <button class="button" @click="emit('close')">Cancel</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
/* A fixed height keeps the search box still while the results change. */
.found {
  height: min(380px, 40vh);
}
ul {
  max-height: 100%;
  overflow-y: auto;
}
li {
  padding: 7px 10px;
  border-radius: 7px;
  cursor: pointer;
}
li:hover,
li[aria-selected='true'] {
  background: var(--panel);
}
li[aria-selected='true'] {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}
strong {
  font: 600 16px/1.4 var(--serif);
}
[role='alert'] {
  color: var(--accent);
}
</style>
