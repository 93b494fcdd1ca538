// Installs a language model: by converting its publisher's weights, or from a GGUF file.
import { closeSync, openSync, readSync } from 'node:fs'
import { mkdir, rm, stat } from 'node:fs/promises'
import { basename, dirname, extname, join } from 'node:path'
import { Problem } from '#shared/problem.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import { renameWithRetry } from '#platform/project/atomic-write.ts'
import { hashFile } from '#platform/project/digest.ts'
import { fileProblem } from '#platform/project/file-problem.ts'
import { convertLlama } from '../gguf/convert-llama.ts'
import { writeGguf } from '../gguf/write-gguf.ts'
import { GGUF_FILE, type ModelEntry, standardModelEntry } from './registry.ts'

/** The conversion gives the same bytes on every computer, so the manifest has the result's hash too. */
export async function convertToGguf(entry: ModelEntry, sourceFolder: string, folder: string, report: ReportProgress) {
  const part = join(folder, `${GGUF_FILE}.part`)
  const progress = (stage: string) => (done: number) =>
    report({ stage, done, total: entry.files[0]?.size ?? 0, unit: 'bytes' })
  try {
    await mkdir(folder, { recursive: true })
    await writeGguf(part, convertLlama(sourceFolder), progress('Converting the model to four bits'))
  } catch (error) {
    throw fileProblem(part, error)
  }
  if ((await hashFile(part, progress('Checking the model'))) !== entry.files[0]?.sha256) {
    await rm(part)
    throw new Problem(
      `Converting ${sourceFolder} did not give ${entry.name}. Try again. If these are other weights, convert them with llama.cpp, and add the GGUF file.`,
    )
  }
  await renameWithRetry(part, join(folder, GGUF_FILE))
}

function startsAsGguf(path: string): boolean {
  const magic = Buffer.alloc(4)
  const file = openSync(path, 'r')
  readSync(file, magic)
  closeSync(file)
  return magic.toString() === 'GGUF'
}

/** Throws, with the reason, unless the file is a whole model that can chat. */
async function requireChatModel(path: string, size: number): Promise<void> {
  const refuse = (cause: string) => new Problem(`${path} ${cause}`)
  if (!startsAsGguf(path)) throw refuse('is not a GGUF file. Choose one, or the folder of a model.')
  const { readGgufFileInfo } = await import('node-llama-cpp')
  const options = { sourceType: 'filesystem', spliceSplitFiles: false, logWarnings: false } as const
  const info = await readGgufFileInfo(path, options).catch(() => undefined)
  const lastOffset = Math.max(0, ...(info?.tensorInfo ?? []).map(({ fileOffset }) => Number(fileOffset)))
  if (!info || lastOffset >= size) throw refuse('is damaged, or ends too early. Download it again.')
  if ('split' in info.metadata) throw refuse('is one part of a model. Join the parts with llama-gguf-split --merge.')
  if (!info.metadata.tokenizer?.chat_template)
    throw refuse('has no chat template, so it cannot follow instructions. Choose an “instruct” or “chat” model.')
}

/** The manifest's entry for the standard model's file. Any other gets a new entry, named by its file and its hash. */
export async function identifyGguf(path: string, report: ReportProgress): Promise<ModelEntry> {
  const { size } = await stat(path)
  await requireChatModel(path, size)
  const sha256 = await hashFile(path, (done) =>
    report({ stage: 'Checking the model', done, total: size, unit: 'bytes' }),
  )
  const standard = standardModelEntry('language')
  if (standard.files[0]?.sha256 === sha256) return standard
  // In Docent's own folders, and so in an offline file, the model's name is the folder's, and ends in the hash.
  const given = basename(path) === GGUF_FILE ? basename(dirname(path)) : basename(path, extname(path))
  const suffix = `-${sha256.slice(0, 6)}`
  const stem =
    given
      .replace(suffix, '')
      .replace(/[^\w.-]+/g, '-')
      .replace(/^\W+/, '') || 'model'
  const { role, purpose, optional } = standard
  const files = [{ name: GGUF_FILE, size, sha256 }]
  const name = stem + suffix
  return { name, role, purpose, optional, source: path, revision: sha256, licence: 'See its publisher', files }
}
