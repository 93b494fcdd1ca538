<script setup lang="ts">
import { ImageOff, Maximize, Minus, Plus } from '@lucide/vue'
import OpenSeadragon from 'openseadragon'
import { onBeforeUnmount, onMounted, ref, useTemplateRef, watchEffect } from 'vue'

const { address } = defineProps<{ address: string; label: string }>()

const ZOOM_STEP = 1.6
const stage = useTemplateRef('stage')
const hasFailed = ref(false)
let viewer: OpenSeadragon.Viewer | undefined

onMounted(() => {
  viewer = OpenSeadragon({
    element: stage.value!,
    drawer: 'canvas',
    showNavigationControl: false,
    keyboardNavEnabled: false,
    tabIndex: -1,
    maxZoomPixelRatio: 6,
    minZoomImageRatio: 1,
    visibilityRatio: 1,
    animationTime: 0.4,
    viewportMargins: { top: 24, right: 24, bottom: 24, left: 24 },
    gestureSettingsMouse: { clickToZoom: false, dblClickToZoom: true },
  })
  viewer.addHandler('open-failed', () => (hasFailed.value = true))
  watchEffect(() => {
    hasFailed.value = false
    viewer?.open({ tileSource: { type: 'image', url: address } })
  })
})
onBeforeUnmount(() => viewer?.destroy())

function zoom(factor: number): void {
  viewer?.viewport.zoomBy(factor).applyConstraints()
}
</script>

<template>
  <div class="viewer">
    <div v-show="!hasFailed" ref="stage" class="stage" role="img" :aria-label="label" />
    <p v-if="hasFailed" class="absent"><ImageOff /> The picture cannot be reached. Is its drive connected?</p>
    <div v-else class="tools">
      <button aria-label="Zoom in" @click="zoom(ZOOM_STEP)"><Plus :size="16" /></button>
      <button aria-label="Zoom out" @click="zoom(1 / ZOOM_STEP)"><Minus :size="16" /></button>
      <button aria-label="Show the whole picture" @click="viewer?.viewport.goHome()"><Maximize :size="15" /></button>
    </div>
  </div>
</template>

<style scoped>
.viewer {
  position: relative;
  min-height: 0;
}
.stage,
.absent {
  position: absolute;
  inset: 0;
}
.absent {
  display: grid;
  gap: 8px;
  place-content: center;
  place-items: center;
}
.tools {
  position: absolute;
  top: 10px;
  right: 10px;
  display: flex;
  border-radius: 7px;
  background: #000a;
  opacity: 0;
  transition: opacity 0.15s;
}
.viewer:hover .tools,
.tools:focus-within {
  opacity: 1;
}
button {
  display: grid;
  place-items: center;
  width: 30px;
  height: 30px;
}
</style>
