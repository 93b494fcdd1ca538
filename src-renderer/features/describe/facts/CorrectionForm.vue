<script setup lang="ts">
import { useTemplateRef } from 'vue'
import { normaliseSpace } from '#shared/text.ts'

const emit = defineEmits<{ save: [text: string]; cancel: [] }>()
const text = defineModel<string>({ required: true })

const field = useTemplateRef('field')

/** Escape saves too, as it does in a text. Only Cancel discards. */
const save = () => emit('save', normaliseSpace(text.value))

defineExpose({ focus: () => field.value?.focus() })
</script>

<template>
  <form @submit.prevent="save">
    <textarea
      ref="field"
      v-model="text"
      class="field"
      maxlength="2000"
      aria-label="Your wording"
      @keydown.enter.prevent="$event.isComposing || $event.repeat || save()"
      @keydown.esc="save"
    />
    <div class="row">
      <span class="soft spacer">Every draft follows.</span>
      <button type="button" class="link soft" @click="emit('cancel')">Cancel</button>
      <button class="button" :disabled="!text.trim()">Save</button>
    </div>
  </form>
</template>

<style scoped>
textarea.field {
  display: block;
  width: 100%;
  height: auto;
  padding: 4px 7px;
  outline-offset: 0;
  font: 14px/1.38 var(--serif);
  resize: none;
  field-sizing: content;
}
.row {
  margin-top: 5px;
  font-size: 12px;
}
.button {
  height: 24px;
}
</style>
