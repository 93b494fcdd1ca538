<script setup lang="ts">
import { useEventListener } from '@vueuse/core'
import { onMounted, ref, useTemplateRef } from 'vue'
import { COLUMN_USES, type ColumnUse, type HouseStyle, SPELLINGS } from '#shared/api/review.ts'
import ModalDialog from '../../components/ModalDialog.vue'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'

const emit = defineEmits<{ close: [] }>()

const LIMIT_NAMES = {
  altWords: 'Alt text, at most',
  labelLeast: 'Wall label, at least',
  labelWords: 'Wall label, at most',
  sentenceWords: 'A label’s sentence, at most',
  webWords: 'Web description, at most',
} as const

const app = useAppStore()
const style = ref<HouseStyle>()
const columns = ref<{ header: string; example: string; use: ColumnUse | '' }[]>([])
onMounted(async () => {
  const [stored, unmappedColumns] = await Promise.all([ask('style.read'), ask('style.columns')])
  const uses = new Map(Object.entries(stored.columns))
  style.value = stored
  columns.value = unmappedColumns.map((column) => ({ ...column, use: uses.get(column.header) ?? '' }))
})

const form = useTemplateRef('form')

async function save(): Promise<void> {
  const marked = columns.value.flatMap(({ header, use }) => (use ? [[header, use] as const] : []))
  if (style.value) await app.trackSave(ask('style.change', { ...style.value, columns: Object.fromEntries(marked) }))
}
useEventListener('beforeunload', save)

/** Closing saves too, so that a stray Escape loses nothing. Only Cancel discards. */
async function saveAndClose(): Promise<void> {
  if (form.value?.reportValidity() === false) return
  await save()
  emit('close')
  app.dataVersion++
}
</script>

<template>
  <ModalDialog title="House style" :width="600" @close="saveAndClose">
    <form v-if="style" id="house-style" ref="form" class="form" @submit.prevent="saveAndClose">
      <label class="check row">
        <input v-model="style.factsOnly" type="checkbox" /> Facts only
        <span class="soft">Drafts use no Wikipedia wording, so you can publish them under CC0.</span>
      </label>
      <label>Licence of your texts <input v-model="style.licence" class="field" maxlength="200" required /></label>
      <label>
        Spelling
        <select v-model="style.spelling" class="field">
          <option v-for="(name, value) in SPELLINGS" :key="value" :value="value">{{ name }}</option>
        </select>
      </label>
      <label>
        Voice, for the language model
        <textarea
          v-model="style.voice"
          class="field"
          rows="3"
          maxlength="1000"
          placeholder="Such as: Use the present tense. Explain any art term. Two approved labels go with it, as examples."
        />
      </label>
      <h3 class="eyebrow">Length in words</h3>
      <label v-for="(name, limit) in LIMIT_NAMES" :key="limit">
        {{ name }} <input v-model="style[limit]" class="field" type="number" min="1" max="5000" required />
      </label>
      <h3 class="eyebrow">The catalogue’s other columns</h3>
      <p class="soft">
        {{
          columns.length
            ? 'Your own writing is preferred to an article. A column that is kept private reaches no draft and no export.'
            : 'It has none. Import one with notes, biographies or inscriptions, and drafts can use them.'
        }}
      </p>
      <label v-for="column in columns" :key="column.header">
        <span class="clip" :title="column.example"
          >{{ column.header }} <span class="soft">{{ column.example }}</span></span
        >
        <select v-model="column.use" class="field" :aria-label="column.header">
          <option value="">Keep private</option>
          <option v-for="(name, use) in COLUMN_USES" :key="use" :value="use">{{ name }}</option>
        </select>
      </label>
    </form>
    <template #actions>
      <span class="spacer" />
      <button class="button" @click="emit('close')">Cancel</button>
      <button class="button primary" form="house-style">Save</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
textarea.field {
  height: auto;
  padding-block: 6px;
}
h3 {
  margin: 10px 0 0;
}
.clip {
  padding-right: 10px;
}
</style>
