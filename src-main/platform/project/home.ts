import { mkdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import envPaths from 'env-paths'
import { settingsSchema, type UserSettings } from '#shared/api/settings.ts'
import { type Database, openDatabase, sql } from './database.ts'
import { fileProblem } from './file-problem.ts'

/** The user's data folder, which holds whatever does not belong to one project. */
export interface Home {
  folder: string
  modelsFolder: string
  /** All that is in it can be made again. */
  cacheFolder: string
  libraryFile: string
  /** Settings, unfinished jobs, column mappings, exported files' hashes and the embeddings of text prompts. */
  db: Database
}

const resolveHomeFolder = (env: NodeJS.ProcessEnv) =>
  resolve(env.DOCENT_HOME || envPaths('docent', { suffix: '' }).data)

export function resolveModelsFolder(env: NodeJS.ProcessEnv): string {
  return resolve(env.DOCENT_MODELS || join(resolveHomeFolder(env), 'models'))
}

export function openHome(env: NodeJS.ProcessEnv): Home {
  const folder = resolveHomeFolder(env)
  try {
    mkdirSync(folder, { recursive: true })
    return {
      folder,
      modelsFolder: resolveModelsFolder(env),
      cacheFolder: join(folder, 'cache'),
      libraryFile: join(folder, 'library.db'),
      db: openDatabase(join(folder, 'home.db'), { migrations: join(import.meta.dirname, 'migrations/home') }),
    }
  } catch (error) {
    throw fileProblem(folder, error)
  }
}

export function readSettings({ db }: Home): UserSettings {
  const rows = sql<{ name: string; value: string }>(db, 'SELECT name, value FROM settings').all()
  return settingsSchema.parse(Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)])))
}

export function changeSettings(home: Home, changes: Partial<UserSettings>): UserSettings {
  for (const [name, value] of Object.entries(changes)) {
    if (value !== undefined) sql(home.db, 'REPLACE INTO settings VALUES (?, ?)').run(name, JSON.stringify(value))
  }
  return readSettings(home)
}
