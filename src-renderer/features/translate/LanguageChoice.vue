<script setup lang="ts">
import { computed } from 'vue'
import { asDraftedLanguage, languageName, listCommonLanguages } from '#shared/languages.ts'

const { except } = defineProps<{ except: string[] }>()
const emit = defineEmits<{ choose: [language: string] }>()

const ALL = listCommonLanguages()
const groups = computed(() => {
  const offered = ALL.filter((language) => !except.includes(language))
  return {
    'Drafted by the language model': offered.filter(asDraftedLanguage),
    'Typed by a person': offered.filter((language) => !asDraftedLanguage(language)),
  }
})

function choose({ target }: Event): void {
  if (!(target instanceof HTMLSelectElement)) return
  emit('choose', target.value)
  target.value = ''
  // The screen's shortcuts are off while a list has the focus.
  target.blur()
}
</script>

<template>
  <select class="field" aria-label="Add a language" @change="choose">
    <option value="" selected disabled>Add a language</option>
    <optgroup v-for="(languages, label) in groups" :key="label" :label="label">
      <option v-for="language in languages" :key="language" :value="language">{{ languageName(language) }}</option>
    </optgroup>
  </select>
</template>

<style scoped>
select {
  width: 140px;
  height: 28px;
  color: var(--soft);
}
</style>
