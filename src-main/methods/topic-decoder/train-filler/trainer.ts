// Trains the slot filler. `filler` is the stored name of this skill, and of the published BERT that it adapts.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Figure } from '#shared/api/train.ts'
import { itemAt, zip } from '#shared/lists.ts'
import { mean } from '#shared/metrics/statistics.ts'
import { Problem } from '#shared/problem.ts'
import { shuffled } from '#shared/random.ts'
import { mapWithProgress } from '#platform/jobs/progress.ts'
import { packActivations } from '#platform/ml/graph/packed-activations.ts'
import { defaultModelSetup } from '#platform/ml/runtime/model-setup.ts'
import type { Hyperparameters } from '#platform/ml/train/task.ts'
import { writeFileAtomically } from '#platform/project/atomic-write.ts'
import { digestOf } from '#platform/project/digest.ts'
import {
  compareFigures,
  makeModelId,
  openUnlessBroken,
  runTask,
  sampleChanges,
  splitExamples,
  summariseSplits,
  type Trainer,
  type TrainingRun,
  withUserOverrides,
} from '#methods/training/trainer.ts'
import { corpusOffer, readMaskedCorpus, type WorkSentences } from '../corpus.ts'
import { hasChoice } from '../eligibility.ts'
import {
  activeFiller,
  countCandidates,
  FREQUENCY_FILLER,
  mentionIdentity,
  type SlotFiller,
  trainedFiller,
} from '../fill-slots.ts'
import { createFillerInputBuilder, type SlotCandidate } from '../filler-input.ts'
import { detokenize, type MaskedSentence } from '../masking.ts'
import { FILLER_LAYOUT } from '../model-files.ts'
import type { ExplainTasks } from '../model-tasks.ts'
import { FILLER_TASK, type FillerExample } from './task.ts'

const SECONDS_PER_WORK = 0.5

const HYPERPARAMETERS: Hyperparameters = {
  seed: 1,
  epochs: 2,
  batch: 16,
  rate: 2e-3,
  warmUp: 20,
  schedule: 'cosine',
  clip: 1,
  checkEvery: 100,
}

/** A masked sentence, with the candidates offered for its slots. Its keys are part of a trained model's data digest. */
type Cloze = MaskedSentence & { work: string; offered: SlotCandidate[] }

/** Candidates come from the whole description. They are shuffled so that their order does not give the answer away. */
function toClozes(works: WorkSentences<MaskedSentence>[]): Cloze[] {
  return works.flatMap(({ work, sentences }) => {
    const allMentions = sentences.flatMap(({ mentions }) => mentions)
    const offered = countCandidates(shuffled(allMentions, work.id, mentionIdentity))
    return sentences.map(({ tokens, mentions }) => ({ work: work.id, tokens, mentions, offered }))
  })
}

/** Runs BERT's frozen blocks once for each sentence and caches their output, so that training runs only the rest. */
async function buildExamples(run: TrainingRun, clozes: Cloze[]): Promise<FillerExample[]> {
  const { id, folder } = run.published.require('filler')
  const buildInput = createFillerInputBuilder(folder)
  const withChoice = clozes.filter(({ tokens, offered }) => hasChoice(tokens, offered))
  return mapWithProgress(withChoice, 'Reading sentences', run.report, async ({ tokens, mentions, offered }) => {
    const input = buildInput(tokens, offered)
    const activationsPath = join(run.checkpoints, 'blanks', digestOf([id, input.tokens]))
    if (!existsSync(activationsPath)) {
      const activations = await run.worker.run<ExplainTasks, Float32Array>('background', (tasks, device) =>
        tasks.runFrozenBertBlocks(defaultModelSetup(device, folder), input),
      )
      await writeFileAtomically(activationsPath, packActivations(activations))
    }
    const candidates = input.candidates.map(({ of: offeredIndex }) => itemAt(offered, offeredIndex))
    const choices = mentions.slice(0, input.slots.length).map((truth) => ({
      among: candidates.flatMap(({ type }, index) => (type === truth.type ? index : [])),
      right: candidates.map(mentionIdentity).indexOf(mentionIdentity(truth)),
    }))
    return { blank: input, frozen: activationsPath, choices }
  })
}

