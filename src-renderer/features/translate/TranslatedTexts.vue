<script setup lang="ts">
import { Info, TriangleAlert } from '@lucide/vue'
import { computed, useTemplateRef } from 'vue'
import type { Comment } from '#shared/api/edits.ts'
import type { Translation, TranslationFinding, TypedTranslation } from '#shared/api/translate.ts'
import { isPart, plainText, TEXT_PART_NAMES, type TextPart } from '#shared/description.ts'
import { asDraftedLanguage, directionOf } from '#shared/languages.ts'
import EditablePart from '../describe/EditablePart.vue'
import FlaggedWords from '../describe/FlaggedWords.vue'
import TextChanges from '../describe/TextChanges.vue'
import CommentList from '../edits/CommentList.vue'
import type { Translating } from './useTranslation.ts'

const { translation, parts, findings, comments, translating } = defineProps<{
  translation: Translation
  typedTexts: TypedTranslation
  parts: readonly TextPart[]
  findings: TranslationFinding[]
  comments: Comment[]
  translating: Translating
}>()

/** The label comes straight after its heading. A line that the record lacks has nothing to translate. */
const shownParts = computed(() => {
  const hasText = (part: TextPart) =>
    isPart(part) || translation.texts[part].original || translation.texts[part].sentences.length
  const place = (part: TextPart) => Number(isPart(part)) + Number(isPart(part) && part !== 'label')
  return parts.filter(hasText).toSorted((a, b) => place(a) - place(b))
})
const findingsFor = (part: TextPart) => findings.filter((finding) => finding.part === part)

function canTranslate(part: TextPart): boolean {
  const { original, sentences, isOutdated } = translation.texts[part]
  const isWordedByCode = part === 'maker' || part === 'date'
  return (
    !!asDraftedLanguage(translation.language) &&
    original !== '' &&
    (isOutdated || (!sentences.length && !isWordedByCode))
  )
}

const translate = (part: TextPart) => translating.translate([part], { replacesOutdated: true })

const editors = useTemplateRef('editors')
const edit = (part: TextPart | undefined, range?: TranslationFinding) =>
  editors.value?.find((editor) => editor?.$props.part === part)?.startEditing(range)
defineExpose({ edit })
</script>

<template>
  <EditablePart
    v-for="part in shownParts"
    :key="`${translation.language} ${part}`"
    ref="editors"
    :part="part"
    :language="translation.language"
    :status="translation.texts[part]"
    :saved-text="plainText(translation.texts[part].sentences)"
    :typed-text="typedTexts[part]"
    :findings="findingsFor(part)"
    :empty-text="isPart(part) ? 'Not translated yet.' : 'As the record has it.'"
    @type="translating.setTypedText(part, $event)"
    @save="translating.save"
    @approve="translating.approve([part])"
  >
    <template #actions>
      <button
        v-if="canTranslate(part)"
        class="link soft"
        :aria-label="`Translate ${TEXT_PART_NAMES[part].toLowerCase()}`"
        @click="translate(part)"
      >
        {{ translation.texts[part].sentences.length ? 'Translate again' : 'Translate' }}
      </button>
    </template>
    <template #above>
      <TextChanges
        class="original soft"
        :before="translation.texts[part].originalWas ?? translation.texts[part].original"
        :after="translation.texts[part].original"
      />
    </template>
    <p class="prose" :lang="translation.language" :dir="directionOf(translation.language)">
      <FlaggedWords :text="plainText(translation.texts[part].sentences)" :findings="findingsFor(part)" />
    </p>
    <template #below>
      <p v-for="(finding, index) in findingsFor(part)" :key="index" class="finding" :class="finding.level">
        <component :is="finding.level === 'note' ? Info : TriangleAlert" :size="14" />
        <span>
          <button @click="edit(part, finding)">{{ finding.message }}</button>
          <button
            v-for="word in finding.suggestions"
            :key="word"
            class="link"
            @click="translating.replaceFlaggedWords(finding, word)"
          >
            {{ word }}
          </button>
        </span>
      </p>
      <CommentList
        :comments="comments.filter((comment) => comment.part === part)"
        :current-text="plainText(translation.texts[part].sentences)"
      />
    </template>
  </EditablePart>
</template>

<style scoped>
.original.prose {
  margin-bottom: 4px;
  font-size: 14px;
}
.finding {
  display: grid;
  grid-template-columns: 14px minmax(0, 1fr);
  gap: 6px;
  margin-top: 4px;
  color: var(--soft);
}
.finding.warning {
  color: var(--warning);
}
.finding svg {
  margin-top: 2px;
}
.finding button {
  margin-right: 8px;
  text-align: left;
}
</style>
