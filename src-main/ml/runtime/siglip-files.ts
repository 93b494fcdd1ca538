import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Problem } from '#shared/problem.ts'
import { fileProblem } from '../../project/file-problem.ts'
import { Safetensors } from '../graph/safetensors.ts'
import { type SiglipConfig, siglipSchema, WORD_TABLE } from '../nets/siglip.ts'

export interface SiglipFiles {
  config: SiglipConfig
  checkpoint: Safetensors
  /** What turns a cosine between a picture and a text into a logit: `scale * cosine + bias`. */
  scale: number
  bias: number
}

function readConfig(path: string): SiglipConfig {
  try {
    return siglipSchema.parse(JSON.parse(readFileSync(path, 'utf8')))
  } catch (error) {
    const explained = fileProblem(path, error)
    if (explained instanceof Problem) throw explained
    throw new Problem(`${path} does not describe a fixed-resolution SigLIP model. Choose the folder of one.`)
  }
}

/** Reads a SigLIP folder's small parts. The engine does this too, so it must not need onnxruntime. */
export function openSiglip(folder: string): SiglipFiles {
  const config = readConfig(join(folder, 'config.json'))
  const path = join(folder, 'model.safetensors')
  try {
    const checkpoint = new Safetensors(path)
    checkpoint.locate(WORD_TABLE)
    const scalar = (name: string) => checkpoint.read(name).values[0] ?? 0
    return { config, checkpoint, scale: Math.exp(scalar('logit_scale')), bias: scalar('logit_bias') }
  } catch (error) {
    throw fileProblem(path, error)
  }
}
