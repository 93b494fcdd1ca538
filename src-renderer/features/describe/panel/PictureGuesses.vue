<script setup lang="ts">
import { computed } from 'vue'
import { MIN_SHOWN_CONFIDENCE, QUESTION_NAMES, QUESTIONS } from '#shared/api/recognition.ts'
import { displayTitle, type Work } from '#shared/work.ts'
import AttributeList from '../../../components/AttributeList.vue'
import MeterBar from '../../../components/MeterBar.vue'
import WorkThumbnails from '../../../components/WorkThumbnails.vue'
import { useQuery } from '../../../composables/useQuery.ts'
import { ask } from '../../../engine.ts'
import { useAppStore } from '../../../stores/app.ts'
import { useCollectionStore } from '../../collection/store.ts'

const { work } = defineProps<{ work: Work }>()

const app = useAppStore()
const { data: analysis } = useQuery(() => ask('analyse.read', { work: work.id }))
const { data: similar } = useQuery(() => ask('works.similar', { work: work.id, top: 6 }))
const { data: recognised } = useQuery(() => ask('recognise.work', { work: work.id }))
/** The work, the maker and the subject that the picture most resembles, where the confidence is high enough. */
const resemblances = computed(() =>
  QUESTIONS.flatMap(
    (question) =>
      recognised.value?.find(
        ({ relation, confidence }) => relation === question && confidence >= MIN_SHOWN_CONFIDENCE,
      ) ?? [],
  ),
)
</script>

<template>
  <div class="guesses">
    <AttributeList v-if="analysis?.prediction" :attributes="analysis.prediction.attributes" />
    <p v-else-if="analysis" class="soft">Analyse the pictures, in Collection, to see guesses and similar works.</p>

    <section v-if="analysis?.palette.length">
      <h3 class="eyebrow">Palette</h3>
      <div class="palette" role="img" aria-label="The picture’s main colours">
        <span
          v-for="{ colour, share } in analysis.palette"
          :key="colour"
          :style="{ background: colour, flex: share }"
          :title="colour"
        />
      </div>
    </section>

    <section v-if="resemblances.length" aria-label="The picture resembles">
      <h3 class="eyebrow">The picture resembles</h3>
      <button
        v-for="{ title, relation, confidence, reason } in resemblances"
        :key="relation"
        class="row line"
        :title="reason"
        @click="app.openArticleTitle = title"
      >
        <span class="clip spacer"
          ><span class="soft">{{ QUESTION_NAMES[relation] }}</span> {{ title }}</span
        >
        <MeterBar :share="confidence" label="Confidence" />
      </button>
    </section>

    <section v-if="similar?.length">
      <div class="head">
        <h3 class="eyebrow">Similar works</h3>
        <button class="link soft" @click="useCollectionStore().showSimilar({ id: work.id, title: displayTitle(work) })">
          More
        </button>
      </div>
      <WorkThumbnails :ids="similar" />
    </section>
  </div>
</template>

<style scoped>
.guesses {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 14px;
}
.palette {
  display: flex;
  height: 14px;
}
.line {
  width: 100%;
  height: 25px;
}
.line:hover .clip {
  text-decoration: underline;
}
.head {
  display: flex;
  align-items: baseline;
  justify-content: space-between;
  font-size: 12px;
}
</style>
