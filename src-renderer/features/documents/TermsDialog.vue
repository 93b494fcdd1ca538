<script setup lang="ts">
import { computed, ref, watchEffect } from 'vue'
import { formatCount, formatList } from '#shared/text.ts'
import ModalDialog from '../../components/ModalDialog.vue'
import type { TermsQuestion } from './store.ts'

const { question } = defineProps<{ question: TermsQuestion }>()

const MAX_NAMES = 4

const mayQuote = ref(false)
const credit = ref('')
const licence = ref('')
// A second drop replaces the question, and must not inherit the first one's answer.
watchEffect(() => {
  mayQuote.value = question.initial.mayQuote
  credit.value = question.initial.credit
  licence.value = question.initial.licence
})

const listedNames = computed(() => {
  const { names } = question
  if (names.length <= MAX_NAMES) return formatList(names)
  return formatList([...names.slice(0, MAX_NAMES - 1), formatCount(names.length - MAX_NAMES + 1, 'other')])
})
</script>

<template>
  <ModalDialog :title="question.title" :width="560" @close="question.answer(null)">
    <p class="names">{{ listedNames }}</p>
    <form id="terms" class="form" @submit.prevent="question.answer({ mayQuote, credit, licence })">
      <fieldset class="box question">
        <legend>May drafts quote these documents?</legend>
        <label class="row">
          <input v-model="mayQuote" type="radio" name="quote" :value="false" /> No, they are only for reading and
          checking
        </label>
        <label class="row">
          <input v-model="mayQuote" type="radio" name="quote" :value="true" /> Yes, their words may be drafted and
          published
        </label>
      </fieldset>
      <template v-if="mayQuote">
        <label
          >Credit
          <input v-model="credit" class="field" maxlength="500" placeholder="None, for the museum’s own writing"
        /></label>
        <label
          >Licence <input v-model="licence" class="field" maxlength="200" placeholder="As in the house style"
        /></label>
      </template>
    </form>
    <p class="soft">{{ question.note }}</p>
    <template #actions>
      <span class="spacer" />
      <button class="button" @click="question.answer(null)">Cancel</button>
      <button class="button primary" form="terms">{{ question.confirmLabel }}</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.names {
  overflow-wrap: anywhere;
}
.form > label:not(.check) {
  grid-template-columns: 80px minmax(0, 1fr);
}
input::placeholder {
  color: var(--soft);
}
</style>
