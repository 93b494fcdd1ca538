<script setup lang="ts">
import { storeToRefs } from 'pinia'
import { ref, watch } from 'vue'
import { usePromptStore } from '../stores/prompts.ts'
import ModalDialog from './ModalDialog.vue'

const { current } = storeToRefs(usePromptStore())
const typed = ref('')
watch(current, (prompt) => (typed.value = prompt?.field?.value ?? ''))
</script>

<template>
  <ModalDialog
    v-if="current"
    :title="current.title"
    :width="current.lines ? 560 : undefined"
    @close="current?.answer(null)"
  >
    <p class="soft">{{ current.text }}</p>
    <ul v-if="current.lines">
      <li v-for="line in current.lines" :key="line">{{ line }}</li>
    </ul>
    <form id="prompt" @submit.prevent="current.answer(typed.trim())">
      <label v-if="current.field" class="row">
        {{ current.field.label }} <input v-model="typed" class="field spacer" maxlength="200" />
      </label>
    </form>
    <template #actions>
      <span class="spacer" />
      <button class="button" @click="current.answer(null)">Cancel</button>
      <button v-if="current.alternativeLabel" class="button" @click="current.answer(current.alternativeLabel)">
        {{ current.alternativeLabel }}
      </button>
      <button class="button primary" form="prompt" :disabled="current.field && !typed.trim()">
        {{ current.confirmLabel }}
      </button>
    </template>
  </ModalDialog>
</template>
