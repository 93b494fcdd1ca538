<script setup lang="ts">
import { nextTick, ref, useTemplateRef, watch } from 'vue'
import { useApp } from '../../stores/app.ts'
import { useQuestions } from '../../stores/questions.ts'

/** `typed` is text that has not been saved yet, which stays in view until it has. */
const { saved, typed = undefined } = defineProps<{ name: string; heading: string; saved: string; typed?: string }>()
const emit = defineEmits<{ type: [text: string]; save: [] }>()

const app = useApp()
const field = useTemplateRef('field')
const isEditing = ref(typed !== undefined)
const text = ref(typed ?? saved)

// A redraft or an undo changes the text from outside, while the field may still be open.
watch(
  () => saved,
  () => typed === undefined && document.activeElement !== field.value && (text.value = saved),
)

async function begin(): Promise<void> {
  if (!app.isWritable || !(await useQuestions().needName())) return
  text.value = typed ?? saved
  isEditing.value = true
  await nextTick()
  // A dialog that has just closed gives the focus back first.
  setTimeout(() => field.value?.focus())
}

function end(): void {
  emit('save')
  isEditing.value = false
}
</script>

<template>
  <section>
    <div class="head">
      <h2 class="eyebrow">{{ heading }}</h2>
      <button v-if="isEditing" class="link soft" @mousedown.prevent @click="end">Done</button>
      <button v-else-if="app.isWritable" class="link soft" :aria-label="`Edit ${name}`" @click="begin">Edit</button>
    </div>
    <textarea
      v-if="isEditing || typed !== undefined"
      ref="field"
      v-model="text"
      class="prose"
      :aria-label="name"
      @input="emit('type', text)"
      @focus="isEditing = true"
      @blur="emit('save')"
      @keydown.esc="end"
      @keydown.ctrl.enter="end"
      @keydown.ctrl.s.prevent="emit('save')"
      @keydown.meta.s.prevent="emit('save')"
    />
    <div v-else-if="saved" @dblclick="begin"><slot /></div>
    <p v-else class="soft">Nothing in the record, the picture or the library to go on.</p>
  </section>
</template>

<style scoped>
.head {
  display: flex;
  align-items: baseline;
  justify-content: space-between;
}
.head .eyebrow {
  margin-bottom: 4px;
}
.link {
  font-size: 12px;
}
textarea {
  display: block;
  width: calc(100% + 16px);
  min-height: 3em;
  margin: 0 -8px;
  padding: 3px 7px;
  border: 1px solid var(--line);
  border-radius: 6px;
  outline-offset: -1px;
  background: var(--raised);
  resize: none;
  field-sizing: content;
}
</style>
