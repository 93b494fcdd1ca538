// Runs in the model worker. Puts pictures and names on the one scale in which both models are trained.
import { byQuestion, type EntityQuestion } from '#shared/api/recognition.ts'
import { groupBy, itemAt, zip } from '#shared/lists.ts'
import { mean } from '#shared/metrics/statistics.ts'
import { dot } from '#shared/vectors.ts'
import { matrixRows, type NumberArray, stack } from '#platform/ml/graph/arrays.ts'
import { cholesky, covarianceMatrix, invertLower, rowDotProducts } from '#platform/ml/train/linear-algebra.ts'
import { toPictureTokens } from '../recogniser/picture-tokens.ts'

/** Pictures and names are each centred on their own mean, which removes the modality gap. */
export interface FeatureSpace {
  /** The arrays that `toPictureTokens` needs. */
  scaler: Record<'centre' | 'spread' | 'texture.centre' | 'texture.whitening', NumberArray>
  /** The tokens of some training pictures, labelled or not: [pictures, picture tokens × token width] */
  pool: NumberArray
  /** A picture's zero-shot logit for an entity is its standardised vector times the entity's row of `names`, plus `bias`. */
  names: NumberArray
  bias: Float32Array
}

interface PoolPicture {
  tokens: Float32Array
  texture: Float32Array
  /** Any key that works by one maker share. */
  maker: string
}

interface FeatureSpaceInputs {
  pictures: PoolPicture[]
  nameVectors: Float32Array[]
  questions: EntityQuestion[]
  logitScale: number
}

/** Added to each variance before whitening, as a share of the textures' mean variance. */
const RIDGE = 0.06

function meanVector(vectors: Float32Array[]): Float32Array {
  const total = new Float32Array(vectors[0]?.length ?? 0)
  for (const vector of vectors) for (let i = 0; i < total.length; i++) total[i]! += vector[i]! / vectors.length
  return total
}

function centred(vectors: Float32Array[]): Float32Array[] {
  const centre = meanVector(vectors)
  return vectors.map((vector) => vector.map((value, i) => value - centre[i]!))
}

function fitStandardisation(pictures: Float32Array[], width: number) {
  const centre = { shape: [itemAt(pictures, 0).length / width, width], values: meanVector(pictures) }
  // Each token is a unit vector, so its total variance is 1 minus the squared norm of its mean.
  const spreads = matrixRows(centre).map((token) => Math.sqrt(Math.max(1 - dot(token, token), 1e-6) / width))
  return { centre, spread: { shape: [spreads.length, 1], values: Float32Array.from(spreads) } }
}

/** Shrinks the directions in which one maker's works differ, such as their main colour, and so leaves the maker's hand. */
async function fitWhitening(pictures: PoolPicture[]) {
  const texturesOf = (some: PoolPicture[]) => some.map(({ texture }) => texture)
  const centre = meanVector(texturesOf(pictures))
  const width = centre.length
  const byMaker = [...groupBy(pictures, ({ maker }) => maker).values()]
  const covariance = await covarianceMatrix(stack(byMaker.flatMap((works) => centred(texturesOf(works)))))
  const variance = mean(centred(texturesOf(pictures)).map((texture) => dot(texture, texture))) / width || 1
  const ridged = covariance.values.map((value, index) => value / variance + (index % (width + 1) ? 0 : RIDGE))
  return {
    'texture.centre': { shape: [width], values: centre },
    'texture.whitening': invertLower(cholesky({ ...covariance, values: ridged })),
  }
}

export async function fitFeatureSpace({
  pictures,
  nameVectors,
  questions,
  logitScale,
}: FeatureSpaceInputs): Promise<FeatureSpace> {
  const width = itemAt(nameVectors, 0).length
  const allTokens = pictures.map(({ tokens }) => tokens)
  const scaler = { ...fitStandardisation(allTokens, width), ...(await fitWhitening(pictures)) }
  const centre = scaler.centre.values.subarray(0, width)
  const spread = itemAt(scaler.spread.values, 0)
  const meanNames = byQuestion((asked) => meanVector(nameVectors.filter((_, entity) => questions[entity] === asked)))
  const names = zip(nameVectors, questions).map(([name, question]) =>
    name.map((value, i) => logitScale * spread * (value - meanNames[question][i]!)),
  )
  return {
    scaler,
    pool: stack(pictures.map(({ tokens, texture }) => toPictureTokens(scaler, tokens, texture))),
    names: stack(names),
    bias: Float32Array.from(names, (name) => dot(centre, name) / spread),
  }
}

/** For each unit vector, its highest cosine with any of `others`. */
export async function maxCosines(vectors: Float32Array[], others: Float32Array[]): Promise<number[]> {
  if (!others.length) return vectors.map(() => -1)
  const cosines = matrixRows(await rowDotProducts(stack(vectors), stack(others)))
  return cosines.map((row) => row.reduce((a, b) => Math.max(a, b)))
}
