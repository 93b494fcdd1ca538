<script setup lang="ts">
import { ImageOff, Images } from '@lucide/vue'
import type { Card } from '#shared/api/collection.ts'
import { pictureAddress } from '#shared/bridge.ts'
import { useApp } from '../../stores/app.ts'
import { useCollection } from './store.ts'

defineProps<{ card: Card; isFocusable: boolean }>()
const app = useApp()
const collection = useCollection()
</script>

<template>
  <div class="card">
    <button class="work" :tabindex="isFocusable ? 0 : -1" @focus="app.work = card.id" @click="app.describe(card.id)">
      <span class="frame">
        <img v-if="card.picture" :src="pictureAddress(card.picture.hash, 'thumbnail')" alt="" draggable="false" />
        <span v-else class="absent soft"><ImageOff :size="26" :stroke-width="1.2" /></span>
      </span>
      <strong class="clip" :title="card.title">{{ card.title }}</strong>
      <span class="byline soft"
        ><span class="dot" :class="card.state" /><span class="clip">{{ card.byline }}</span></span
      >
    </button>
    <button
      v-if="card.picture && !collection.unanalysed"
      class="button similar"
      tabindex="-1"
      @click="collection.showLike(card)"
    >
      <Images :size="14" /> Similar
    </button>
  </div>
</template>

<style scoped>
.card {
  position: relative;
}
.work {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  width: 100%;
  border-radius: 2px;
  outline-offset: 5px;
}
.frame {
  display: flex;
  align-items: end;
  height: 190px;
  margin-bottom: 8px;
}
img {
  max-width: 100%;
  max-height: 100%;
  box-shadow: 0 1px 4px #0004;
}
.absent {
  display: grid;
  place-items: center;
  width: 100%;
  height: 140px;
  background: var(--panel);
}
strong {
  font: 600 14.5px/1.4 var(--serif);
}
.work:hover strong {
  color: var(--accent);
}
.byline {
  display: flex;
  align-items: center;
  gap: 5px;
}
.similar {
  position: absolute;
  top: 158px;
  left: 6px;
  height: 26px;
  padding: 0 8px;
  font-size: 12px;
}
.card:not(:hover) .similar {
  display: none;
}
</style>
