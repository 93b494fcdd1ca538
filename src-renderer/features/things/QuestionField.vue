<script setup lang="ts">
import { ref } from 'vue'
import { MAX_QUESTION_LENGTH } from '#shared/api/things.ts'

/** It changes when the question is asked or cleared, and not with each key. */
const question = defineModel<string>({ required: true })
const typed = ref(question.value)
</script>

<template>
  <form class="row" @submit.prevent="question = typed.trim()">
    <input
      v-model="typed"
      class="field spacer"
      type="search"
      :maxlength="MAX_QUESTION_LENGTH"
      aria-label="Ask about the picture"
      placeholder="Ask: which bird? what building?"
      @input="typed || (question = '')"
    />
    <button class="button">Ask</button>
  </form>
</template>

<style scoped>
input {
  min-width: 0;
}
</style>
