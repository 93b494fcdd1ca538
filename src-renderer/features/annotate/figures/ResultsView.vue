<script setup lang="ts">
import { ChartLine } from '@lucide/vue'
import { storeToRefs } from 'pinia'
import { ref, shallowRef, watch } from 'vue'
import type { DetailedScore } from '#shared/api/evaluate.ts'
import { RANKER } from '#shared/api/retrieve.ts'
import { DEPTH } from '#shared/metrics/ranking.ts'
import { count } from '#shared/text.ts'
import { type Split, SPLITS } from '#shared/work.ts'
import EmptyState from '../../../components/EmptyState.vue'
import { useAnswer } from '../../../composables/useAnswer.ts'
import { ask, choose } from '../../../engine.ts'
import { useApp } from '../../../stores/app.ts'
import { useJobs } from '../../../stores/jobs.ts'
import { useNotices } from '../../../stores/notices.ts'
import { useQuestions } from '../../../stores/questions.ts'
import { addRun } from '../files.ts'
import RetrieverChoice from '../RetrieverChoice.vue'
import { useStudy } from '../store.ts'
import ScoreCard from './ScoreCard.vue'

const app = useApp()
const study = useStudy()
const jobs = useJobs()
const { answer: known } = useAnswer(() => ask('retrievers.list'))
const infoOf = (retriever: string | undefined) => known.value?.find(({ name }) => name === retriever)

const { compared: retrievers } = storeToRefs(study)
retrievers.value = study.pooled
const split = ref<Split | ''>('')
const scores = shallowRef<DetailedScore[]>()
const isPending = ref(false)

// Not useAnswer: that asks again whenever a job ends, and this is a job.
watch(
  [retrievers, split],
  async (_, __, onCleanup) => {
    if (!retrievers.value.length) return void (scores.value = [])
    const started = ask('evaluate.retrieval', {
      ...study.scope,
      split: split.value || undefined,
      retrievers: retrievers.value,
    })
    let isCurrent = true
    onCleanup(() => {
      isCurrent = false
      started.then((job) => ask('jobs.cancel', job)).catch(() => {})
    })
    isPending.value = true
    const finished = await jobs.finish(started)
    if (isCurrent) [scores.value, isPending.value] = [finished?.result, false]
  },
  { immediate: true },
)

async function importRun(): Promise<void> {
  const [path] = await choose('run')
  if (path) await addRun(path)
}

async function removeRun(retriever: string): Promise<void> {
  await app.saving(ask('runs.remove', { retriever }))
  retrievers.value = retrievers.value.filter((name) => name !== retriever)
  await app.refresh()
}

async function judgeUnjudged(retriever: string): Promise<void> {
  const text = 'Its pairs that the pool lacks go to the people who judge each work. Nothing is judged twice.'
  const field = { label: 'Articles for each work', value: String(DEPTH) }
  const depth = await useQuestions().pose({
    title: `Judge the unjudged of ${retriever}`,
    text,
    confirm: 'Add pairs',
    field,
  })
  if (depth === null) return
  if (!/^(?:[1-9]\d?|100)$/.test(depth)) return useNotices().say('Give a whole number from 1 to 100.')
  const added = await jobs.finish(
    ask('campaigns.extend', { campaign: study.campaign!.id, retrievers: [retriever], depth: Number(depth) }),
  )
  if (added) useNotices().say(`${count(added.result, 'pair')} added.${added.result ? ' Send top-ups from Team.' : ''}`)
}
</script>

<template>
  <div class="page">
    <section>
      <div class="row">
        <h2 class="title spacer">Results</h2>
        <select v-model="split" class="field" aria-label="Split">
          <option value="">All works</option>
          <option v-for="name in SPLITS" :key="name" :value="name">The {{ name }} split</option>
        </select>
        <button class="button" :disabled="!app.isWritable" @click="importRun">Import a run…</button>
      </div>
      <RetrieverChoice v-model="retrievers" legend="Retrievers · each is compared with the first that you tick" />
      <p v-if="retrievers.includes(RANKER)" class="soft">
        Works that the ranker was trained on are left out, for every retriever.
      </p>
    </section>
    <p v-if="isPending && !scores?.length" class="soft">Running the retrievers…</p>
    <EmptyState
      v-if="scores?.[0]?.n === 0"
      :icon="ChartLine"
      title="Nothing to score against"
      text="No pair here has a final label yet. Judge some, or add the answers that came back."
    />
    <template v-else>
      <ScoreCard
        v-for="score in scores"
        :key="score.retriever"
        :score="score"
        :title="infoOf(score.retriever)?.title ?? score.retriever"
        :baseline="infoOf(scores?.[0]?.retriever)?.title ?? ''"
        :class="{ stale: isPending }"
      >
        <button
          v-if="infoOf(score.retriever)?.isImported"
          class="button"
          :disabled="!app.isWritable"
          @click="removeRun(score.retriever)"
        >
          Remove
        </button>
        <button
          v-if="study.campaign && score.unjudged"
          class="button"
          :disabled="!app.isWritable"
          @click="judgeUnjudged(score.retriever)"
        >
          Judge the unjudged…
        </button>
      </ScoreCard>
    </template>
  </div>
</template>

<style scoped>
.stale {
  opacity: 0.5;
}
</style>
