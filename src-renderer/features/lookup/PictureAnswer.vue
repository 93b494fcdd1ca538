<script setup lang="ts">
import type { Identification } from '#shared/api/lookup.ts'
import { count } from '#shared/text.ts'
import AttributeList from '../../components/AttributeList.vue'
import EntryList from '../../components/EntryList.vue'
import LabelBadge from '../../components/LabelBadge.vue'
import MeterBar from '../../components/MeterBar.vue'
import WorkThumbnails from '../../components/WorkThumbnails.vue'
import { useAnswer } from '../../composables/useAnswer.ts'
import { ask } from '../../engine.ts'
import { useApp } from '../../stores/app.ts'

defineProps<{ found: Identification }>()
const app = useApp()
const { answer: pending } = useAnswer(() => (app.project ? ask('analyse.pending') : undefined))
</script>

<template>
  <div class="answer">
    <section v-if="app.project">
      <h2 class="eyebrow">In {{ app.project.name }}</h2>
      <div v-for="work in found.works" :key="work.id" class="box row match">
        <WorkThumbnails :ids="[work.id]" class="thumbnail" />
        <div class="spacer">
          <h3 class="title">{{ work.title }}</h3>
          <p class="soft">{{ work.byline }}</p>
        </div>
        <button class="button" @click="app.describe(work.id)">Open</button>
      </div>
      <p v-if="!found.works.length && pending" class="soft">
        No match, but {{ count(pending, 'picture') }} of the project could not be compared. Analyse them in Collection.
      </p>
      <p v-else-if="!found.works.length" class="soft">
        No work looks the same. A photograph matches best when it is taken straight on and cropped to the painting.
      </p>
    </section>
    <section>
      <h2 class="eyebrow">Predicted from the picture</h2>
      <AttributeList :attributes="found.attributes" />
    </section>
    <section v-if="found.entities.length">
      <h2 class="eyebrow">Articles</h2>
      <EntryList v-slot="{ entry }" :entries="found.entities" @choose="app.reading = $event">
        <LabelBadge :label="entry.relation" predicted />
        <MeterBar :share="entry.confidence" label="Confidence" />
      </EntryList>
    </section>
  </div>
</template>

<style scoped>
.answer {
  display: flex;
  flex-direction: column;
  gap: 22px;
  padding: 22px 28px;
  overflow-y: auto;
}
.match {
  gap: 14px;
}
.match + .match {
  margin-top: 8px;
}
.thumbnail {
  flex: 0 0 96px;
}
</style>
