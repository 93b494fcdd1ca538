<script setup lang="ts">
import { shallowRef } from 'vue'
import type { DecodedWord, Explanation } from '#shared/api/explain.ts'
import { PART_NAMES } from '#shared/description.ts'
import AttributeList from '../../../components/AttributeList.vue'
import { useAppStore } from '../../../stores/app.ts'
import SlotFillingList from '../sources/SlotFillingList.vue'
import AttentionMap from './AttentionMap.vue'

defineProps<{ explanation: Explanation; hash: string }>()

const app = useAppStore()
const hoveredWord = shallowRef<DecodedWord>()
</script>

<template>
  <div class="stages">
    <div class="picture">
      <AttentionMap :hash="hash" :objects="explanation.objects" :attention="hoveredWord?.attention" />
      <p class="soft">
        {{
          hoveredWord
            ? `Where the decoder looked as it wrote “${hoveredWord.text}”.`
            : 'Point at a word of a masked sentence to see where the decoder looked.'
        }}
      </p>
    </div>
    <div class="steps">
      <section v-if="explanation.filledFrom === 'facts'" aria-label="Sources">
        <h3 class="eyebrow">Names, from the work’s facts</h3>
        <p>
          The record<template v-for="{ title } in explanation.articles" :key="title"
            >, <button class="link" @click="app.openArticleTitle = title">{{ title }}</button></template
          >
        </p>
      </section>
      <div v-else class="pair">
        <section aria-label="Attributes">
          <h3 class="eyebrow">1 · Attributes, from the picture</h3>
          <AttributeList :attributes="explanation.attributes" />
        </section>
        <section aria-label="Query">
          <h3 class="eyebrow">2 · Query, with what was seen</h3>
          <p>{{ explanation.query }}</p>
        </section>
        <section aria-label="Articles">
          <h3 class="eyebrow">3 · Articles, by DrQA</h3>
          <ol>
            <li v-for="{ title } in explanation.articles" :key="title" class="clip">
              <button class="link" @click="app.openArticleTitle = title">{{ title }}</button>
            </li>
          </ol>
          <p v-if="!explanation.articles.length" class="soft">None was found.</p>
        </section>
      </div>
      <section aria-label="Sentences">
        <h3 class="eyebrow">
          {{ explanation.filledFrom === 'picture' ? '4 · ' : '' }}Masked sentences, filled
          {{ explanation.models.filler ? 'by your filler' : 'with the commonest names' }}
        </h3>
        <div
          v-for="({ topic, words, filled }, sentenceIndex) in explanation.sentences"
          :key="sentenceIndex"
          class="box"
        >
          <p class="masked" @mouseleave="hoveredWord = undefined">
            <span class="soft">{{ PART_NAMES[topic] }}</span>
            <button
              v-for="(word, index) in words"
              :key="index"
              :class="{ slot: word.slot, hovered: word === hoveredWord }"
              @mouseenter="hoveredWord = word"
              @focus="hoveredWord = word"
              @blur="hoveredWord = undefined"
            >
              {{ word.text }}
            </button>
          </p>
          <p v-if="filled" class="prose">{{ filled.text }}</p>
          <p v-else class="soft">Dropped: there was no candidate for one of its slots.</p>
          <SlotFillingList :fillings="filled?.source.fillings ?? []" />
        </div>
      </section>
    </div>
  </div>
</template>

<style scoped>
.stages {
  display: grid;
  grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
  gap: 24px;
  align-items: start;
}
.picture {
  position: sticky;
  top: 0;
  display: grid;
  gap: 8px;
  justify-items: center;
}
.steps,
.box {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 16px;
}
.box {
  gap: 5px;
  margin-bottom: 8px;
}
.pair {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 12px 28px;
}
[aria-label='Articles'] {
  grid-area: 1 / 2 / span 2;
}
li {
  line-height: 25px;
}
.masked {
  display: flex;
  flex-wrap: wrap;
}
.masked > * {
  padding: 0 2px;
  border-radius: 3px;
  cursor: default;
}
.masked > .soft {
  padding: 0 8px 0 0;
}
.slot {
  color: var(--info);
  font-weight: 600;
}
.hovered {
  background: var(--mark);
}
.prose {
  font-size: 15px;
}
</style>
