<script setup lang="ts">
import { computed, ref, useTemplateRef } from 'vue'
import type { Passage } from '#shared/api/documents.ts'
import { MODIFIER_KEY } from '../../../composables/useKeys.ts'
import { useQuery } from '../../../composables/useQuery.ts'
import { ask } from '../../../engine.ts'
import { useAppStore } from '../../../stores/app.ts'
import { useNoticeStore } from '../../../stores/notices.ts'
import PassageHeading from '../../documents/PassageHeading.vue'
import { useDocumentStore } from '../../documents/store.ts'

const { work } = defineProps<{ work: string }>()

const FIRST_SHOWN = 3
const MORE_SHOWN = 20

const app = useAppStore()
const documents = useDocumentStore()
const root = useTemplateRef('root')
const { data: passages } = useQuery(() => ask('documents.passages', { work }))
const limit = ref(FIRST_SHOWN)
const nextCount = computed(() => Math.min(MORE_SHOWN, (passages.value?.length ?? 0) - limit.value))

async function unlink({ id }: Passage): Promise<void> {
  if (!(await documents.decideLink({ work, passages: [id], about: 'nothing' }))) return
  useNoticeStore().show(`The passage is no longer linked to this work. ${MODIFIER_KEY}+Z brings it back.`)
  // The button is about to go, and would take the keyboard's place in the panel with it.
  if (root.value?.contains(document.activeElement)) root.value.focus({ preventScroll: true })
  app.dataVersion++
}
</script>

<template>
  <section ref="root" aria-label="Documents" tabindex="-1">
    <h2 class="eyebrow">Documents</h2>
    <ul v-if="passages?.length">
      <li v-for="passage in passages.slice(0, limit)" :key="passage.id">
        <PassageHeading :passage="passage" />
        <p :id="`passage-${passage.id}`" class="text clip-two-lines" @click="documents.openPassage = passage.id">
          {{ passage.text }}
        </p>
        <div class="row soft small">
          <span class="spacer" :title="passage.reason">On the {{ passage.about }}</span>
          <button
            v-if="app.isWritable"
            class="link"
            :aria-describedby="`passage-${passage.id}`"
            @click="unlink(passage)"
          >
            Not about this work
          </button>
        </div>
      </li>
    </ul>
    <p v-else-if="passages" class="soft">
      No document speaks of this work or its maker.
      <button class="link" @click="app.screen = 'documents'">Add documents</button>
    </p>
    <div class="row small fold">
      <button v-if="nextCount > 0" class="link soft" @click="limit += MORE_SHOWN">Show {{ nextCount }} more</button>
      <button v-if="limit > FIRST_SHOWN" class="link soft" @click="limit = FIRST_SHOWN">Show fewer</button>
    </div>
  </section>
</template>

<style scoped>
section {
  outline: none;
}
li {
  margin-top: 9px;
  padding-left: 9px;
  border-left: 2px solid var(--line);
}
.text {
  margin-top: 2px;
  font: 14px/1.38 var(--serif);
  cursor: pointer;
  -webkit-line-clamp: 3;
}
.small {
  font-size: 12px;
}
.small .link:not(:hover, :focus-visible) {
  text-decoration-color: var(--faint);
}
.fold:has(button) {
  margin: 6px 0 0 11px;
}
</style>
