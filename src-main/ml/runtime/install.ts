import { existsSync } from 'node:fs'
import { constants, copyFile, mkdir, rename, stat, writeFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { z } from 'zod'
import { Problem } from '#shared/problem.ts'
import type { Report } from '../../jobs/progress.ts'
import { fileProblem } from '../../project/file-problem.ts'
import { type Home, readSettings } from '../../project/home.ts'
import { download, hashFile } from './download.ts'
import {
  bytesOf,
  ENTRY_FILE,
  entryNamed,
  missingFiles,
  type ModelEntry,
  modelOf,
  STANDARD_MODELS,
  standardFor,
  useModel,
} from './models.ts'
import { openDino, openSiglip, openWordPiece, readJson } from './published.ts'

const KINDS = {
  siglip: { role: 'encoder', open: openSiglip },
  dinov2: { role: 'spotter', open: openDino },
  bert: { role: 'speller', open: openWordPiece },
} as const
const kindSchema = z.object({ model_type: z.enum(['siglip', 'dinov2', 'bert']) })

/** Fetches the named models, or all the standard ones, from `hub`. Returns the names of those that were missing. */
export async function downloadModels(home: Home, names: string[], hub: string, report: Report, signal: AbortSignal) {
  const wanted = names.length ? names.map((name) => entryNamed(home, name)) : STANDARD_MODELS
  const missing = wanted.filter((entry) => missingFiles(home, entry).length)
  for (const entry of missing) {
    if (!STANDARD_MODELS.includes(entry)) throw new Problem(`${entry.name} came from ${entry.source}. Add it again.`)
    if (readSettings(home).offline) {
      throw new Problem(
        `Docent is set to stay offline, so ${entry.name} was not downloaded. Switch that off, or add the model from a folder.`,
      )
    }
    const { folder } = modelOf(home, entry)
    await mkdir(folder, { recursive: true }).catch((error) => Promise.reject(fileProblem(folder, error)))
    const total = bytesOf(entry)
    for (const file of missingFiles(home, entry)) {
      const before = total - bytesOf({ ...entry, files: missingFiles(home, entry) })
      const url = `${hub}/${entry.source}/resolve/${entry.revision}/${file.name}`
      const onBytes = (bytes: number) =>
        report({ stage: 'Downloading the model', done: before + bytes, total, unit: 'bytes' })
      await download({ ...file, url, path: join(folder, file.name) }, onBytes, signal)
    }
  }
  return missing.map((entry) => entry.name)
}

/** The manifest's entry when the files are a standard model's. Otherwise one of its own, named by its weights' hash. */
async function identifyModel(source: string, report: Report): Promise<ModelEntry> {
  // Docent keeps nothing of BERT but its tokenizer, so a copy of that folder has no configuration.
  const config = join(source, 'config.json')
  const isTokenizerAlone =
    !existsSync(config) && existsSync(join(source, 'tokenizer.json')) && !existsSync(join(source, 'model.safetensors'))
  const kind = isTokenizerAlone ? 'bert' : readJson(config, kindSchema, 'a SigLIP, DINOv2 or BERT model').model_type
  KINDS[kind].open(source)
  const usual = standardFor(KINDS[kind].role)
  const files: ModelEntry['files'] = []
  for (const { name } of usual.files) {
    const { size } = await stat(join(source, name)).catch((error) =>
      Promise.reject(fileProblem(join(source, name), error)),
    )
    const onBytes = (done: number) => report({ stage: `Checking ${name}`, done, total: size, unit: 'bytes' })
    files.push({ name, size, sha256: await hashFile(join(source, name), onBytes) })
  }
  const standard = STANDARD_MODELS.find((entry) => entry.files.every((file, at) => file.sha256 === files[at]?.sha256))
  const revision = files.at(-1)!.sha256
  const name = `${basename(source).replace(/[^\w.-]+/g, '-')}-${revision.slice(0, 6)}`
  return standard ?? { ...usual, name, source, revision, licence: 'See its publisher', files }
}

/** Copies a model from a folder, as its publisher lays it out, and switches to it. */
export async function addModel(home: Home, source: string, report: Report): Promise<string> {
  const entry = await identifyModel(source, report)
  const { folder } = modelOf(home, entry)
  try {
    await mkdir(folder, { recursive: true })
    for (const { name } of missingFiles(home, entry)) {
      report({ stage: `Copying ${name}`, done: 0, total: 0, unit: 'bytes' })
      await copyFile(join(source, name), join(folder, `${name}.part`), constants.COPYFILE_FICLONE)
      await rename(join(folder, `${name}.part`), join(folder, name))
    }
    if (!STANDARD_MODELS.includes(entry)) await writeFile(join(folder, ENTRY_FILE), JSON.stringify(entry, null, 2))
  } catch (error) {
    throw fileProblem(folder, error)
  }
  useModel(home, entry.name)
  return entry.name
}
