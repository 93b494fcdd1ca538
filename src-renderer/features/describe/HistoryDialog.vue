<script setup lang="ts">
import { computed, ref } from 'vue'
import type { TextStatus } from '#shared/api/describe.ts'
import { formatTextStatus } from '#shared/api/review.ts'
import { plainText, TEXT_PART_NAMES, type TextPart } from '#shared/description.ts'
import { isTranslation } from '#shared/languages.ts'
import { formatDateTime } from '#shared/text.ts'
import ModalDialog from '../../components/ModalDialog.vue'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import TextChanges from './TextChanges.vue'

const { work, language, statuses } = defineProps<{
  work: string
  language: string
  /** Of each text that the work can have in this language. */
  statuses: Partial<Record<TextPart, TextStatus>>
}>()
defineEmits<{ restore: [version: number]; discard: [TextPart]; close: [] }>()

const app = useAppStore()
const texts = Object.entries(statuses) as [TextPart, TextStatus][]
const [lastEdited] = texts.filter(([, { state }]) => state !== 'draft').sort(([, a], [, b]) => b.at.localeCompare(a.at))
/** The part whose history is shown. At first it is the one that was edited last. */
const part = ref(lastEdited?.[0] ?? (isTranslation(language) ? 'label' : 'content'))
const { data: history } = useQuery(() => ask('describe.history', { work, language, part: part.value }))

/** Newest first, each with the previous version's text for the diff. */
const versions = computed(() =>
  history.value?.map((version, index, all) => ({
    ...version,
    when: formatDateTime(version.at),
    before: plainText((all[index + 1] ?? version).sentences),
  })),
)
</script>

<template>
  <ModalDialog title="History" :width="780" @close="$emit('close')">
    <div class="segments">
      <button
        v-for="[candidate] in texts"
        :key="candidate"
        :aria-pressed="candidate === part"
        @click="part = candidate"
      >
        {{ TEXT_PART_NAMES[candidate] }}
      </button>
    </div>
    <ol>
      <li v-for="(version, index) in versions" :key="version.id">
        <div class="row">
          <strong>{{ formatTextStatus(version) }}</strong>
          <span class="soft spacer">{{ version.when }}</span>
          <button v-if="index && app.isWritable" class="link" @click="$emit('restore', version.id)">Restore</button>
        </div>
        <TextChanges :before="version.before" :after="plainText(version.sentences)" :language="language" />
      </li>
    </ol>
    <p v-if="versions?.length === 0" class="soft">
      {{
        isTranslation(language)
          ? 'This text has no version yet.'
          : 'This text is drafted from Content, Form and Context until you edit or approve it.'
      }}
    </p>
    <template v-if="app.isWritable && statuses[part]?.state !== 'draft'" #actions>
      <span class="soft spacer">Your version stays in this list.</span>
      <button class="button" @click="$emit('discard', part)">Go back to a draft</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.segments {
  flex-wrap: wrap;
  justify-self: start;
}
li {
  padding: 10px 0;
  border-top: 1px solid var(--line);
}
strong {
  font-weight: 600;
}
</style>
