<script setup lang="ts">
import { ref } from 'vue'
import { type Part, PART_NAMES, PARTS } from '#shared/description.ts'
import { DRAFTED_LANGUAGES, languageName } from '#shared/languages.ts'
import { formatCount } from '#shared/text.ts'
import ModalDialog from '../../components/ModalDialog.vue'
import { startTranslating } from './start-translating.ts'

const { works } = defineProps<{ works: string[] }>()
const emit = defineEmits<{ close: [] }>()

const language = ref<string>('fr')
const parts = ref<Part[]>(['label'])

function start(): void {
  void startTranslating({ works, language: language.value, parts: [...parts.value], replacesOutdated: false })
  emit('close')
}
</script>

<template>
  <ModalDialog :title="`Translate ${formatCount(works.length, 'work')}`" :width="520" @close="emit('close')">
    <p class="soft">
      The language model drafts each text, and a person approves it. Finish the English first, since a translation
      lapses when that changes. To type any other language, add it in Describe.
    </p>
    <fieldset class="row">
      <legend class="eyebrow">Into</legend>
      <label v-for="tag in DRAFTED_LANGUAGES" :key="tag" class="row">
        <input v-model="language" type="radio" name="language" :value="tag" />{{ languageName(tag) }}
      </label>
    </fieldset>
    <fieldset class="row">
      <legend class="eyebrow">Texts</legend>
      <label v-for="part in PARTS" :key="part" class="row"
        ><input v-model="parts" type="checkbox" :value="part" />{{ PART_NAMES[part] }}</label
      >
    </fieldset>
    <template #actions>
      <span class="spacer" />
      <button class="button" @click="emit('close')">Cancel</button>
      <button class="button primary" :disabled="!parts.length" @click="start">Translate</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
fieldset {
  flex-wrap: wrap;
}
label {
  gap: 3px;
}
</style>
