<script setup lang="ts">
import { useEventListener } from '@vueuse/core'
import { nextTick, ref, useTemplateRef, watch } from 'vue'

const { saved } = defineProps<{ saved: string }>()
const emit = defineEmits<{ save: [note: string] }>()

const field = useTemplateRef('field')
const text = ref(saved)
const isOpen = ref(false)
watch(
  () => saved,
  () => (text.value = saved),
)

async function open(): Promise<void> {
  isOpen.value = true
  await nextTick()
  field.value?.focus()
}

function close(): void {
  isOpen.value = false
  if (text.value.trim() !== saved) emit('save', text.value.trim())
}

useEventListener('beforeunload', close)
defineExpose({ open })
</script>

<template>
  <input
    v-if="isOpen || text"
    ref="field"
    v-model="text"
    class="field"
    aria-label="Note"
    placeholder="A note on this pair. Enter saves it."
    maxlength="10000"
    @focus="isOpen = true"
    @blur="close"
    @keydown.enter="field?.blur()"
    @keydown.esc="field?.blur()"
  />
</template>

<style scoped>
input {
  width: 100%;
  margin-bottom: 10px;
}
</style>
