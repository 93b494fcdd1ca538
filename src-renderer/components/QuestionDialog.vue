<script setup lang="ts">
import { storeToRefs } from 'pinia'
import { ref, watch } from 'vue'
import { useQuestions } from '../stores/questions.ts'
import ModalDialog from './ModalDialog.vue'

const { current } = storeToRefs(useQuestions())
const typed = ref('')
watch(current, (question) => (typed.value = question?.field?.value ?? ''))
</script>

<template>
  <ModalDialog v-if="current" :title="current.title" @close="current?.answer(null)">
    <p class="soft">{{ current.text }}</p>
    <form id="question" @submit.prevent="current.answer(typed.trim())">
      <label v-if="current.field" class="row">
        {{ current.field.label }} <input v-model="typed" class="field spacer" maxlength="200" />
      </label>
    </form>
    <template #actions>
      <span class="spacer" />
      <button class="button" @click="current.answer(null)">Cancel</button>
      <button class="button primary" form="question" :disabled="current.field && !typed.trim()">
        {{ current.confirm }}
      </button>
    </template>
  </ModalDialog>
</template>
