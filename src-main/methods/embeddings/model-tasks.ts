// Runs SigLIP's image and text towers in the model worker.
import { existsSync } from 'node:fs'
import { inBatches } from '#shared/lists.ts'
import { toUnitVector } from '#shared/vectors.ts'
import { mapValues, type NamedArrays } from '#platform/ml/graph/arrays.ts'
import { Graph, type Tensor } from '#platform/ml/graph/graph.ts'
import { Safetensors, toSafetensors } from '#platform/ml/graph/safetensors.ts'
import { DYNAMIC_SIZE } from '#platform/ml/graph/shape.ts'
import { createWeights, toConstants, type Weights } from '#platform/ml/graph/weights.ts'
import {
  pooledImageTokens,
  type SiglipConfig,
  textTower,
  textureOf,
  visionTower,
  visionTowerToLayer,
} from '#platform/ml/nets/siglip.ts'
import { abridgedTextTower, measurePositions } from '#platform/ml/nets/siglip-abridged.ts'
import { openSiglip } from '#platform/ml/published/model-folder.ts'
import { type BatchSession, openBatchSession } from '#platform/ml/runtime/batch-session.ts'
import { createLastLoadedCache } from '#platform/ml/runtime/last-loaded-cache.ts'
import type { ModelSetup } from '#platform/ml/runtime/model-setup.ts'
import { choosePrecision } from '#platform/ml/runtime/precision.ts'
import { openSession } from '#platform/ml/runtime/session.ts'
import { writeFileAtomically } from '#platform/project/atomic-write.ts'
import { SAMPLE_TEXTS } from './sample-texts.ts'
import { readPadding, readWords } from './text-input.ts'

/** A variant of the image tower. Its vectors are cached under its own `id`. */
export interface EncoderAdaptation {
  id: string
  /** LoRA adapters, named after the checkpoint's layers. */
  lora: NamedArrays
  /** Whether to append a vector for each quarter of the picture to the whole picture's vector. */
  withQuarters?: boolean
}

async function openTower(
  setup: ModelSetup,
  build: (graph: Graph, w: Weights, config: SiglipConfig) => Tensor,
  lora = {},
) {
  const files = openSiglip(setup.folder)
  const graph = new Graph(setup.device)
  const precision = await choosePrecision(setup)
  const w = createWeights(graph, {
    tensors: toConstants(graph, lora),
    file: files.checkpoint,
    // In bulk, a CPU takes each picture alone.
    precision: setup.isBulk && precision === 'rotated' ? 'rotatedWhole' : precision,
  })
  return openBatchSession(graph, build(graph, w, files.config), setup)
}

function pixelInput(graph: Graph, { vision_config: { image_size: side } }: SiglipConfig): Tensor {
  return graph.input('input', [DYNAMIC_SIZE, side, side, 3], 'uint8')
}

function wordInput(graph: Graph, { text_config: tower }: SiglipConfig, texts = DYNAMIC_SIZE): Tensor {
  return graph.input('input', [texts, tower.max_position_embeddings, tower.hidden_size])
}

/** What the abridged text tower is fitted on, how far it is abridged, and at how many tokens a text is cut. */
const FIDELITIES = {
  rough: { samples: 'things', unexplained: 0.66, tokens: 8 },
  close: { samples: 'things', unexplained: 0.2, tokens: 24 },
  names: { samples: 'names', unexplained: 0.17, tokens: 20 },
  works: { samples: 'works', unexplained: 0.2, tokens: 24 },
} as const
export type Fidelity = keyof typeof FIDELITIES
const SHORT_TEXTS_A_RUN = 64

const towerCaches = {
  published: createLastLoadedCache<BatchSession>(),
  bulk: createLastLoadedCache<BatchSession>(),
  /** Holds either a tuned tower or the frozen lower blocks. */
  variant: createLastLoadedCache<BatchSession>(),
  texture: createLastLoadedCache<BatchSession>(),
  text: createLastLoadedCache<BatchSession>(),
  rough: createLastLoadedCache<BatchSession>(),
  close: createLastLoadedCache<BatchSession>(),
  /** Holds the tower for `names` or for `works`, since each is needed only until its vectors are cached. */
  entities: createLastLoadedCache<BatchSession>(),
}

