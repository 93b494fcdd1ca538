// A decoder's first word vectors, from the sentence encoder's table of word pieces. This runs in the model worker.
import { Tokenizer } from '@huggingface/tokenizers'
import { itemAt } from '#shared/lists.ts'
import { mean } from '#shared/metrics/statistics.ts'
import { toUnitVector } from '#shared/vectors.ts'
import { createInitialiser, matrixRows, type NumberArray, stack, unstack } from '#platform/ml/graph/arrays.ts'
import { openSentenceBert, openWordPiece } from '#platform/ml/published/model-folder.ts'
import { covarianceMatrix, principalDirections, rowDotProducts } from '#platform/ml/train/linear-algebra.ts'
import { TIED_DEVIATION } from './nets/attention-lstm.ts'

const WORD_TABLE = 'embeddings.word_embeddings.weight'

const meanRow = (rows: Float32Array[]) =>
  itemAt(rows, 0).map((_, column) => mean(rows.map((row) => itemAt(row, column))))

/** Onto the principal components, or onto random directions if the table is the narrower. */
async function project(centred: NumberArray, width: number): Promise<NumberArray> {
  const tableWidth = itemAt(centred.shape, 1)
  const random = createInitialiser(1).uniform(1, width, tableWidth)
  const isReduced = width < Math.min(...centred.shape)
  return rowDotProducts(
    centred,
    isReduced ? await principalDirections(await covarianceMatrix(centred), random) : random,
  )
}

/** A word's vector is the mean of its pieces', and a mask's is that of its name. Returns [words, width]. */
export async function readWordVectors(folder: string, vocabulary: string[], width: number): Promise<NumberArray> {
  const tokenizer = new Tokenizer(openWordPiece(folder), {})
  const { checkpoint, config } = openSentenceBert(folder)
  const vectors = vocabulary.map((word) => {
    const { ids } = tokenizer.encode(word.replace(/^<(.+)>$/, '$1'), { add_special_tokens: false })
    return meanRow(unstack(checkpoint.rows(WORD_TABLE, ids.length ? ids : [0]), config.hidden_size))
  })
  const centre = meanRow(vectors)
  const centred = stack(vectors.map((vector) => vector.map((value, column) => value - itemAt(centre, column))))
  // A mask and its name, or two unknown words, would otherwise start as one.
  const noise = matrixRows(createInitialiser(2).uniform(TIED_DEVIATION / 2, vocabulary.length, width))
  const length = TIED_DEVIATION * Math.sqrt(width)
  return stack(
    matrixRows(await project(centred, width)).map((row, word) =>
      toUnitVector(row).map((value, column) => length * value + itemAt(itemAt(noise, word), column)),
    ),
  )
}
