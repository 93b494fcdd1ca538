<script setup lang="ts">
import { ImageOff } from '@lucide/vue'
import { computed, ref, watch } from 'vue'
import type { Picture } from '#shared/api/catalogue.ts'
import { pictureUrl } from '#shared/bridge.ts'
import { byline, displayTitle, type Work } from '#shared/work.ts'
import ZoomViewer from './ZoomViewer.vue'

const { work } = defineProps<{ work: Work & { pictures: Picture[] } }>()

const readablePictures = computed(() =>
  work.pictures.flatMap(({ hash, width, height }) =>
    hash && width !== null && height !== null ? { hash, width, height } : [],
  ),
)
const selectedIndex = ref(0)
const shownPicture = computed(() => readablePictures.value[selectedIndex.value] ?? readablePictures.value[0])
watch(
  () => work.id,
  () => (selectedIndex.value = 0),
)
</script>

<template>
  <figure class="wall">
    <ZoomViewer v-if="shownPicture" v-bind="shownPicture" :label="displayTitle(work)" />
    <p v-else class="absent">
      <ImageOff :size="32" :stroke-width="1.2" />
      {{ work.pictures[0] ? (work.pictures[0].problem ?? 'The picture is being read.') : 'This work has no picture.' }}
    </p>
    <figcaption>
      <div v-if="readablePictures.length > 1" class="row views">
        <button
          v-for="({ hash }, index) in readablePictures"
          :key="index"
          :aria-pressed="index === selectedIndex"
          @click="selectedIndex = index"
        >
          <img :src="pictureUrl(hash, 'thumbnail')" :alt="`Picture ${index + 1}`" />
        </button>
      </div>
      <h2 class="title">{{ displayTitle(work) }}</h2>
      <p>{{ [byline(work), work.technique].filter(Boolean).join(' · ') }}</p>
      <slot />
    </figcaption>
  </figure>
</template>

<style scoped>
.wall {
  display: grid;
  grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  background: var(--wall);
  color: #d6d2c9;
}
.absent {
  display: grid;
  gap: 10px;
  place-content: center;
  place-items: center;
  padding: 40px;
  text-align: center;
  overflow-wrap: anywhere;
}
figcaption {
  padding: 0 24px 24px;
}
h2 {
  max-height: 3.75em;
  margin-bottom: 2px;
  overflow: hidden;
  color: #fff;
  font-size: 22px;
}
.views {
  margin-bottom: 14px;
  overflow-x: auto;
}
.views img {
  display: block;
  height: 44px;
}
.views [aria-pressed='false'] {
  opacity: 0.5;
}
</style>