/** Measuring takes seconds, so the result is kept in `file`. */
async function readOrMeasurePositions({ folder }: ModelSetup, samples: string[], file: string): Promise<NamedArrays> {
  if (existsSync(file)) return new Safetensors(file, 'Delete it, and try again.').readAll()
  const { checkpoint, config } = openSiglip(folder)
  const graph = new Graph()
  const words = wordInput(graph, config, samples.length)
  const outputs = measurePositions(words, createWeights(graph, { file: checkpoint }), config)
  const session = await openSession(graph, outputs, folder)
  const results = await session({ input: readWords(folder, samples) }).finally(session.close)
  const measures = mapValues(results, (values, name) => ({ shape: outputs[name]?.shape ?? [], values }))
  await writeFileAtomically(file, toSafetensors(measures))
  return measures
}

export const encoderTasks = {
  /** One unit vector for each picture. pixels: [pictures, side, side, 3] */
  async embedPictures(setup: ModelSetup, pixels: Uint8Array, tuning?: EncoderAdaptation): Promise<Float32Array[]> {
    const untuned = setup.isBulk ? 'bulk' : 'published'
    const tower = await towerCaches[tuning ? 'variant' : untuned]([setup, tuning?.id], () =>
      openTower(
        setup,
        (graph, w, config) =>
          pooledImageTokens(visionTower(pixelInput(graph, config), w, config), tuning?.withQuarters ?? false),
        tuning?.lora,
      ),
    )
    return tower.run(pixels)
  },

  /** Each picture's activations after the frozen blocks: [patches, width] */
  async runFrozenBlocks(setup: ModelSetup, pixels: Uint8Array, frozenBlocks: number): Promise<Float32Array[]> {
    const tower = await towerCaches.variant([setup, frozenBlocks], () =>
      openTower(setup, (graph, w, config) => visionTowerToLayer(pixelInput(graph, config), w, config, frozenBlocks)),
    )
    return tower.run(pixels)
  },

  async embedTextures(setup: ModelSetup, pixels: Uint8Array): Promise<Float32Array[]> {
    const tower = await towerCaches.texture(setup, () =>
      openTower(setup, (graph, w, config) => textureOf(pixelInput(graph, config), w, config)),
    )
    return tower.run(pixels)
  },

  /** One unit vector for each text. */
  async embedTexts(setup: ModelSetup, texts: string[]): Promise<Float32Array[]> {
    const tower = await towerCaches.text(setup, () =>
      openTower(setup, (graph, w, config) => textTower(wordInput(graph, config), w, config)),
    )
    return (await tower.run(readWords(setup.folder, texts))).map(toUnitVector)
  },

  /** Like `embedTexts`, with the tower abridged. Its measures are kept in a file whose path begins with `measuresStem`. */
  async embedShortTexts(setup: ModelSetup, texts: string[], fidelity: Fidelity, measuresStem: string) {
    const { samples, unexplained, tokens } = FIDELITIES[fidelity]
    const cache = towerCaches[fidelity === 'names' || fidelity === 'works' ? 'entities' : fidelity]
    const tower = await cache([setup, fidelity], async () => {
      const measures = await readOrMeasurePositions(
        setup,
        SAMPLE_TEXTS[samples],
        `${measuresStem}.${samples}.safetensors`,
      )
      // The coarser 8 bits take longer to load, but run faster on any CPU, and lose less than abridging does.
      const precision = fidelity !== 'close' && setup.device === 'cpu' ? 'rotated' : setup.precision
      return openTower({ ...setup, precision }, (graph, w, config) => {
        const width = config.text_config.hidden_size
        const padding = graph.constant(readPadding(setup.folder), [width])
        const words = graph.input('input', [DYNAMIC_SIZE, tokens, width])
        return abridgedTextTower(words, w, config, { padding, measures, unexplained })
      })
    })
    const vectors: Float32Array[] = []
    for (const batch of inBatches(texts, SHORT_TEXTS_A_RUN))
      vectors.push(...(await tower.run(readWords(setup.folder, batch, tokens))))
    return vectors.map(toUnitVector)
  },
}
export type EncoderTasks = typeof encoderTasks
