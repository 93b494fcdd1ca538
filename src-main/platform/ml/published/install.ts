// Installs published models, by downloading them or by copying them from a folder.
import assert from 'node:assert'
import { existsSync, statSync } from 'node:fs'
import { constants, copyFile, mkdir, rm, stat, writeFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { z } from 'zod'
import { DICTIONARY_ROLES, type ModelRole } from '#shared/model-roles.ts'
import { Problem } from '#shared/problem.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import { renameWithRetry } from '#platform/project/atomic-write.ts'
import { hashFile } from '#platform/project/digest.ts'
import { fileProblem } from '#platform/project/file-problem.ts'
import type { Home } from '#platform/project/home.ts'
import { requireOnline } from '#platform/project/network.ts'
import { download } from './download.ts'
import { looksLikeIconclass } from './iconclass-folder.ts'
import { convertToGguf, identifyGguf } from './install-gguf.ts'
import { MODEL_OPENERS, readModelJson } from './model-folder.ts'
import {
  ENTRY_FILE,
  hasModel,
  locateModel,
  missingFiles,
  type ModelEntry,
  requireModelEntry,
  STANDARD_MODELS,
  standardModelEntry,
  totalBytes,
  publishedFiles,
  filesMissingFrom,
  GGUF_FILE,
  activateModel,
} from './registry.ts'

/** The values are stored role names, which `MODEL_ROLES` explains. */
const ROLE_BY_MODEL_TYPE = {
  siglip: 'encoder',
  dinov2: 'spotter',
  idefics3: 'captioner',
  detr: 'detector',
  resnet: 'backbone',
  bert: 'speller',
  'deberta-v2': 'entailment',
  smollm3: 'language',
} as const
const ROLE_BY_BERT_ARCHITECTURE: Record<string, ModelRole> = {
  BertForTokenClassification: 'tagger',
  BertModel: 'reader',
  BertForMaskedLM: 'filler',
}
const modelTypeSchema = z.object({
  model_type: z.enum(Object.keys(ROLE_BY_MODEL_TYPE) as (keyof typeof ROLE_BY_MODEL_TYPE)[]),
  architectures: z.array(z.string()).catch([]),
})

function detectRole(folder: string): ModelRole {
  const hasFile = (name: string) => existsSync(join(folder, name))
  if (!hasFile('config.json') && looksLikeIconclass(folder)) return 'iconclass'
  const dictionary = DICTIONARY_ROLES.find((role) => !filesMissingFrom(folder, standardModelEntry(role).files).length)
  if (dictionary) return dictionary
  // A BERT tokenizer without weights fills the tokenizer role, whose stored name is `speller`.
  if (hasFile('tokenizer.json') && !hasFile('config.json') && !hasFile('model.safetensors')) return 'speller'
  if (existsSync(folder) && !hasFile('config.json'))
    throw new Problem(
      `${folder} has neither a model’s config.json nor Iconclass’s txt/en. Choose the folder that has one.`,
    )
  const supported = 'a SigLIP, DINOv2, SmolVLM, DETR, ResNet, BERT or SmolLM3 model'
  const config = readModelJson(join(folder, 'config.json'), modelTypeSchema, supported)
  if (config.model_type === 'bert' && !hasFile('model.safetensors')) return 'speller'
  return ROLE_BY_BERT_ARCHITECTURE[config.architectures[0] ?? ''] ?? ROLE_BY_MODEL_TYPE[config.model_type]
}

/** A mirror is laid out as the model hub is, and stands in for every host. */
export function fileUrl(
  { host, source, revision }: ModelEntry,
  fileName: string,
  mirrorUrl: string | undefined,
): string {
  if (host === 'github' && !mirrorUrl) return `https://raw.githubusercontent.com/${source}/${revision}/${fileName}`
  if (host === 'jsdelivr' && !mirrorUrl) return `https://cdn.jsdelivr.net/npm/${source}@${revision}/${fileName}`
  return `${mirrorUrl || 'https://huggingface.co'}/${source}/resolve/${revision}/${fileName}`
}

async function downloadFiles(
  entry: ModelEntry,
  folder: string,
  mirrorUrl: string | undefined,
  report: ReportProgress,
  signal: AbortSignal,
) {
  const files = publishedFiles(entry)
  const total = totalBytes(files)
  for (const file of filesMissingFrom(folder, files)) {
    const bytesBefore = total - totalBytes(filesMissingFrom(folder, files))
    const path = join(folder, file.name)
    await mkdir(dirname(path), { recursive: true }).catch((error) => Promise.reject(fileProblem(folder, error)))
    const onBytes = (bytes: number) =>
      report({ stage: 'Downloading the model', done: bytesBefore + bytes, total, unit: 'bytes' })
    await download({ ...file, url: fileUrl(entry, file.name, mirrorUrl), path }, onBytes, signal)
  }
}

/** In a model's folder, it holds the publisher's files until they have been converted. */
const PUBLISHED_FOLDER = 'published'

async function installByConverting(home: Home, entry: ModelEntry, sourceFolder: string, report: ReportProgress) {
  const { folder } = locateModel(home, entry)
  await convertToGguf(entry, sourceFolder, folder, report)
  await rm(join(folder, PUBLISHED_FOLDER), { recursive: true, force: true })
}

/** Fetches the named models, or all the standard ones that are not optional. Returns the names of those it fetched. */
export async function downloadModels(
  home: Home,
  names: string[],
  mirrorUrl: string | undefined,
  report: ReportProgress,
  signal: AbortSignal,
) {
  const requested = names.length
    ? names.map((name) => requireModelEntry(home, name))
    : STANDARD_MODELS.filter(({ optional }) => !optional)
  const missing = requested.filter((entry) => missingFiles(home, entry).length)
  for (const entry of missing) {
    if (!STANDARD_MODELS.includes(entry)) throw new Problem(`${entry.name} came from ${entry.source}. Add it again.`)
    requireOnline(home, `${entry.name} was not downloaded`, 'add the model from a folder')
    const { folder } = locateModel(home, entry)
    const downloadFolder = entry.convertedFrom ? join(folder, PUBLISHED_FOLDER) : folder
    await downloadFiles(entry, downloadFolder, mirrorUrl, report, signal)
    if (entry.convertedFrom) await installByConverting(home, entry, downloadFolder, report)
  }
  return missing.map((entry) => entry.name)
}

/** Returns the manifest's entry for a standard model's files. Any other model gets a new entry, named by its hash. */
async function identifyModel(sourceFolder: string, role: ModelRole, report: ReportProgress): Promise<ModelEntry> {
  MODEL_OPENERS[role]?.(sourceFolder)
  const standardEntry = standardModelEntry(role)
  const files: ModelEntry['files'] = []
  for (const { name } of standardEntry.files) {
    const path = join(sourceFolder, name)
    const { size } = await stat(path).catch((error) => Promise.reject(fileProblem(path, error)))
    const onBytes = (done: number) => report({ stage: `Checking ${name}`, done, total: size, unit: 'bytes' })
    files.push({ name, size, sha256: await hashFile(path, onBytes) })
  }
  const matchingStandard = STANDARD_MODELS.find((entry) =>
    entry.files.every((file, index) => file.sha256 === files[index]?.sha256),
  )
  // An added model's revision is the hash of its weights, which the manifest lists last.
  const revision = files.at(-1)?.sha256
  assert(revision, `The manifest lists no files for the ${role}.`)
  // Iconclass's repository is only called `data`.
  const stem = role === 'iconclass' ? standardEntry.name : basename(sourceFolder).replace(/[^\w.-]+/g, '-')
  const suffix = `-${revision.slice(0, 6)}`
  // The folder of a model that was copied from another Docent already ends in the hash.
  const name = stem.endsWith(suffix) ? stem : stem + suffix
  return (
    matchingStandard ?? { ...standardEntry, name, source: sourceFolder, revision, licence: 'See its publisher', files }
  )
}

/** `sourceOf` gives the path of each of the entry's files. */
async function installByCopying(
  home: Home,
  entry: ModelEntry,
  sourceOf: (name: string) => string,
  report: ReportProgress,
) {
  const { folder } = locateModel(home, entry)
  try {
    for (const { name } of missingFiles(home, entry)) {
      report({ stage: `Copying ${name}`, done: 0, total: 0, unit: 'bytes' })
      await mkdir(dirname(join(folder, name)), { recursive: true })
      await copyFile(sourceOf(name), join(folder, `${name}.part`), constants.COPYFILE_FICLONE)
      await renameWithRetry(join(folder, `${name}.part`), join(folder, name))
    }
    if (!STANDARD_MODELS.includes(entry)) await writeFile(join(folder, ENTRY_FILE), JSON.stringify(entry, null, 2))
  } catch (error) {
    throw fileProblem(folder, error)
  }
}

async function installFromFolder(role: ModelRole, home: Home, sourceFolder: string, report: ReportProgress) {
  const entry = role === 'language' ? standardModelEntry(role) : await identifyModel(sourceFolder, role, report)
  if (!entry.convertedFrom) await installByCopying(home, entry, (name) => join(sourceFolder, name), report)
  else if (missingFiles(home, entry).length) await installByConverting(home, entry, sourceFolder, report)
  activateModel(home, entry.name)
  return entry.name
}

/** Copies a model from a GGUF file, or from a folder as its publisher lays it out, and switches to it. */
export async function addModel(home: Home, source: string, report: ReportProgress): Promise<string> {
  const gguf = [source, join(source, GGUF_FILE)].find((path) => existsSync(path) && statSync(path).isFile())
  if (gguf) {
    const entry = await identifyGguf(gguf, report).catch((error) => Promise.reject(fileProblem(gguf, error)))
    await installByCopying(home, entry, () => gguf, report)
    activateModel(home, entry.name)
    return entry.name
  }
  const role = detectRole(source)
  const name = await installFromFolder(role, home, source, report)
  // The slot filler's BERT folder also holds the WordPiece tokenizer, whose role is stored as `speller`.
  if (role === 'filler' && !hasModel(home, 'speller')) await installFromFolder('speller', home, source, report)
  return name
}
