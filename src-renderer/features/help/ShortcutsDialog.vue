<script setup lang="ts">
import { SCREEN_NAMES, SCREENS } from '#shared/bridge.ts'
import ModalDialog from '../../components/ModalDialog.vue'
import { MODIFIER_KEY } from '../../composables/useKeys.ts'

defineEmits<{ close: [] }>()

const SHORTCUTS: Record<string, [keys: string, description: string][]> = {
  Anywhere: [
    [`${MODIFIER_KEY} 1–${SCREENS.length}`, 'Go to a screen'],
    [`${MODIFIER_KEY} F`, 'Search'],
    [`${MODIFIER_KEY} N O W`, 'New, open or close a project'],
    [`${MODIFIER_KEY} I`, 'Add works'],
    [`${MODIFIER_KEY} V`, 'Identify a copied picture'],
    [`${MODIFIER_KEY} Z`, 'Undo an edit or label; Shift redoes'],
    [`${MODIFIER_KEY} + − 0`, 'Larger, smaller, usual size'],
  ],
  [SCREEN_NAMES.collection]: [
    ['← → ↑ ↓', 'Move among the works'],
    ['Home End', 'First or last work'],
    ['Enter', 'Describe the work'],
    ['Space', 'Select it; Shift and an arrow select more'],
    [`${MODIFIER_KEY} A`, 'Select all; Esc selects none'],
    ['Delete', 'Remove the selected works'],
  ],
  [SCREEN_NAMES.describe]: [
    ['← →', 'Previous or next work'],
    ['E 1–8', 'Edit the first text, or that one'],
    ['Esc', 'End the edit'],
    ['A', 'Approve the texts in view'],
    ['C', 'Check my text'],
    ['S', 'Set the subject'],
    ['F', 'Go to the facts'],
    ['N', 'Write a note on the work'],
    ['H', 'History'],
  ],
  [SCREEN_NAMES.annotate]: [
    ['1–5', 'Label, and go on'],
    ['S', 'Skip'],
    ['N', 'Write a note'],
    ['A', 'Add an article'],
    ['X', 'The work has no article'],
    ['← →', 'Previous or next pair'],
    ['↑ ↓', 'Scroll the article'],
    ['R', 'At the end, return to open pairs'],
    ['?', 'Guidelines'],
  ],
  [SCREEN_NAMES.documents]: [
    ['Q', 'Go to the links in doubt, or back'],
    ['Y', 'Yes, it is about this work'],
    ['M', 'It is about the maker'],
    ['N', 'No, it is about neither'],
    ['O', 'Open the page'],
    ['← →', 'Previous or next link, or page'],
    ['↑ ↓', 'Scroll the passages'],
  ],
  'Suggestions, in Train': [
    ['↑ ↓', 'Move among them'],
    ['A R', 'Accept or reject'],
  ],
}
</script>

<template>
  <ModalDialog title="Keyboard shortcuts" :width="720" @close="$emit('close')">
    <div class="groups">
      <section v-for="(lines, heading) in SHORTCUTS" :key="heading">
        <h3 class="eyebrow">{{ heading }}</h3>
        <dl>
          <template v-for="[keys, description] in lines" :key="keys">
            <dt>
              <kbd v-for="key in keys.split(' ')" :key="key">{{ key }}</kbd>
            </dt>
            <dd>{{ description }}</dd>
          </template>
        </dl>
      </section>
    </div>
  </ModalDialog>
</template>

<style scoped>
.groups {
  columns: 280px;
}
section {
  padding-bottom: 16px;
  break-inside: avoid;
}
dl {
  display: grid;
  grid-template-columns: 112px 1fr;
  gap: 5px 0;
}
dt {
  display: flex;
  align-items: start;
  gap: 3px;
}
</style>
