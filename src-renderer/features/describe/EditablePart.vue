<script setup lang="ts">
import { Check, Sparkles } from '@lucide/vue'
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue'
import { isApproved, isComposedDraft, type Staleness, type TextStatus, TRANSLATOR } from '#shared/api/describe.ts'
import { type Finding, formatTextStatus } from '#shared/api/review.ts'
import { TEXT_PART_NAMES, type TextPart } from '#shared/description.ts'
import { directionOf, ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { countWords, formatCount } from '#shared/text.ts'
import { isTyping } from '../../composables/useKeys.ts'
import { useAppStore } from '../../stores/app.ts'
import { usePromptStore } from '../../stores/prompts.ts'
import FlaggedWords from './FlaggedWords.vue'
import TextChanges from './TextChanges.vue'

const {
  part,
  language = ORIGINAL_LANGUAGE,
  savedText,
  typedText = undefined,
  composedSoFar = undefined,
} = defineProps<{
  part: TextPart
  language?: string
  /** Whether the text is a draft, edited or approved, and whether the facts have changed since it was saved. */
  status: TextStatus & Staleness
  /** What to show for a draft that has nothing in it. */
  emptyText: string
  savedText: string
  /** The editor stays open until this has been saved. */
  typedText?: string
  findings: Omit<Finding, 'part'>[]
  /** The verified sentences of a draft that is being composed. */
  composedSoFar?: string
}>()
const emit = defineEmits<{ type: [text: string]; save: []; approve: [] }>()

const COUNTED_PARTS: TextPart[] = ['alt', 'label', 'web', 'long']

const app = useAppStore()
const field = useTemplateRef('field')
const isEditing = ref(typedText !== undefined)
const text = ref(typedText ?? savedText)
const name = TEXT_PART_NAMES[part].toLowerCase()
const wordCount = computed(() => countWords(typedText ?? savedText))
const lengthText = computed(() =>
  COUNTED_PARTS.includes(part) && wordCount.value ? ` · ${formatCount(wordCount.value, 'word')}` : '',
)

// A redraft or an undo changes the text from outside, while the field may still be open.
watch(
  () => savedText,
  () => {
    if (typedText === undefined && document.activeElement !== field.value) text.value = savedText
  },
)

const composing = useTemplateRef('composing')
watch(composing, (box) => !isTyping() && box?.scrollIntoView({ block: 'nearest' }))

/** Opens the editor, selecting `range` if one is given. */
async function startEditing(range?: Pick<Finding, 'start' | 'end'>): Promise<void> {
  if (!app.isWritable || !(await usePromptStore().ensureName())) return
  text.value = typedText ?? savedText
  isEditing.value = true
  await nextTick()
  // Wait a task, because a dialog that has just closed is about to restore the focus.
  setTimeout(() => {
    field.value?.focus()
    if (range?.end) field.value?.setSelectionRange(range.start, range.end)
  })
}

function endEditing(): void {
  emit('save')
  // The field stays until its text is saved, and must not take the next shortcut as typing.
  field.value?.blur()
  isEditing.value = false
}

defineExpose({ startEditing })
</script>

<template>
  <section :aria-label="TEXT_PART_NAMES[part]">
    <div class="row head">
      <h2 class="eyebrow">{{ TEXT_PART_NAMES[part] }}{{ lengthText }}</h2>
      <span v-if="status.isOutdated" class="badge outdated clip">
        {{
          status.state === 'approved'
            ? 'Approval lapsed'
            : language === ORIGINAL_LANGUAGE
              ? 'Facts changed'
              : 'Original changed'
        }}
      </span>
      <span v-else-if="isComposedDraft(status)" class="row soft"><Sparkles :size="12" /> Composed</span>
      <span v-else-if="status.by === TRANSLATOR && status.state === 'draft' && savedText" class="row soft"
        ><Sparkles :size="12" /> Machine-translated</span
      >
      <span v-if="isApproved(status) && typedText === undefined" class="row approved clip">
        <Check :size="13" /> {{ formatTextStatus(status) }}
      </span>
      <span class="spacer" />
      <button v-if="isEditing" class="link soft" @mousedown.prevent @click="endEditing">Done</button>
      <template v-else-if="app.isWritable">
        <span class="row shown-on-hover"><slot name="actions" /></span>
        <button
          v-if="savedText && !isApproved(status)"
          class="link soft"
          :aria-label="`Approve ${name}`"
          @click="emit('approve')"
        >
          Approve
        </button>
        <button class="link soft" :aria-label="`Edit ${name}`" @click="startEditing()">Edit</button>
      </template>
    </div>
    <slot name="above" />
    <div v-if="isEditing || typedText !== undefined" class="editor prose" :lang="language" :dir="directionOf(language)">
      <p aria-hidden="true"><FlaggedWords :text="text" :findings="findings" /></p>
      <textarea
        ref="field"
        v-model="text"
        maxlength="20000"
        :aria-label="name"
        @input="emit('type', text)"
        @focus="isEditing = true"
        @blur="emit('save')"
        @keydown.esc="endEditing"
        @keydown.ctrl.enter="endEditing"
        @keydown.ctrl.s.prevent="emit('save')"
        @keydown.meta.s.prevent="emit('save')"
      />
    </div>
    <div v-else-if="savedText" @dblclick="startEditing()"><slot /></div>
    <p v-else class="soft">{{ status.state === 'draft' ? emptyText : 'Left empty.' }}</p>
    <aside
      v-if="composedSoFar !== undefined && status.state === 'draft'"
      ref="composing"
      class="changes composing"
      role="status"
    >
      <p class="soft">Composing. Each sentence appears once it has been checked.</p>
      <p class="prose">{{ composedSoFar }}</p>
    </aside>
    <aside
      v-else-if="status.isOutdated && typedText === undefined"
      class="changes"
      :aria-label="`What changed for ${name}`"
    >
      <p>{{ status.changes.join(' ') }}</p>
      <p v-if="isComposedDraft(status)">It is held back from exports. Compose it again, or redraft it.</p>
      <TextChanges v-if="status.was !== undefined" :before="status.was" :after="savedText" />
    </aside>
    <slot name="below" />
  </section>
</template>

<style scoped>
.head {
  flex-wrap: wrap;
  gap: 2px 10px;
  margin-bottom: 4px;
  font-size: 12px;
}
.eyebrow {
  flex: none;
  margin: 0;
}
.approved {
  gap: 3px;
  color: var(--success);
}
.outdated {
  color: var(--warning);
}
.changes {
  display: grid;
  gap: 4px;
  margin-top: 8px;
  padding-left: 10px;
  border-left: 2px solid var(--warning);
  font-size: 12px;
}
.composing {
  border-color: var(--info);
}
section:not(:hover, :focus-within, :has([aria-haspopup][aria-expanded='true'])) .shown-on-hover {
  opacity: 0;
}
/* A textarea cannot underline words, so a transparent copy of its text lies behind it and carries the underlines. */
.editor {
  display: grid;
  margin: 0 -8px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--raised);
}
.editor > * {
  grid-area: 1 / 1;
  width: 100%;
  min-height: 3em;
  padding: 3px 7px;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
.editor p {
  color: transparent;
}
textarea {
  border: 0;
  border-radius: 5px;
  outline-offset: 0;
  background: none;
  resize: none;
  field-sizing: content;
}
</style>
