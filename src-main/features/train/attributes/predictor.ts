// Trains the four-branch predictor on the published encoder's vectors.
import { setImmediate as breathe } from 'node:timers/promises'
import { byAttribute } from '#shared/api/recognise.ts'
import { mean } from '#shared/metrics/resampling.ts'
import { shuffled } from '#shared/random.ts'
import { dot } from '#shared/vectors.ts'
import { type Arrays, filled, stack } from '../../../ml/graph/arrays.ts'
import type { Settings } from '../../../ml/train/lesson.ts'
import { attributeChoices, meaningOf } from '../../recognise/choices.ts'
import { blend, clueFinder, type Clues } from '../../recognise/learnt/clues.ts'
import type { AttributeModel } from '../../recognise/learnt/model.ts'
import { type Options, optionsOf, ranked, topOf } from '../../recognise/options.ts'
import { vectorOf } from '../../recognise/stored.ts'
import { learn, type Run } from '../trainer.ts'
import { choicesToLearn, type Example, labeller } from './examples.ts'
import { type BranchData, type Clued, type Pictured, RULED_OUT } from './lessons.ts'

const FOLDS = 5
/** The blend has 28 numbers to learn, and needs no more examples than this. */
const MOST_FOR_BLEND = 2000
const BLEND: Settings = { seed: 1, epochs: 1, batch: 64, rate: 0.05, warmUp: 0, schedule: 'cosine' }
const BLEND_STEPS = 300
const [DROPPED, CAUTION] = [0.5, 20]

const epochsFor = (steps: number, examples: number, batch: number) => Math.ceil(steps / Math.ceil(examples / batch))

/** About 220 steps, whatever the size of the collection. Few works get small batches. */
export function branchSettings(examples: number): Settings {
  const batch = Math.max(8, Math.min(128, Math.ceil(examples / 8)))
  const epochs = Math.max(5, Math.min(30, epochsFor(220, examples, batch)))
  return { seed: 1, epochs, batch, rate: 0.001, warmUp: 0, schedule: 'cosine', patience: 5 }
}

/** Vectors of paintings differ little from each other. This moves them to mean 0 and variance 1. */
function standardOf(vectors: Float32Array[]): Arrays {
  const centre = vectors[0]!.map((_, at) => mean(vectors.map((vector) => vector[at]!)))
  const variance = (mean(vectors.map((vector) => dot(vector, vector))) - dot(centre, centre)) / centre.length
  return { centre: { shape: [centre.length], values: centre }, spread: filled(Math.sqrt(Math.max(variance, 1e-8)), 1) }
}

/**
 * Makes the blend's examples. A value that is a choice only because of this very work is hidden from it, and the
 * answer is then "none of these": that is how a picture by a painter whom the catalogue lacks will look.
 */
function blendExamples(options: Options, train: Pictured[]) {
  const ours = attributeChoices(undefined)
  const isLone = byAttribute((name) => {
    const anyway = new Set(ours[name].map(({ value }) => meaningOf(name, value)))
    const uses = Map.groupBy(train, ({ labels }) => labels[name])
    return options[name].choices.map(
      ({ value }, at) => uses.get(at)?.length === 1 && !anyway.has(meaningOf(name, value)),
    )
  })
  return ({ values }: Example, { labels }: Pictured, clues: Clues, isTrain: boolean): Clued => {
    const isHidden = byAttribute((name) => isTrain && Boolean(isLone[name][labels[name]]))
    const isNone = (name: keyof Clues) => isHidden[name] || (values[name] && labels[name] < 0)
    return {
      labels: byAttribute((name) => (isNone(name) ? options[name].choices.length : labels[name])),
      clues: byAttribute((name) => {
        const flat = stack(clues[name]).values
        if (isHidden[name]) flat[labels[name]] = RULED_OUT
        return flat
      }),
    }
  }
}

export async function learnPredictor(run: Run, examples: Record<'train' | 'val', Example[]>, settings: Settings) {
  const { project, report } = run
  const encoder = run.encoder()
  const choices = choicesToLearn(project.db, examples.train)
  const options = await optionsOf(encoder, choices, 'background', report)
  const labelsOf = labeller(choices)
  const pictured = (one: Example) => ({
    labels: labelsOf(one),
    vector: vectorOf(project, encoder.id, one.picture.hash)!,
  })
  const order = shuffled(examples.train, String(settings.seed), ({ picture }) => picture.hash)
  const [train, val] = [order.map(pictured), examples.val.map(pictured)]
  const standard = standardOf(train.map(({ vector }) => vector))
  const directions = byAttribute((name) => stack(options[name].directions))
  const data: BranchData = { settings, train, val, standard, directions, dropped: DROPPED }

  async function learnBranches(from: Pictured[], nth: number) {
    const stage = { stage: 'Learning', nth, of: FOLDS + 1, isShown: !nth }
    const learnt = await learn(run, 'branches', { ...data, train: from }, stage)
    const records = from.map(({ labels }) => labels)
    return { ...learnt, records, cluesOf: clueFinder(options, { ...standard, ...learnt.parameters }, records) }
  }

  // Branches are too sure of the pictures that they learnt from. So each of those is also given to branches that did not.
  const whole = await learnBranches(train, 0)
  const folds: (typeof whole)[] = []
  for (let fold = 0; fold < FOLDS; fold++) {
    folds.push(
      await learnBranches(
        train.filter((_, at) => at % FOLDS !== fold),
        fold + 1,
      ),
    )
  }
  const heldOutClues = (at: number) => folds[at % FOLDS]!.cluesOf(train[at]!)

  async function inTurn<Result>(stage: string, total: number, make: (at: number) => Result): Promise<Result[]> {
    const results = []
    for (let done = 0; done < total; done++) {
      report({ stage, done, total, unit: 'items' })
      results.push(make(done))
      await breathe()
    }
    return results
  }

  const clued = blendExamples(options, train)
  const some = (stage: string, { length }: unknown[], make: (at: number) => Clued) =>
    inTurn(stage, Math.min(length, MOST_FOR_BLEND), make)
  const forBlend = {
    train: await some('Testing on pictures left out', train, (at) =>
      clued(order[at]!, train[at]!, heldOutClues(at), true),
    ),
    val: await some('Testing on held-out works', val, (at) =>
      clued(examples.val[at]!, val[at]!, whole.cluesOf(val[at]!), false),
    ),
  }
  const blending = { ...BLEND, epochs: epochsFor(BLEND_STEPS, forBlend.train.length, BLEND.batch), checkEvery: 50 }
  const blended = await learn(
    run,
    'blend',
    { ...forBlend, settings: blending, caution: CAUTION },
    { stage: 'Calibrating' },
  )

  const arrays = { ...standard, ...whole.parameters, ...blended.parameters }
  const heldOut = await inTurn('Checking the catalogue', train.length, (at) => {
    const clues = heldOutClues(at)
    return [
      order[at]!.picture.hash,
      byAttribute((name) => topOf(ranked(choices[name], blend(arrays, name, clues[name])))),
    ]
  })
  const notes = { values: choices, records: whole.records, heldOut: Object.fromEntries(heldOut) }
  const model: AttributeModel = { arrays, notes }
  return { model, learnt: whole, data, order }
}
