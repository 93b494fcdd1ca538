<script setup lang="ts">
import { computed } from 'vue'
import { PART_NAMES, type Topic } from '#shared/description.ts'
import { groupBy } from '#shared/lists.ts'
import ModalDialog from '../../components/ModalDialog.vue'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { SOURCE_KINDS, sourceHeading } from './sources/source-kinds.ts'

/** Without a `sentenceToReplace`, the chosen sentence is added. */
const { work, topic } = defineProps<{ work: string; topic: Topic; sentenceToReplace: string | undefined }>()
defineEmits<{ choose: [text: string]; close: [] }>()

const { data: candidates } = useQuery(() => ask('describe.candidates', { work, topic }))
// A decoder takes a few seconds, so its sentences come last, and no button moves under the pointer.
const { data: decoded } = useQuery(() => ask('explain.suggest', { work, topic }))
const groups = computed(() =>
  groupBy(
    [...(candidates.value ?? []), ...(decoded.value ?? [])],
    ({ source, composed }) => `${sourceHeading(source)}${composed ? ', in your decoder’s words' : ''}`,
  ),
)
</script>

<template>
  <ModalDialog
    :title="sentenceToReplace ? 'Swap the sentence' : `Add a sentence to ${PART_NAMES[topic]}`"
    :width="680"
    @close="$emit('close')"
  >
    <p v-if="sentenceToReplace" class="prose soft">{{ sentenceToReplace }}</p>
    <section v-for="[heading, sentences] in groups" :key="heading" :aria-label="heading">
      <h3 class="row"><component :is="SOURCE_KINDS[sentences[0].source.kind].icon" :size="15" /> {{ heading }}</h3>
      <ul>
        <li v-for="{ text } in sentences" :key="text">
          <button class="prose" @click="$emit('choose', text)">{{ text }}</button>
        </li>
      </ul>
    </section>
    <p v-if="candidates" class="soft">
      {{ groups.size ? '' : 'The sources have no other sentence that makes sense on its own.' }} You can also copy any
      sentence from an open article, and it keeps its source.
    </p>
    <p v-else class="soft" role="status">Reading the sources…</p>
  </ModalDialog>
</template>

<style scoped>
h3 {
  gap: 6px;
  margin-bottom: 5px;
  font-size: inherit;
  font-weight: 600;
}
li button {
  width: 100%;
  padding: 8px;
  border-top: 1px solid var(--line);
  outline-offset: -2px;
}
li button:hover {
  background: var(--panel);
}
.prose {
  font-size: 15px;
}
</style>