async function predictSlots({ report }: TrainingRun, { fill }: SlotFiller, clozes: Cloze[]) {
  const predictions = await mapWithProgress(clozes, 'Measuring', report, async ({ work, tokens, mentions, offered }) =>
    zip(mentions, await fill(tokens, offered)).map(([truth, predicted]) => {
      const sameType = offered.filter(({ type }) => type === truth.type)
      const isTruth = (candidate?: SlotCandidate) =>
        Boolean(candidate && mentionIdentity(candidate) === mentionIdentity(truth))
      return {
        work,
        maskedText: detokenize(tokens),
        truth: truth.text,
        predicted: predicted?.text ?? '',
        isCorrect: isTruth(predicted),
        isMostFrequent: isTruth(sameType[0]),
        hasChoice: sameType.length > 1,
      }
    }),
  )
  return predictions.flat()
}
type SlotPrediction = Awaited<ReturnType<typeof predictSlots>>[number]

function toFigures(predictions: SlotPrediction[]): Figure[] {
  const shareFigure = (
    key: string,
    name: string,
    slots: SlotPrediction[],
    flag: 'isCorrect' | 'isMostFrequent',
  ): Figure => {
    return { key, name, unit: 'share', n: slots.length, value: mean(slots.map((slot) => Number(slot[flag]))) }
  }
  const withChoice = predictions.filter((slot) => slot.hasChoice)
  return [
    shareFigure('slots', 'Slots right', predictions, 'isCorrect'),
    shareFigure('choices', 'Of those with a choice', withChoice, 'isCorrect'),
    shareFigure('commonest', 'Slots that hide their type’s commonest name', predictions, 'isMostFrequent'),
  ].filter(({ n }) => n)
}

async function compareFillers(run: TrainingRun, previous: SlotFiller, trained: SlotFiller, clozes: Cloze[]) {
  const before = await predictSlots(run, previous, clozes)
  const after = await predictSlots(run, trained, clozes)
  const changes = zip(before, after).flatMap(([old, { work, maskedText, truth, predicted, isCorrect }]) => {
    if (old.isCorrect === isCorrect) return []
    return { work, about: maskedText, truth, before: old.predicted, after: predicted, isBetter: isCorrect }
  })
  return { figures: compareFigures(toFigures(before), toFigures(after)), changes }
}

export const fillerTrainer: Trainer = {
  skill: 'filler',
  layout: FILLER_LAYOUT,
  offer: (context) => corpusOffer(context, SECONDS_PER_WORK),

  async train(run) {
    const works = splitExamples(await readMaskedCorpus(run))
    const bert = run.published.require('filler')
    const train = await buildExamples(run, toClozes(works.train))
    const val = await buildExamples(run, toClozes(works.val))
    if (!train.length || !val.length)
      throw new Problem('These descriptions name too few people, places and dates to choose among. Import longer ones.')
    const settings = withUserOverrides(run, HYPERPARAMETERS)
    const data = { folder: bert.folder, settings, train, val }
    const progress = { stage: 'Learning', showsCurve: true }
    const { parameters: arrays, curve, bestStep } = await runTask(run, FILLER_TASK, data, progress)

    const id = makeModelId(run, arrays)
    const previous = openUnlessBroken(() => activeFiller(run, 'background')) ?? FREQUENCY_FILLER
    const trained = trainedFiller(run, id, arrays, 'background')
    const onVal = await compareFillers(run, previous, trained, toClozes(works.val))
    const onTest = await compareFillers(run, previous, trained, toClozes(works.test))
    return {
      id,
      contents: { arrays, notes: { model: bert.id } },
      base: null,
      data: summariseSplits(works, toClozes(works.train)),
      settings: { ...settings },
      curve,
      bestStep,
      against: previous.id,
      val: onVal.figures,
      test: onTest.figures,
      changes: sampleChanges(onTest.figures.length ? onTest.changes : onVal.changes),
      isBetter: onVal.figures.some(({ key, before, after }) => key === 'slots' && after > before),
    }
  },
}
