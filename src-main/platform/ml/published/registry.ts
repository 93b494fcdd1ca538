// The published models that Docent knows of, which are installed, and which one is in use for each role.
import assert from 'node:assert'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import type { ModelInfo } from '#shared/api/models.ts'
import { MODEL_ROLES, type ModelRole } from '#shared/model-roles.ts'
import { Problem } from '#shared/problem.ts'
import { formatFileSize } from '#shared/text.ts'
import manifest from '#models/manifest.json' with { type: 'json' }
import { changeSettings, type Home, readSettings } from '#platform/project/home.ts'

const fileSchema = z.object({ name: z.string(), size: z.number(), sha256: z.string() })
const entrySchema = z.object({
  name: z.string(),
  role: z.enum(MODEL_ROLES),
  purpose: z.string(),
  /** Who serves `source`. The default is the model hub. */
  host: z.enum(['github', 'jsdelivr']).optional(),
  source: z.string(),
  revision: z.string(),
  licence: z.string(),
  optional: z.boolean().default(false),
  /** The publisher's files, if `files` are made from them. They are deleted afterwards. */
  convertedFrom: z.array(fileSchema).optional(),
  files: z.array(fileSchema),
})
/** Standard models are described in models/manifest.json, and one that the user added in its own `ENTRY_FILE`. */
export type ModelEntry = z.infer<typeof entrySchema>
export const ENTRY_FILE = 'docent-model.json'
/** A language model's one file. */
export const GGUF_FILE = 'model.gguf'

export const STANDARD_MODELS = z.array(entrySchema).parse(manifest)

export function standardModelEntry(role: ModelRole): ModelEntry {
  const entry = STANDARD_MODELS.find((standard) => standard.role === role)
  assert(entry, `The manifest has no model for the role ${role}.`)
  return entry
}

/** A model on the disk. Everything that it computes is stored under its `id`. */
export interface InstalledModel {
  id: string
  name: string
  folder: string
}

export function locateModel(home: Home, { name, revision }: ModelEntry): InstalledModel {
  return { id: `${name}@${revision.slice(0, 12)}`, name, folder: join(home.modelsFolder, name) }
}

type ModelFiles = ModelEntry['files']

export const totalBytes = (files: ModelFiles) => files.reduce((sum, file) => sum + file.size, 0)
export const publishedFiles = ({ convertedFrom, files }: ModelEntry) => convertedFrom ?? files

export const filesMissingFrom = (folder: string, files: ModelFiles) =>
  files.filter(({ name, size }) => statSync(join(folder, name), { throwIfNoEntry: false })?.size !== size)

export const missingFiles = (home: Home, entry: ModelEntry) =>
  filesMissingFrom(locateModel(home, entry).folder, entry.files)

function listModelEntries({ modelsFolder }: Home): ModelEntry[] {
  const added = (existsSync(modelsFolder) ? readdirSync(modelsFolder) : []).flatMap((name) => {
    try {
      return [{ ...entrySchema.parse(JSON.parse(readFileSync(join(modelsFolder, name, ENTRY_FILE), 'utf8'))), name }]
    } catch {
      // Not an added model: a standard model's folder has no entry file.
      return []
    }
  })
  return [...STANDARD_MODELS, ...added]
}

export function requireModelEntry(home: Home, name: string): ModelEntry {
  const entry = listModelEntries(home).find((known) => known.name === name)
  if (!entry) throw new Problem(`There is no model "${name}". "docent models list" shows the names.`)
  return entry
}

function activeEntry(home: Home, role: ModelRole): ModelEntry {
  const chosenName = readSettings(home)[role]
  return (chosenName && listModelEntries(home).find(({ name }) => name === chosenName)) || standardModelEntry(role)
}

/** The model in use for a role, installed or not: its stored results can be read even when its files are absent. */
export function activeModel(home: Home, role: ModelRole): InstalledModel {
  return locateModel(home, activeEntry(home, role))
}

export const hasModel = (home: Home, role: ModelRole) => !missingFiles(home, activeEntry(home, role)).length

export function requireModel(home: Home, role: ModelRole): InstalledModel {
  const entry = activeEntry(home, role)
  if (!missingFiles(home, entry).length) return locateModel(home, entry)
  const message = `This needs the model ${entry.name} (${formatFileSize(totalBytes(publishedFiles(entry)))}), which is not on this computer.`
  throw new Problem(`${message} Download it in Library, or add --download to the command.`, 'model-missing')
}

export function activateModel(home: Home, name: string): void {
  changeSettings(home, { [requireModelEntry(home, name).role]: name })
}

export function listModels(home: Home): ModelInfo[] {
  return listModelEntries(home).map((entry) => {
    const { name, role, purpose, licence, optional } = entry
    const installed = !missingFiles(home, entry).length
    const active = name === activeEntry(home, role).name
    const sizes = { bytes: totalBytes(entry.files), downloadBytes: totalBytes(publishedFiles(entry)) }
    return { name, role, purpose, licence, ...sizes, installed, active, optional }
  })
}

/** The names of the models in use that are not on this computer, apart from the optional ones. */
export function listMissingModels(home: Home): string[] {
  return listModels(home).flatMap(({ name, active, installed, optional }) =>
    active && !installed && !optional ? name : [],
  )
}

/** The installed models, for code that needs nothing else from `Home`. */
export interface PublishedModels {
  has(role: ModelRole): boolean
  /** Throws if the model is not installed. */
  require(role: ModelRole): InstalledModel
}

export function createPublishedModels(home: Home): PublishedModels {
  return { has: (role) => hasModel(home, role), require: (role) => requireModel(home, role) }
}
