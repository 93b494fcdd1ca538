<script setup lang="ts">
import { computed, ref } from 'vue'
import type { DescribeResult } from '#shared/api/describe.ts'
import { type DecoderKind, WRITER_NAMES } from '#shared/api/explain.ts'
import { PART_NAMES, plainText, type Topic, TOPICS } from '#shared/description.ts'
import ModalDialog from '../../../components/ModalDialog.vue'
import { useAppStore } from '../../../stores/app.ts'
import FlaggedWords from '../FlaggedWords.vue'
import { sourceHeading } from '../sources/source-kinds.ts'
import DecoderStages from './DecoderStages.vue'
import { useWriters } from './useWriters.ts'

/** `hash` identifies the work's main picture. */
const { workTexts } = defineProps<{ workTexts: DescribeResult; hash: string | undefined }>()
const emit = defineEmits<{ adopt: [DecoderKind, Topic]; close: [] }>()

const app = useAppStore()
const { decoders, outputs, problems } = useWriters(workTexts.work, () => emit('close'))
const explainedDecoder = ref<DecoderKind>()
const explanation = computed(() => explainedDecoder.value && outputs.get(explainedDecoder.value))

const showsUnsourced = ref(false)

/** Leaves out "unsourced" findings, because a badge already says so. */
const findingsFor = (decoder: DecoderKind, topic: Topic) =>
  outputs.get(decoder)?.findings.filter(({ part, check }) => part === topic && check !== 'unsourced') ?? []
const sentencesBy = (decoder: DecoderKind, topic: Topic) => outputs.get(decoder)?.description[topic] ?? []
const supportedBy = (decoder: DecoderKind, topic: Topic) => outputs.get(decoder)?.supported[topic] ?? []
</script>

<template>
  <ModalDialog
    :title="explanation ? 'How it was written' : 'Compare writers'"
    :width="decoders?.length ? 1240 : 440"
    @close="$emit('close')"
  >
    <template v-if="explanation && hash">
      <div class="row">
        <button class="button" @click="explainedDecoder = undefined">Back to all writers</button>
        <strong>{{ WRITER_NAMES[explanation.writer] }}</strong>
        <span class="badge">Unsourced prose</span>
      </div>
      <DecoderStages :explanation="explanation" :hash="hash" />
    </template>
    <template v-else-if="decoders?.length">
      <p class="soft">
        A decoder writes what descriptions of such works often say, with this work’s names. The sentences that its facts
        support are shown here, and offered in Swap.
      </p>
      <details :open="showsUnsourced" @toggle="showsUnsourced = ($event.target as HTMLDetailsElement).open">
        <summary>Advanced</summary>
        <p class="soft">
          The table now has each decoder’s whole text. It may be false in any word, so check all that you take.
        </p>
      </details>
      <table>
        <thead>
          <tr>
            <td />
            <th>This work’s text</th>
            <th v-for="decoder in decoders" :key="decoder">
              {{ WRITER_NAMES[decoder] }} <span v-if="showsUnsourced" class="badge">Unsourced prose</span>
              <p v-if="problems.has(decoder)" role="alert">{{ problems.get(decoder) }}</p>
              <p v-else-if="!outputs.has(decoder)" class="soft" role="status">Writing…</p>
              <p v-else-if="showsUnsourced">
                <button class="link" @click="explainedDecoder = decoder">How it was written</button>
              </p>
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="topic in TOPICS" :key="topic">
            <th class="eyebrow" scope="row">{{ PART_NAMES[topic] }}</th>
            <td class="prose">{{ plainText(workTexts.description[topic]) }}</td>
            <td v-for="decoder in decoders" :key="decoder">
              <template v-if="!showsUnsourced && outputs.has(decoder)">
                <p v-for="{ text, source } in supportedBy(decoder, topic)" :key="text">
                  <span class="prose">{{ text }}</span> <span class="soft">{{ sourceHeading(source) }}</span>
                </p>
                <span v-if="!supportedBy(decoder, topic).length" class="soft">Nothing that the facts support</span>
              </template>
              <template v-else-if="sentencesBy(decoder, topic).length">
                <p class="prose">
                  <FlaggedWords
                    :text="plainText(sentencesBy(decoder, topic))"
                    :findings="findingsFor(decoder, topic)"
                  />
                </p>
                <button
                  v-if="app.isWritable"
                  class="link soft"
                  :aria-label="`Use the ${decoder} decoder’s ${topic}`"
                  @click="$emit('adopt', decoder, topic)"
                >
                  Use this instead
                </button>
              </template>
              <span v-else-if="outputs.has(decoder)" class="soft">Nothing</span>
            </td>
          </tr>
        </tbody>
      </table>
    </template>
    <template v-else-if="decoders">
      <p>
        Beside the sourced writer, Docent has the three decoders of the paper Explain Me the Painting. They learn from
        this project’s descriptions, and none has been trained yet. Train one in Train, under Advanced.
      </p>
      <button class="button" @click="app.screen = 'train'">Go to Train</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
table {
  width: 100%;
  border-spacing: 0;
  table-layout: fixed;
}
th,
td {
  padding: 10px 16px 10px 0;
  text-align: left;
  vertical-align: top;
}
thead td {
  width: 80px;
}
th {
  font-weight: 600;
}
th p {
  font-weight: 400;
}
tbody :is(th, td) {
  border-top: 1px solid var(--line);
}
.prose {
  font-size: 14.5px;
}
.badge {
  color: var(--warning);
}
</style>
