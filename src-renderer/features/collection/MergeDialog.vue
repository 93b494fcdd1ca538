<script setup lang="ts">
import { ImageOff } from '@lucide/vue'
import { onMounted, ref, shallowRef } from 'vue'
import type { Card } from '#shared/api/search.ts'
import { pictureUrl } from '#shared/bridge.ts'
import { formatTextKeys } from '#shared/text-keys.ts'
import { formatCount } from '#shared/text.ts'
import ModalDialog from '../../components/ModalDialog.vue'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { useNoticeStore } from '../../stores/notices.ts'

const props = defineProps<{ works: string[] }>()
const emit = defineEmits<{ close: []; merged: [removed: string[]] }>()

const app = useAppStore()
/** A snapshot, because the selection is cleared by the merge. */
const works = [...props.works]
const cards = shallowRef<Card[]>([])
/** The id of the work that stays. It is cleared during the merge, which disables the Merge button. */
const survivorId = ref<string>()
onMounted(async () => {
  cards.value = await ask('works.cards', { ids: works })
  // Prefer a work with a real title. One imported from a picture alone has its file name as both id and title.
  survivorId.value = (cards.value.find(({ id, title }) => id !== title) ?? cards.value[0])?.id
})

async function merge(): Promise<void> {
  const survivor = survivorId.value
  if (!survivor) return
  survivorId.value = undefined
  const { merged, inHistory } = await app
    .trackSave(ask('works.merge', { works, into: survivor }))
    .finally(() => (survivorId.value = survivor))
  if (merged.includes(app.currentWork ?? '')) app.currentWork = survivor
  emit('merged', merged)
  emit('close')
  const conflictingParts = formatTextKeys(inHistory)
  useNoticeStore().showReport(
    `${formatCount(works.length, 'work')} merged into ${survivor}. Undo separates them again`,
    conflictingParts
      ? [
          `People had written the ${conflictingParts} more than once. ${survivor} keeps its own, and the other is in its History.`,
        ]
      : [],
  )
  await app.refresh()
}
</script>

<template>
  <ModalDialog :title="`Merge ${formatCount(works.length, 'work')}`" :width="640" @close="emit('close')">
    <p class="soft">
      Choose the record that stays. It gains the pictures, texts and labels of the rest, and their fields where its own
      are empty.
    </p>
    <fieldset aria-label="The record that stays">
      <label v-for="{ id, title, byline, picture } in cards" :key="id" class="box row">
        <input v-model="survivorId" type="radio" name="into" :value="id" />
        <img v-if="picture" :src="pictureUrl(picture.hash, 'thumbnail')" alt="" loading="lazy" />
        <span v-else class="absent soft"><ImageOff :size="22" :stroke-width="1.2" /></span>
        <span class="lines">
          <strong class="clip">{{ title }}</strong>
          <span class="clip">{{ byline }}</span>
          <span class="clip soft">{{ id }}</span>
        </span>
      </label>
    </fieldset>
    <template #actions>
      <span class="spacer" />
      <button class="button" @click="emit('close')">Cancel</button>
      <button class="button primary" :disabled="!survivorId" @click="merge">Merge</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
fieldset,
.lines {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
}
fieldset {
  gap: 8px;
}
img,
.absent {
  display: grid;
  flex: none;
  place-items: center;
  width: 80px;
  height: 64px;
  object-fit: contain;
}
</style>
