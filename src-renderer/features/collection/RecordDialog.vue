<script setup lang="ts">
import { computed, nextTick, onMounted, reactive, shallowRef, useTemplateRef } from 'vue'
import type { RecordDetails, RecordEdit } from '#shared/api/records.ts'
import { EDITABLE_FIELDS, type EditableField, FIELD_NAMES, hasTrait } from '#shared/records/fields.ts'
import { formatCount } from '#shared/text.ts'
import ModalDialog from '../../components/ModalDialog.vue'
import WorkList from '../../components/WorkList.vue'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { useNoticeStore } from '../../stores/notices.ts'

const props = defineProps<{ works: string[] }>()
const emit = defineEmits<{ close: [] }>()

const PLACEHOLDERS: Partial<Record<EditableField, string>> = {
  subject: 'What it shows. Put a semicolon between terms',
  iconclass: 'One or more notations, such as 73B64',
}

const app = useAppStore()
/** A snapshot, because the list behind the dialog may change while it is open. */
const works = [...props.works]
const isSingle = works.length === 1
const [firstWork] = works
const details = shallowRef<RecordDetails>()
const typed = reactive<RecordEdit['fields']>({})
const form = useTemplateRef('form')
onMounted(async () => {
  if (isSingle && firstWork !== undefined) details.value = await ask('records.read', { work: firstWork })
  await nextTick()
  form.value?.querySelector('input')?.focus()
})

/**
 * The fields that differ from the record. In a bulk edit an empty field is left out, so that nothing is wiped by
 * accident.
 */
const changes = computed(() =>
  Object.fromEntries(
    Object.entries(typed).filter(
      ([field, text]) => text.trim() !== (details.value?.fields[field as EditableField] ?? ''),
    ),
  ),
)
const fieldValue = (field: EditableField) => typed[field] ?? details.value?.fields[field] ?? ''

function onInput(field: EditableField, { target }: Event): void {
  typed[field] = (target as HTMLInputElement).value
}

/** Refuses to close with unsaved changes, so that a stray Escape loses nothing. */
function requestClose(): void {
  if (Object.keys(changes.value).length) useNoticeStore().show('Save your changes, or choose Cancel.')
  else emit('close')
}

async function save(): Promise<void> {
  const changed = await app.trackSave(ask('records.edit', { works, fields: changes.value }))
  emit('close')
  useNoticeStore().show(`${formatCount(changed, 'record')} changed. Undo takes that back.`)
  await app.refresh()
}
</script>

<template>
  <ModalDialog
    :title="isSingle ? `Record of ${firstWork}` : `Edit ${formatCount(works.length, 'record')}`"
    :width="680"
    @close="requestClose"
  >
    <p class="soft">
      {{ isSingle ? '' : 'What you type goes into each of these works. An empty field stays as it is.' }}
      Your edits are kept when the catalogue is imported again.
    </p>
    <WorkList v-if="!isSingle" :works="works" />
    <form v-if="details || !isSingle" id="record" ref="form" @submit.prevent="save">
      <template v-for="field in EDITABLE_FIELDS" :key="field">
        <label :for="`record-${field}`">{{ FIELD_NAMES[field] }}</label>
        <component
          :is="hasTrait(field, 'multiline') ? 'textarea' : 'input'"
          :id="`record-${field}`"
          class="field"
          maxlength="100000"
          :placeholder="PLACEHOLDERS[field]"
          :value="fieldValue(field)"
          @input="onInput(field, $event)"
        />
        <p v-if="details?.edits[field] !== undefined" class="soft imported-value">
          <span class="clip">The catalogue says “{{ details.edits[field] }}”.</span>
          <button type="button" class="link" @click="typed[field] = details.edits[field]">Use that</button>
        </p>
      </template>
    </form>
    <details v-if="details && Object.keys(details.cells).length">
      <summary>Every column, as imported</summary>
      <dl>
        <template v-for="[header, cell] in Object.entries(details.cells).filter(([, text]) => text)" :key="header">
          <dt class="soft">{{ header }}</dt>
          <dd>{{ cell }}</dd>
        </template>
      </dl>
    </details>
    <template #actions>
      <span class="spacer" />
      <button class="button" @click="emit('close')">Cancel</button>
      <button class="button primary" form="record" :disabled="!app.isWritable || !Object.keys(changes).length">
        Save
      </button>
    </template>
  </ModalDialog>
</template>

<style scoped>
form,
dl {
  display: grid;
  grid-template-columns: 140px minmax(0, 1fr);
  gap: 8px 12px;
  align-items: baseline;
  overflow-wrap: anywhere;
}
textarea.field {
  height: 90px;
  padding-block: 6px;
}
.imported-value {
  display: flex;
  grid-column: 2;
  gap: 8px;
  margin-top: -4px;
  white-space: nowrap;
}
dd {
  margin: 0;
}
</style>
