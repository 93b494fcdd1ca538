<script setup lang="ts">
import { useEventListener } from '@vueuse/core'
import { nextTick, onMounted, ref, useTemplateRef } from 'vue'
import type { Work } from '#shared/work.ts'
import ModalDialog from '../../components/ModalDialog.vue'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'

const { work, about } = defineProps<{ work: Work; about: 'work' | 'maker' }>()
const emit = defineEmits<{ close: [] }>()

const app = useAppStore()
const { id, maker } = work
const note = {
  work: {
    title: 'Note on this work',
    hint: 'Say in whole sentences what it shows, or what matters about it. Its drafts put your words before any other source.',
    read: () => ask('works.readNote', { work: id }),
    write: (text: string) => ask('works.writeNote', { work: id, text, by: app.person }),
  },
  maker: {
    title: `Note on ${maker.name}`,
    hint: 'Write two or three sentences, once. The drafts of all this maker’s works use them in place of an article.',
    read: () => ask('makers.readNote', { maker: maker.text }),
    write: (text: string) => ask('makers.writeNote', { maker: maker.text, text, by: app.person }),
  },
}[about]

const text = ref<string>()
const field = useTemplateRef('field')
onMounted(async () => {
  text.value = await note.read()
  await nextTick()
  field.value?.focus()
})

async function save(): Promise<void> {
  if (text.value !== undefined) await app.trackSave(note.write(text.value))
}
useEventListener('beforeunload', save)

/** Closing saves too, so that a stray Escape loses nothing. */
async function saveAndClose(): Promise<void> {
  await save()
  emit('close')
  app.dataVersion++
}
</script>

<template>
  <ModalDialog :title="note.title" :width="600" @close="saveAndClose">
    <p class="soft">{{ note.hint }}</p>
    <!-- Read-only until the stored note has arrived, which would otherwise replace what was typed. -->
    <textarea
      ref="field"
      v-model="text"
      class="box prose"
      rows="6"
      maxlength="20000"
      aria-label="Note"
      :readonly="text === undefined"
      @keydown.ctrl.enter="saveAndClose"
    />
    <template #actions>
      <span class="soft spacer">Notes in a column of your catalogue can be marked in House style.</span>
      <button class="button primary" @click="saveAndClose">Done</button>
    </template>
  </ModalDialog>
</template>
