<script setup lang="ts">
import { refDebounced } from '@vueuse/core'
import { ref } from 'vue'
import EntryList from '../../components/EntryList.vue'
import ModalDialog from '../../components/ModalDialog.vue'
import SearchBox from '../../components/SearchBox.vue'
import { useAnswer } from '../../composables/useAnswer.ts'
import { ask } from '../../engine.ts'

const emit = defineEmits<{ add: [title: string]; close: [] }>()

const name = ref('')
const typed = refDebounced(name, 120)
const find = (text: string) => ask('lookup.name', { text, top: 5 })
const { answer: entries } = useAnswer(() => find(typed.value))

function add(title: string | undefined): void {
  if (!title) return
  emit('add', title)
  emit('close')
}

async function addBest(): Promise<void> {
  add((await find(name.value))[0]?.title)
}
</script>

<template>
  <ModalDialog title="Add an article" :width="600" @close="emit('close')">
    <SearchBox v-model="name" placeholder="The name of a work, a painter or a subject" @keydown.enter="addBest" />
    <div class="found">
      <EntryList :entries="entries ?? []" @choose="add" />
      <p v-if="typed && entries?.length === 0" class="soft">The library has no article of that name.</p>
    </div>
  </ModalDialog>
</template>

<style scoped>
.found {
  height: 420px;
}
</style>
