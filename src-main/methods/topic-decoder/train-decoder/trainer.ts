import { type DecoderOptions, withDecoderDefaults } from '#shared/api/explain.ts'
import { TOPICS } from '#shared/description.ts'
import { itemAt } from '#shared/lists.ts'
import { flatten, type NamedArrays, pickArrays } from '#platform/ml/graph/arrays.ts'
import type { TrainingResult } from '#platform/ml/train/loop.ts'
import { epochsForSteps } from '#platform/ml/train/task.ts'
import { mainPicture } from '#data/catalogue/pictures/pictures.ts'
import { allWorks } from '#data/catalogue/works.ts'
import {
  compareFigures,
  makeModelId,
  openUnlessBroken,
  runTask,
  splitExamples,
  summariseSplits,
  type Trainer,
  type TrainingRun,
  withUserOverrides,
} from '#methods/training/trainer.ts'
import { corpusOffer, readCorpus } from '../corpus.ts'
import { requireDecoder } from '../decode.ts'
import { requireGridModel } from '../feature-grids.ts'
import { DECODER_LAYOUT, type DecoderNotes } from '../model-files.ts'
import { buildVocabulary, countVocabulary } from '../vocabulary.ts'
import { coveredTopics, type DescribedWork, examplesBySubDecoder, readDescribedWorks, withGrids } from './dataset.ts'
import { evaluateDecoder } from './evaluation.ts'
import { readHeldOut } from './held-out.ts'
import { adaptPretrained, pretrain, readWordVectors, untrainedParameters } from './initial-parameters.ts'
import { DECODER_PRESETS } from './presets.ts'
import { estimatePretrainingSeconds, listPretrainingProse, maskPretrainingProse } from './pretraining-texts.ts'
import type { MaskedText } from './sentences.ts'
import { DECODER_TASK } from './task.ts'

const SECONDS_PER_WORK = 0.5

const tokensOf = (texts: MaskedText[]) => texts.flatMap(({ sentences }) => sentences.map(({ tokens }) => tokens))

/** What the model file holds besides weights. `grid` describes the pictures' feature maps. */
function buildNotes(
  run: TrainingRun,
  options: DecoderOptions,
  train: DescribedWork[],
  articles: MaskedText[],
): DecoderNotes {
  const { decoder, preset, grid: kind, without } = options
  const { sizes, writes, length, maxRareCount } = DECODER_PRESETS[preset]
  const { id, cells, channels } = requireGridModel(run, kind)
  const guide = without.includes('subject') ? 0 : sizes.guide
  const texts = tokensOf([...train, ...articles])
  // A guide's words are folded, so each stands as a sentence of its own, where its case does not count.
  const guides = guide ? [...train, ...articles].flatMap((text) => text.guide.map((word) => [word])) : []
  const vocabulary = buildVocabulary([...texts, ...guides], maxRareCount(texts.flat().length))
  const topics = decoder === 'conditional' ? TOPICS.length : 0
  return {
    decoder,
    topics: coveredTopics({ decoder, writes }, train),
    grid: { kind, model: id, cells },
    sizes: { ...sizes, channels, words: vocabulary.length, topics, guide },
    writes,
    length,
    vocabulary,
    counts: writes === 'sentences' ? countVocabulary(vocabulary, tokensOf(train)) : [],
  }
}

async function readArticles(run: TrainingRun, val: DescribedWork[]): Promise<MaskedText[]> {
  const moved = new Set(val.map(({ work }) => work.id))
  const heldOut = allWorks(run.project.db).filter(
    ({ id, split, description }) => description && (split !== 'train' || moved.has(id)),
  )
  return maskPretrainingProse(run, listPretrainingProse(run, await readHeldOut(run, heldOut)))
}

export const topicDecoderTrainer: Trainer = {
  skill: 'writer', // the stored name for training a decoder
  layout: DECODER_LAYOUT,
  offer(context) {
    const offer = corpusOffer(context, SECONDS_PER_WORK, ({ id }) => Boolean(mainPicture(context.project.db, id)))
    return { ...offer, seconds: offer.seconds + estimatePretrainingSeconds(context.library) }
  },

  async train(run) {
    const options = withDecoderDefaults(run.request)
    const preset = DECODER_PRESETS[options.preset]
    const corpus = readCorpus(run)
    const works = splitExamples(
      await withGrids(run, options.grid, await readDescribedWorks(run, corpus, preset.writes)),
    )
    const articles = options.without.includes('articles') ? [] : await readArticles(run, works.val)
    const notes = buildNotes(run, options, works.train, articles)
    const { epochs, batch } = preset.hyperparameters
    const enoughEpochs = Math.max(epochs, epochsForSteps(preset.minSteps, tokensOf(works.train).length, batch))
    const settings = withUserOverrides(run, { ...preset.hyperparameters, epochs: enoughEpochs })
    const wordVectors = options.without.includes('vectors') ? undefined : await readWordVectors(run, notes)
    const untrained = { seed: settings.seed, wordVectors }
    const pretrained = articles.length
      ? await pretrain(run, notes, { train: articles, val: works.val }, untrained)
      : undefined
    const trainSets = [...examplesBySubDecoder(notes, works.train)]
    const valSets = examplesBySubDecoder(notes, works.val)

    const initialArrays: Record<string, NamedArrays> = {}
    const trainedArrays: Record<string, NamedArrays> = {}
    const results: TrainingResult[] = []
    for (const [taskIndex, [subDecoder, train]] of trainSets.entries()) {
      const start = pretrained
        ? adaptPretrained(pretrained, notes, train)
        : untrainedParameters(train, notes, untrained)
      // A small collection may have nothing on a topic in `val`. That sub-decoder is then validated on `train`.
      const data = { ...notes, settings, start, train, val: valSets.get(subDecoder) ?? train }
      const stage = subDecoder === 'all' ? 'Learning' : `Learning ${subDecoder}`
      const progress = { stage, taskIndex, taskCount: trainSets.length, showsCurve: true }
      const result = await runTask(run, DECODER_TASK, data, progress)
      initialArrays[subDecoder] = start
      // This drops the TextCNN's parameters, which only training needs.
      trainedArrays[subDecoder] = pickArrays(result.parameters, Object.keys(start))
      results.push(result)
    }

    const model = { notes, arrays: flatten(trainedArrays) }
    const activeDecoder = openUnlessBroken(() => requireDecoder(run, options.decoder))
    const previousModel = activeDecoder?.model ?? { notes, arrays: flatten(initialArrays) }
    async function compareOn(split: DescribedWork[]) {
      const ids = new Set(split.map(({ work }) => work.id))
      const texts = corpus.filter(({ work }) => ids.has(work.id))
      return compareFigures(await evaluateDecoder(run, previousModel, texts), await evaluateDecoder(run, model, texts))
    }
    const val = await compareOn(works.val)
    const test = await compareOn(works.test)
    const { curve, bestStep } = itemAt(results, 0)
    return {
      id: makeModelId(run, model.arrays),
      contents: model,
      base: null,
      data: summariseSplits(works, trainSets),
      settings: { ...settings, ...options, words: notes.sizes.words, pretrainingSentences: tokensOf(articles).length },
      curve,
      bestStep,
      against: activeDecoder?.id ?? null,
      val,
      test,
      changes: [],
      // Accuracy decides, because losses are not comparable between different vocabularies.
      isBetter: val.some(({ key, before, after }) => key === 'accuracy' && after > before),
    }
  },
}
