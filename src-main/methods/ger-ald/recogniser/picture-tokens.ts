// What a trained recogniser sees of a picture: its standardised vector, then its whitened texture.
import assert from 'node:assert'
import { itemAt } from '#shared/lists.ts'
import { dot, toUnitVector } from '#shared/vectors.ts'
import { matrixRows, type NamedArrays, stack, unstack } from '#platform/ml/graph/arrays.ts'

/** Every whitened texture gets one length, so that an odd picture, such as a dim photograph, cannot outshout the names. */
function whitenTexture(arrays: NamedArrays, texture: Float32Array): Float32Array {
  const { 'texture.centre': centre, 'texture.whitening': whitening } = arrays
  assert(centre && whitening)
  const centred = texture.map((value, index) => value - centre.values[index]!)
  const whitened = toUnitVector(Float32Array.from(matrixRows(whitening), (row) => dot(row, centred)))
  return whitened.map((value) => value * Math.sqrt(whitened.length))
}

/**
 * Gives each of the encoder's tokens mean 0 and variance 1, because paintings' vectors differ little from each other,
 * and appends the texture to each. `centre` is [tokens, width], and `spread` is [tokens, 1].
 */
export function toPictureTokens(arrays: NamedArrays, tokens: Float32Array, texture?: Float32Array): Float32Array {
  const { centre, spread } = arrays
  assert(centre && spread)
  const width = itemAt(centre.shape, 1)
  const standardised = tokens.map(
    (value, index) => (value - centre.values[index]!) / spread.values[Math.floor(index / width)]!,
  )
  if (!texture) return standardised
  const whitened = whitenTexture(arrays, texture)
  return stack(unstack(standardised, width).map((token) => [...token, ...whitened])).values
}
