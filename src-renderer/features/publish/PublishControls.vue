<script setup lang="ts">
import { computed } from 'vue'
import { LABEL_SIZES, needsAddress, PAPERS, RETURN_EXTRAS } from '#shared/api/publish.ts'
import { PART_NAMES, PARTS, TEXT_PARTS } from '#shared/description.ts'
import { languageName, ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { textName, toTextKey } from '#shared/text-keys.ts'
import { capitalise } from '#shared/text.ts'
import LanguageChoice from '../translate/LanguageChoice.vue'
import type { PublishOptions } from './usePublishOptions.ts'

const { languages } = defineProps<{ languages: string[] }>()
const options = defineModel<PublishOptions>({ required: true })

const layoutNames = computed(() => {
  const languageCount = new Set(options.value.labelLanguages.filter(Boolean)).size
  const sizes = Object.entries(LABEL_SIZES).map(([name, { one, two }]) => {
    const { width, height, points } = languageCount > 1 ? two : one
    return [name, `${capitalise(name)}: ${width} × ${height} mm, ${points} pt`]
  })
  return { ...Object.fromEntries(sizes), booklet: 'Large-print booklet, 18 pt' } as Record<string, string>
})

/** By key. */
const returnColumnNames = computed(() => {
  const refs = languages.flatMap((language) =>
    (language === ORIGINAL_LANGUAGE ? PARTS : TEXT_PARTS).map((part) => ({ part, language })),
  )
  const { id, ...extras } = RETURN_EXTRAS
  return { id, ...Object.fromEntries(refs.map((ref) => [toTextKey(ref), textName(ref)])), ...extras }
})

function toggleLanguage(language: string): void {
  const omitted = options.value.omittedLanguages
  options.value.omittedLanguages = omitted.includes(language)
    ? omitted.filter((other) => other !== language)
    : [...omitted, language]
}
</script>

<template>
  <fieldset v-if="options.format === 'return'" class="headers">
    <legend class="eyebrow">Your system’s header for each column that goes back</legend>
    <label v-for="(name, key) in returnColumnNames" :key="key" class="soft">
      {{ name }} <input v-model="options.returnHeaders[key]" class="field" maxlength="200" placeholder="Left out" />
    </label>
  </fieldset>
  <div v-else-if="options.format === 'wall-labels'" class="form">
    <label>
      Size
      <select v-model="options.layout" class="field">
        <option v-for="(name, layout) in layoutNames" :key="layout" :value="layout">{{ name }}</option>
      </select>
    </label>
    <label>
      Paper
      <select v-model="options.paper" class="field">
        <option v-for="(name, paper) in PAPERS" :key="paper" :value="paper">{{ name }}</option>
      </select>
    </label>
    <label v-for="(name, index) in ['First language', 'Second language']" :key="name">
      {{ name }}
      <select v-model="options.labelLanguages[index]" class="field">
        <option v-if="index" value="">None</option>
        <option v-for="language in languages" :key="language" :value="language">{{ languageName(language) }}</option>
      </select>
    </label>
  </div>
  <template v-else>
    <fieldset class="row">
      <legend class="eyebrow">Texts</legend>
      <label v-for="part in PARTS" :key="part" class="row"
        ><input v-model="options.parts" type="checkbox" :value="part" />{{ PART_NAMES[part] }}</label
      >
    </fieldset>
    <fieldset v-if="options.format === 'docx' || (languages.length > 1 && options.format !== 'paper')" class="row">
      <legend class="eyebrow">Languages</legend>
      <label v-for="language in languages" :key="language" class="row">
        <input
          type="checkbox"
          :checked="!options.omittedLanguages.includes(language)"
          @change="toggleLanguage(language)"
        />{{ languageName(language) }}
      </label>
      <LanguageChoice
        v-if="options.format === 'docx'"
        :except="languages"
        @choose="options.addedLanguages.push($event)"
      />
    </fieldset>
  </template>
  <label v-if="options.format === 'return'" class="row"
    ><input v-model="options.again" type="checkbox" /> Also what earlier return files have carried</label
  >
  <label v-else class="row"
    ><input v-model="options.unapproved" type="checkbox" /> Also texts that nobody has approved, marked as such</label
  >
  <label v-if="options.format === 'csv' || options.format === 'xlsx'" class="row">
    <input v-model="options.ownColumns" type="checkbox" /> Every work, with all your own columns. Not for the public
  </label>
  <label v-if="needsAddress(options.format)" class="row">
    The folder’s web address
    <input v-model="options.baseUrl" class="field spacer" placeholder="https://example.org/collection" />
  </label>
</template>

<style scoped>
fieldset {
  flex-wrap: wrap;
  min-width: 0;
}
fieldset label {
  gap: 3px;
}
.headers {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 8px;
  max-height: 250px;
  overflow-y: auto;
}
.headers label {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: end;
}
</style>
