<script setup lang="ts">
import { computed, ref } from 'vue'
import type { EditsReport } from '#shared/api/edits.ts'
import { fileName } from '#shared/files.ts'
import { textName } from '#shared/text-keys.ts'
import { formatCount } from '#shared/text.ts'
import ModalDialog from '../../components/ModalDialog.vue'
import ProblemList from '../../components/ProblemList.vue'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import TextChanges from '../describe/TextChanges.vue'

const { preview } = defineProps<{ preview: EditsReport }>()
defineEmits<{ answer: [by: string | null] }>()

const MAX_WORKS_SHOWN = 200

const editor = ref('')
const needsName = preview.edits.some(({ by }) => !by)
const conflictCount = preview.edits.filter(({ isConflict }) => isConflict).length
const works = [...new Set([...preview.edits, ...preview.comments].map(({ work }) => work))]
const { data: cards } = useQuery(() => ask('works.cards', { ids: works.slice(0, MAX_WORKS_SHOWN) }))
const sections = computed(() =>
  cards.value?.map(({ id, title }) => ({
    id,
    title,
    edits: preview.edits.filter(({ work }) => work === id),
    comments: preview.comments.filter(({ work }) => work === id),
  })),
)
const summary = [
  formatCount(preview.edits.length - conflictCount, 'edited text'),
  formatCount(conflictCount, 'conflict'),
  formatCount(preview.comments.length, 'comment'),
  `${preview.unchanged.toLocaleString('en')} unchanged`,
].join(', ')
</script>

<template>
  <ModalDialog :title="`Edits in ${fileName(preview.path)}`" :width="780" @close="$emit('answer', null)">
    <label v-if="needsName" class="row box question">
      Some changes were not tracked. Who edited this file?
      <input v-model="editor" class="field" maxlength="200" />
    </label>
    <ProblemList v-if="preview.problems.length" :problems="preview.problems" />
    <section v-for="{ id, title, edits, comments } in sections" :key="id" :aria-label="title">
      <h3>
        {{ title }} <span class="soft">{{ id }}</span>
      </h3>
      <div v-for="edit in edits" :key="textName(edit)">
        <p class="eyebrow">{{ textName(edit) }}{{ edit.by ? ` · ${edit.by}` : '' }}</p>
        <TextChanges :before="edit.before" :after="edit.after" :language="edit.language" />
        <p v-if="edit.isConflict" class="conflict">
          Conflict: this text has changed here too, and stays as it is. You can choose between the two in Describe.
        </p>
      </div>
      <p v-for="({ part, language, by, quote, text }, index) in comments" :key="index" class="offer">
        <strong>{{ by }}</strong>
        <span class="soft"
          >{{ part ? `, ${textName({ part, language })}` : ''
          }}<template v-if="quote"
            >, on “<bdi>{{ quote }}</bdi
            >”</template
          ></span
        >: <bdi>{{ text }}</bdi>
      </p>
    </section>
    <p v-if="works.length > MAX_WORKS_SHOWN" class="soft">
      And {{ formatCount(works.length - MAX_WORKS_SHOWN, 'other work') }}.
    </p>
    <template #actions>
      <span class="soft spacer" role="status">{{ summary }}. An edited text needs approving again.</span>
      <button class="button" @click="$emit('answer', null)">Cancel</button>
      <button class="button primary" :disabled="needsName && !editor.trim()" @click="$emit('answer', editor.trim())">
        Take in
      </button>
    </template>
  </ModalDialog>
</template>

<style scoped>
section {
  display: grid;
  gap: 8px;
  padding-top: 12px;
  border-top: 1px solid var(--line);
  overflow-wrap: anywhere;
}
h3,
strong {
  font-weight: 600;
}
h3 .soft {
  font-weight: 400;
}
.eyebrow {
  margin-bottom: 2px;
}
.conflict {
  color: var(--warning);
}
</style>
