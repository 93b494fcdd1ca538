import type { DecoderOptions } from '#shared/api/explain.ts'
import type { Hyperparameters } from '#platform/ml/train/task.ts'
import type { DecoderNotes } from '../model-files.ts'
import type { AttentionLstmSizes } from '../nets/attention-lstm.ts'

interface Preset extends Pick<DecoderNotes, 'writes' | 'length'> {
  /** `narrowed` is the width to which picture features are projected, or 0 for no projection. */
  sizes: Pick<AttentionLstmSizes, 'narrowed' | 'attention' | 'width' | 'guide' | 'isTied'>
  /** A word that occurs no more often than this is left out of the vocabulary. */
  maxRareCount(corpusTokens: number): number
  hyperparameters: Hyperparameters
  /** A small collection gets more epochs, until it has this many steps. */
  minSteps: number
}

export const DECODER_PRESETS: Record<DecoderOptions['preset'], Preset> = {
  laptop: {
    sizes: { narrowed: 128, attention: 64, width: 256, guide: 16, isTied: true },
    writes: 'sentences',
    length: 28,
    maxRareCount: (corpusTokens) => Math.min(4, Math.floor(corpusTokens / 50_000)),
    hyperparameters: {
      seed: 1,
      epochs: 5,
      batch: 32,
      rate: 2e-3,
      warmUp: 30,
      schedule: 'cosine',
      clip: 1,
      patience: 3,
      // `norm` scales the picture's features, and is zero after pre-training.
      paces: { words: 0.4, norm: 5 },
    },
    minSteps: 300,
  },
  paper: {
    sizes: { narrowed: 0, attention: 512, width: 512, guide: 0, isTied: false },
    writes: 'texts',
    length: 100,
    maxRareCount: () => 5,
    hyperparameters: {
      seed: 1,
      epochs: 50,
      batch: 32,
      rate: 5e-4,
      warmUp: 0,
      schedule: 'stepped',
      clip: 5,
      patience: 5,
    },
    minSteps: 0,
  },
}
