// One model's picture embeddings, quantised to int8 and held in WebAssembly memory. They give a fast, approximate shortlist.
import { readFileSync } from 'node:fs'
import { setImmediate as yieldToEventLoop } from 'node:timers/promises'
import compile from 'watr/compile'
import { dot, toBytes, toFloats, topIndices } from '#shared/vectors.ts'
import { type Database, sql } from '#platform/project/database.ts'

/** The exports of quantised-vectors.wat. Vectors are passed as byte offsets into `memory`. */
interface Kernels {
  memory: { buffer: ArrayBuffer; grow(pages: number): void }
  quantise(floatsOffset: number, int8Offset: number, length: number): number
  dot(a: number, b: number, length: number): number
}
declare const WebAssembly: {
  Module: new (code: Uint8Array) => object
  Instance: new (module: object) => { exports: Kernels }
}

/** How many vectors are read between yields to the event loop. */
const ROWS_PER_READ = 250
/** Byte offsets in the WebAssembly memory: scratch space for one float vector, the quantised query, then the stored vectors. */
const FLOATS_OFFSET = 0
const QUERY_OFFSET = 49_152
const VECTORS_OFFSET = 65_536

/** The first 52 bits of a picture's hash, which fit in a number. */
export const pictureKey = (hash: string) => parseInt(hash.slice(0, 13), 16)

/** The number of float32 values in these bytes, rounded up to the multiple of 8 that the SIMD loops need. */
const paddedLength = (floats: Uint8Array) => 8 * Math.ceil(floats.length / 32)

/** Quantised scores are approximate, so this many extra pictures are ranked again by their exact vectors. */
const SHORTLIST_MARGIN = 16

class QuantisedVectors {
  readonly #modelId: string
  readonly #cache: Database
  readonly #kernels: Kernels
  readonly #scales: number[] = []
  readonly #rows: number[] = []
  readonly #indexByKey = new Map<number, number>()

  /** `cache` has a table `vectors`. */
  constructor(cache: Database, modelId: string) {
    const code = compile(readFileSync(new URL('./quantised-vectors.wat', import.meta.url), 'utf8'))
    this.#kernels = new WebAssembly.Instance(new WebAssembly.Module(code)).exports
    this.#cache = cache
    this.#modelId = modelId
  }

  /** Writes a vector as int8 at `offset`, and returns its scale. */
  #quantise(floats: Uint8Array, offset: number): number {
    const { memory, quantise } = this.#kernels
    if (offset + paddedLength(floats) > memory.buffer.byteLength) memory.grow(/* pages */ 64)
    new Uint8Array(memory.buffer).set(floats, FLOATS_OFFSET)
    return quantise(FLOATS_OFFSET, offset, paddedLength(floats))
  }

  /** Loads the vectors that were stored since the last call. A stored vector never changes. */
  async loadNew(): Promise<void> {
    // A unary + keeps SQLite from using that column's index. Stopping at `newestRow` skips later rows of other encoders.
    const newestRow = sql<number | null>(this.#cache, 'SELECT max(+rowid) FROM vectors WHERE model = ?')
      .pluck()
      .get(this.#modelId)
    const query = `SELECT rowid, hash, vector FROM vectors WHERE rowid > ? AND rowid <= ? AND +model = ? ORDER BY rowid LIMIT ${ROWS_PER_READ}`
    while (this.#cache.open) {
      const rows = sql<[number, string, Buffer]>(this.#cache, query)
        .raw()
        .all(this.#rows.at(-1) ?? 0, newestRow, this.#modelId)
      for (const [row, hash, floats] of rows) {
        const index = this.#scales.length
        this.#scales.push(this.#quantise(floats, VECTORS_OFFSET + index * paddedLength(floats)))
        this.#indexByKey.set(pictureKey(hash), index)
        this.#rows.push(row)
      }
      if (rows.length < ROWS_PER_READ) return
      await yieldToEventLoop()
    }
  }

  /** Returns a function from a vector's index to its cosine with the query, good to about two decimals. It is valid until the next query. */
  #compareWith(query: Float32Array): (index: number) => number {
    const queryScale = this.#quantise(toBytes(query), QUERY_OFFSET)
    const length = paddedLength(toBytes(query))
    const { dot: dotBytes } = this.#kernels
    return (index) =>
      queryScale * this.#scales[index]! * dotBytes(QUERY_OFFSET, VECTORS_OFFSET + index * length, length)
  }

  /** The same by a picture's key. A picture with no vector gets -Infinity. */
  scorer(query: Float32Array): (key: number) => number {
    const cosineAt = this.#compareWith(query)
    return (key) => {
      const index = this.#indexByKey.get(key)
      return index === undefined ? -Infinity : cosineAt(index)
    }
  }

  /**
   * The `count` nearest pictures, the nearest first, with their exact cosines. `find` gives the pictures that have a
   * hash. There may be none, since a vector outlives its picture.
   */
  nearest<Picture>(query: Float32Array, count: number, find: (hash: string) => Picture[]) {
    const cosineAt = this.#compareWith(query)
    const cosines = new Float32Array(this.#rows.length).map((_, index) => cosineAt(index))
    const select = sql<[string, Buffer]>(this.#cache, 'SELECT hash, vector FROM vectors WHERE rowid = ?').raw()
    for (let tried = count + SHORTLIST_MARGIN; ; tried *= 4) {
      const found = topIndices(cosines, tried).flatMap((index) => {
        const [hash, floats] = select.get(this.#rows[index]) ?? []
        return hash && floats ? find(hash).map((picture) => ({ picture, cosine: dot(query, toFloats(floats)) })) : []
      })
      if (found.length >= count || tried >= cosines.length)
        return found.sort((a, b) => b.cosine - a.cosine).slice(0, count)
    }
  }
}

const vectorsByCache = new WeakMap<Database, Map<string, QuantisedVectors>>()

/** They are kept for as long as the database is, and brought up to date by each call. */
export async function loadQuantisedVectors(cache: Database, modelId: string): Promise<QuantisedVectors> {
  const byModel = vectorsByCache.get(cache) ?? new Map<string, QuantisedVectors>()
  const vectors = byModel.get(modelId) ?? new QuantisedVectors(cache, modelId)
  vectorsByCache.set(cache, byModel.set(modelId, vectors))
  await vectors.loadNew()
  return vectors
}
