<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Duplicate } from '#shared/api/lookup.ts'
import { pictureAddress } from '#shared/bridge.ts'
import { count } from '#shared/text.ts'
import ModalDialog from '../../components/ModalDialog.vue'
import { useAnswer } from '../../composables/useAnswer.ts'
import { ask } from '../../engine.ts'
import { useApp } from '../../stores/app.ts'

const { pairs } = defineProps<{ pairs: Duplicate[] }>()
defineEmits<{ close: [] }>()

const PAGE = 50
const app = useApp()
const most = ref(PAGE)
const shown = computed(() => pairs.slice(0, most.value))
const { answer: cards } = useAnswer(() =>
  ask('works.cards', { ids: shown.value.flatMap(({ work, other }) => [work, other]) }),
)
</script>

<template>
  <ModalDialog
    :title="pairs.length ? `${count(pairs.length, 'pair')} of duplicates` : 'No duplicates'"
    :width="760"
    @close="$emit('close')"
  >
    <p class="soft">
      {{
        pairs.length
          ? 'These pictures agree in detail. Two impressions of one print, or a close copy, do so too.'
          : 'No two analysed pictures show the same work.'
      }}
    </p>
    <div v-for="({ work, other, isDetail }, at) in shown" :key="`${work} ${other}`" class="box pair">
      <button
        v-for="card in cards?.slice(2 * at, 2 * at + 2)"
        :key="card.id"
        class="row"
        @click="app.describe(card.id)"
      >
        <img v-if="card.picture" :src="pictureAddress(card.picture.hash, 'thumbnail')" alt="" loading="lazy" />
        <span>
          <strong class="clip">{{ card.title }}</strong>
          <span class="clip">{{ card.byline }}</span>
          <span class="clip soft">{{ card.id }}</span>
        </span>
      </button>
      <span v-if="isDetail" class="soft">One is a detail of the other.</span>
    </div>
    <button v-if="pairs.length > most" class="button" @click="most += PAGE">Show more</button>
  </ModalDialog>
</template>

<style scoped>
.pair {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 6px 16px;
}
img {
  flex: none;
  width: 96px;
  height: 80px;
  object-fit: contain;
}
button > span {
  display: grid;
}
</style>
