// A frozen encoder's grid of a picture, worked out once and kept on the disk.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { GRID_MODELS, type GridKind } from '#shared/api/explain.ts'
import { toFileName } from '#shared/files.ts'
import { pack } from '../../ml/graph/packed.ts'
import { openSiglip } from '../../ml/runtime/published.ts'
import { setupOn } from '../../ml/runtime/setup.ts'
import type { Studio } from '../../ml/runtime/studio.ts'
import type { Urgency } from '../../ml/runtime/worker.ts'
import { writeWhole } from '../../project/whole-file.ts'
import { squarePixels } from '../catalogue/imaging.ts'
import { pictureFile } from '../catalogue/picture-cache.ts'
import type { ReadPicture } from '../catalogue/pictures.ts'
import type { ExplainTasks } from './model-tasks.ts'

/** ResNet has a cell for every 32 pixels, so it takes this many for the paper's 14 by 14. */
const RESNET = { side: 448, cells: 14 * 14, channels: 2048 }

export function gridModelOf({ published }: Studio, kind: GridKind) {
  const model = published.require(GRID_MODELS[kind])
  if (kind === 'resnet') return { ...model, ...RESNET }
  const { image_size: side, patch_size: patch, hidden_size: channels } = openSiglip(model.folder).config.vision_config
  return { ...model, side, cells: Math.floor(side / patch) ** 2, channels }
}

/** Gives the file that holds a picture's grid: [cells, channels], packed. */
export function gridMaker(studio: Studio, kind: GridKind, urgency: Urgency) {
  const [{ project, worker }, { id, folder, side }] = [studio, gridModelOf(studio, kind)]
  return async (picture: ReadPicture): Promise<string> => {
    const path = join(project.folder, 'cache', 'grids', toFileName(id), picture.hash.slice(0, 2), picture.hash)
    if (existsSync(path)) return path
    const pixels = await squarePixels(await pictureFile(project, picture, 'full'), side)
    const grid = await worker.run<ExplainTasks, Float32Array>(urgency, (tasks, device) =>
      tasks.makeGrid(setupOn(device, folder), kind, pixels),
    )
    await writeWhole(path, pack(grid))
    return path
  }
}
