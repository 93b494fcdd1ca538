// `train attributes` and `train encoder`. The second does all that the first does, then tunes what lies under it.
import { ATTRIBUTE_NAMES } from '#shared/api/recognise.ts'
import type { Offer } from '#shared/api/train.ts'
import { count, listOf } from '#shared/text.ts'
import { type Arrays, flatten } from '../../../ml/graph/arrays.ts'
import { openSiglip } from '../../../ml/runtime/siglip-files.ts'
import type { Settings } from '../../../ml/train/lesson.ts'
import type { Learnt } from '../../../ml/train/loop.ts'
import { digestOf } from '../../../ml/train/teach.ts'
import { storeAllGuesses } from '../../recognise/analyse.ts'
import { trainedGuesser } from '../../recognise/learnt/guesser.ts'
import type { AttributeModel } from '../../recognise/learnt/model.ts'
import { hashesWithVector } from '../../recognise/stored.ts'
import {
  type Classroom,
  compare,
  divide,
  keptForTest,
  learn,
  nameFor,
  type Outcome,
  type Run,
  sampleOf,
  settingsFor,
  type Trainer,
} from '../trainer.ts'
import { cacheCrops } from './crops.ts'
import { distinct, type Example, examplesIn, statedAttributes, usableExamples } from './examples.ts'
import { answersOf, beats, changesBetween, currentGuesser, figuresOf } from './figures.ts'
import { branchSettings, learnPredictor } from './predictor.ts'

type Divided = Record<'train' | 'val' | 'test', Example[]>

const LEAST_WORKS = { attributes: 20, encoder: 100 }
/** Seconds for each work that is learnt from, as measured on two cores. */
const PACE = { attributes: 0.03, encoder: 1.6 }

const TUNING = { blocks: 2, rank: 8, crops: 3 }
const TUNING_SETTINGS: Settings = {
  ...{ seed: 1, epochs: 3, batch: 16, rate: 0.0005, warmUp: 20, schedule: 'cosine', patience: 4, clip: 1 },
  // The branches are trained already, and should only follow the encoder.
  paces: { branches: 0.2 },
}

function offerOf(skill: keyof typeof LEAST_WORKS, { project, model }: Classroom): Omit<Offer, 'skill'> {
  const least = LEAST_WORKS[skill]
  const all = distinct(examplesIn(project.db))
  const analysed = hashesWithVector(project, model)
  const { learnt = [], held = [] } = Object.groupBy(all, ({ work }) => (work.split === 'test' ? 'held' : 'learnt'))
  const ready = learnt.filter(({ picture }) => analysed.has(picture.hash)).length
  const fields = listOf(statedAttributes(learnt).map((name) => ATTRIBUTE_NAMES[name].toLowerCase()))
  const waiting =
    ready < learnt.length ? ` ${(learnt.length - ready).toLocaleString('en')} of them await analysis.` : ''
  const has = `${count(learnt.length, 'work')} to learn from${fields && ` (${fields})`}.${waiting} ${keptForTest(held.length)}`
  const seconds = 10 + PACE[skill] * ready
  if (ready >= least) return { has, needs: null, seconds }
  if (learnt.length >= least) {
    const needs = `It needs ${least} analysed pictures to learn from, and has ${ready}. Analyse the pictures first.`
    return { has, needs, awaitsAnalysis: true, seconds }
  }
  const wanted = `It needs ${least} works to learn from, each with a picture and a type, school, date or maker`
  return { has, needs: `${wanted}. Add at least ${least - learnt.length} more.`, seconds }
}

/** Puts the new model and the current one to the same held-out works. */
async function outcomeOf(run: Run, examples: Divided, model: AttributeModel, learnt: Learnt, data: object) {
  const { project, report } = run
  const encoder = run.encoder()
  const current = await currentGuesser(project, encoder, report)
  const id = nameFor(run, model.arrays)
  const trained = await trainedGuesser({ project, encoder, urgency: 'background', report }, id, model)
  const both = async (split: 'val' | 'test', stage: string) => ({
    before: await answersOf(current, examples[split], examples.train, report, `${stage}, before`),
    after: await answersOf(trained, examples[split], examples.train, report, `${stage}, after`),
  })
  const [val, test] = [await both('val', 'Checking'), await both('test', 'Testing')]
  const shown = examples.test.length ? test : val
  const isBetter = beats(val.after, val.before)
  if (isBetter) await storeAllGuesses(project, trained, report)
  return {
    id,
    contents: model,
    base: encoder.id,
    data: {
      train: examples.train.length,
      val: examples.val.length,
      test: examples.test.length,
      digest: digestOf(data),
    },
    curve: learnt.curve,
    bestStep: learnt.bestStep,
    against: current.id === encoder.id ? null : current.id,
    val: compare(figuresOf(val.before), figuresOf(val.after)),
    test: compare(figuresOf(test.before), figuresOf(test.after)),
    changes: sampleOf(changesBetween(shown.before, shown.after)),
    isBetter,
  } satisfies Partial<Outcome>
}

export const attributeTrainer: Trainer = {
  offer: (room) => offerOf('attributes', room),
  async train(run) {
    const examples = divide(usableExamples(run.project, run.model))
    const settings = settingsFor(run, branchSettings(examples.train.length))
    const { model, learnt, data } = await learnPredictor(run, examples, settings)
    return { ...(await outcomeOf(run, examples, model, learnt, data.train)), settings: { ...settings } }
  },
}

export const encoderTrainer: Trainer = {
  offer: (room) => offerOf('encoder', room),
  async train(run) {
    const examples = divide(usableExamples(run.project, run.model))
    const quiet = { ...run, report: ({ curve: _, ...progress }: Parameters<Run['report']>[0]) => run.report(progress) }
    const frozen = await learnPredictor(quiet, examples, branchSettings(examples.train.length))

    const { folder } = run.encoder()
    const frozenBlocks = Math.max(1, openSiglip(folder).config.vision_config.num_hidden_layers - TUNING.blocks)
    const wanted = (some: Example[], crops: number) => some.map(({ picture }) => ({ picture, crops }))
    const files = await cacheCrops(
      run,
      [...wanted(frozen.order, TUNING.crops), ...wanted(examples.val, 1)],
      frozenBlocks,
    )
    const cropped = [...frozen.data.train, ...frozen.data.val].map((one, at) => ({ ...one, crops: files[at]! }))
    const [train, val] = [cropped.slice(0, frozen.order.length), cropped.slice(frozen.order.length)]

    const checkEvery = Math.ceil(train.length / TUNING_SETTINGS.batch / 2)
    const settings = settingsFor(run, { ...TUNING_SETTINGS, checkEvery })
    const data = {
      ...frozen.data,
      settings,
      train,
      val,
      folder,
      frozenBlocks,
      rank: TUNING.rank,
      branches: frozen.learnt.parameters,
    }
    const learnt = await learn(run, 'encoder', data, { stage: 'Tuning the picture model', isShown: true })

    const isBranch = (name: string) => name in frozen.learnt.parameters
    const those = (isOne: boolean): Arrays =>
      Object.fromEntries(Object.entries(learnt.parameters).filter(([name]) => isBranch(name) === isOne))
    const model = {
      ...frozen.model,
      arrays: { ...frozen.model.arrays, ...those(true), ...flatten({ lora: those(false) }) },
    }
    return {
      ...(await outcomeOf(run, examples, model, learnt, frozen.data.train)),
      settings: { ...settings, ...TUNING },
    }
  },
}
