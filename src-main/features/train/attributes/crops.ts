// What the encoder's frozen blocks make of a few fixed crops of each picture, worked out once and kept on the disk.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { toFileName } from '#shared/files.ts'
import { seeded } from '#shared/random.ts'
import { toBytes } from '#shared/vectors.ts'
import { quantise } from '../../../ml/graph/quantise.ts'
import { writeWhole } from '../../../project/whole-file.ts'
import { type Box, squarePixels } from '../../catalogue/imaging.ts'
import { pictureFile } from '../../catalogue/picture-cache.ts'
import type { ReadPicture } from '../../catalogue/pictures.ts'
import { setupOn } from '../../recognise/encoder.ts'
import type { EncoderTasks } from '../../recognise/model-tasks.ts'
import type { Run } from '../trainer.ts'

/** Inception's own 8% would often leave nothing of a painting's type or subject. */
const LEAST_AREA = 0.35
const WIDEST = 4 / 3

/** The first crop of a picture is the whole of it. The others depend on its bytes alone. */
export function cropOf({ hash }: Pick<ReadPicture, 'hash'>, nth: number): Box | undefined {
  if (!nth) return undefined
  const random = seeded(parseInt(hash.slice(0, 7), 16) + nth)
  const [area, stretch] = [random.between(LEAST_AREA, 1), WIDEST ** random.between(-1, 1)]
  const [width, height] = [Math.min(1, Math.sqrt(area * stretch)), Math.min(1, Math.sqrt(area / stretch))]
  return { left: random.between(0, 1 - width), top: random.between(0, 1 - height), width, height }
}

/** Returns the files of each picture's crops. At 8 bits a number, they take a quarter of the room. */
export async function cacheCrops(run: Run, wanted: { picture: ReadPicture; crops: number }[], blocks: number) {
  const { project, worker, report } = run
  const { id, side, folder } = run.encoder()
  const cache = join(project.folder, 'cache', 'crops', `${toFileName(id)}-${blocks}`)
  const files = wanted.map(({ picture: { hash }, crops }) =>
    Array.from({ length: crops }, (_, nth) => join(cache, hash.slice(0, 2), `${hash}-${nth}`)),
  )
  for (const [done, { picture }] of wanted.entries()) {
    report({ stage: 'Looking closely at each picture', done, total: wanted.length, unit: 'items' })
    const paths = files[done]!
    if (paths.every(existsSync)) continue
    const source = await pictureFile(project, picture, 'full')
    const squares = await Promise.all(paths.map((_, nth) => squarePixels(source, side, cropOf(picture, nth))))
    const outputs = await worker.run<EncoderTasks, Float32Array[]>('background', (tasks, device) =>
      tasks.runLowerTower(setupOn(device, folder), Buffer.concat(squares), blocks),
    )
    for (const [nth, { bytes, scales }] of outputs.map(quantise).entries())
      await writeWhole(paths[nth]!, Buffer.concat([bytes, toBytes(scales)]))
  }
  return files
}
