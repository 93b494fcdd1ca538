<script setup lang="ts">
import { computed, shallowRef } from 'vue'
import type { Fact } from '#shared/api/facts.ts'
import { acceptedThings } from '#shared/api/things.ts'
import { pictureUrl } from '#shared/bridge.ts'
import type { Box } from '#shared/outline.ts'
import BoxSelector from '../../components/BoxSelector.vue'
import ModalDialog from '../../components/ModalDialog.vue'
import { useAppStore } from '../../stores/app.ts'
import QuestionField from './QuestionField.vue'
import ThingResults from './ThingResults.vue'
import { useThings } from './useThings.ts'

const { work, facts } = defineProps<{ work: string; hash: string; label: string; facts: Fact[] }>()
defineEmits<{ accept: [title: string]; close: [] }>()

const app = useAppStore()
const box = shallowRef<Box>()
const things = useThings(
  () => ({ work }),
  () => box.value,
)
const { question, outlined } = things
const accepted = computed(() => acceptedThings(facts))
</script>

<template>
  <ModalDialog title="Things in the picture" :width="1100" @close="$emit('close')">
    <div class="columns">
      <BoxSelector
        class="picture"
        :url="pictureUrl(hash, 'full')"
        :label="label"
        :things="outlined"
        :box="box"
        @draw="box = $event"
      />
      <section aria-label="Thing">
        <QuestionField v-model="question" />
        <button v-if="box" class="link" @click="box = undefined">Look at the whole picture</button>
        <p v-else class="soft">Drag a box round a thing, or choose an outline.</p>
        <ThingResults
          :things="things"
          :accepted="accepted"
          :may-accept="app.isWritable"
          @accept="$emit('accept', $event)"
        />
        <p class="soft hint">
          A thing that you accept becomes a fact, a keyword and a Theme label. Take it back under Facts.
        </p>
      </section>
    </div>
  </ModalDialog>
</template>

<style scoped>
.columns {
  display: grid;
  grid-template: 68vh / minmax(0, 1fr) minmax(220px, 340px);
  gap: 20px;
}
.picture {
  margin: 0;
  padding: 16px;
  background: var(--wall);
}
section {
  display: flex;
  flex-direction: column;
  align-items: stretch;
  gap: 10px;
  padding: 4px;
  overflow-y: auto;
}
.hint {
  margin-top: auto;
  font-size: 12px;
}
</style>
