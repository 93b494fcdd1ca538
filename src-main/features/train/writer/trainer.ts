import { type Decoder, type WriterRecipe, writerRecipeOf } from '#shared/api/explain.ts'
import { TOPICS } from '#shared/description.ts'
import { Problem } from '#shared/problem.ts'
import { type Arrays, flatten, mapValues } from '../../../ml/graph/arrays.ts'
import { startDecoder } from '../../../ml/nets/attention-lstm.ts'
import type { Learnt } from '../../../ml/train/loop.ts'
import { mainPicture } from '../../catalogue/pictures.ts'
import { requireDecoder } from '../../explain/decode.ts'
import { gridModelOf } from '../../explain/grids.ts'
import type { WriterNotes } from '../../explain/models.ts'
import { vocabularyOf } from '../../explain/vocabulary.ts'
import { proseOffer } from '../prose.ts'
import { compare, divide, learn, nameFor, type Run, settingsFor, summaryOf, type Trainer } from '../trainer.ts'
import { captionsOf, type Described, describedWorks, topicsIn, withGrids } from './captions.ts'
import { figuresOf } from './figures.ts'
import type { Caption } from './lesson.ts'
import { WRITER_PRESETS } from './presets.ts'

function notesFor(
  run: Run,
  { decoder, preset, grid: kind }: WriterRecipe,
  train: Described[],
  val: Described[],
): WriterNotes {
  const [{ sizes, length, rare }, { id, cells, channels }] = [WRITER_PRESETS[preset], gridModelOf(run, kind)]
  const texts = train.map(({ sentences }) => sentences.flatMap(({ tokens }) => tokens))
  const [vocabulary, topics] = [vocabularyOf(texts, rare(texts.flat().length)), topicsIn(decoder, train, val)]
  if (!topics.length) throw new Problem('Too few described works have a picture in reach. Check the pictures’ folder.')
  return {
    decoder,
    topics,
    grid: { kind, model: id, cells },
    sizes: { ...sizes, channels, words: vocabulary.length, topics: decoder === 'conditional' ? TOPICS.length : 0 },
    length,
    vocabulary,
  }
}

/** It starts by guessing each word as often as it occurs, which saves the first epoch. */
function startFrom(captions: Caption[], { sizes }: WriterNotes, seed: number): Arrays {
  const counts = new Float32Array(sizes.words).fill(0.1)
  for (const word of captions.flatMap(({ words }) => words)) counts[word]!++
  return { ...startDecoder(sizes, seed), 'next.bias': { shape: [sizes.words], values: counts.map(Math.log) } }
}

/** One that cannot run, since its picture model is gone, is no rival. */
function rivalOf(run: Run, decoder: Decoder) {
  try {
    return requireDecoder(run, decoder)
  } catch (error) {
    if (error instanceof Problem) return undefined
    throw error
  }
}

export const writerTrainer: Trainer = {
  offer: (room) => proseOffer(room, 0.5, ({ id }) => Boolean(mainPicture(room.project.db, id))),

  async train(run) {
    const recipe = writerRecipeOf(run.request)
    const works = divide(await withGrids(run, recipe.grid, await describedWorks(run)))
    const notes = notesFor(run, recipe, works.train, works.val)
    const settings = settingsFor(run, WRITER_PRESETS[recipe.preset].settings)
    const [nets, checks] = [[...captionsOf(notes, works.train)], captionsOf(notes, works.val)]

    const [starts, ends]: [Record<string, Arrays>, Record<string, Arrays>] = [{}, {}]
    let shown: Learnt | undefined
    for (const [nth, [net, train]] of nets.entries()) {
      const start = (starts[net] = startFrom(train, notes, settings.seed))
      const data = { ...notes, settings, start, train, val: checks.get(net)! }
      const stage = net === 'all' ? 'Learning' : `Learning ${net}`
      const learnt = await learn(run, 'writer', data, { stage, nth, of: nets.length, isShown: true })
      // The topic classifier served only the training.
      ends[net] = mapValues(start, (_, name) => learnt.parameters[name]!)
      shown ??= learnt
    }

    const [model, rival] = [{ notes, arrays: flatten(ends) }, rivalOf(run, recipe.decoder)]
    const before = rival?.model ?? { notes, arrays: flatten(starts) }
    const both = async (some: Described[]) =>
      compare(await figuresOf(run, before, some), await figuresOf(run, model, some))
    const [val, test] = [await both(works.val), await both(works.test)]
    return {
      id: nameFor(run, model.arrays),
      contents: model,
      base: null,
      data: summaryOf(works, nets),
      settings: { ...settings, ...recipe, words: notes.sizes.words },
      curve: shown!.curve,
      bestStep: shown!.bestStep,
      against: rival?.id ?? null,
      val,
      test,
      changes: [],
      // Two decoders' losses cannot be compared unless they know the same words.
      isBetter: val.some(({ key, before, after }) => key === 'accuracy' && after > before),
    }
  },
}
