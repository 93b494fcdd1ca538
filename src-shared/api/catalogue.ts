import { z } from 'zod'
import type { Work } from '../work.ts'
import { takes } from './contract.ts'
import type { Job } from './jobs.ts'

/** What a column of a catalogue can hold. */
export const FIELDS = [
  'id',
  'title',
  'maker',
  'qualifier',
  'date',
  'picture',
  'type',
  'school',
  'timeframe',
  'style',
  'technique',
  'dimensions',
  'description',
  'split',
] as const
export type Field = (typeof FIELDS)[number]

const importSchema = z.object({
  /** Tables, pictures and folders of pictures. */
  paths: z.array(z.string()).min(1),
  /** Where else to look for the pictures that a table names. */
  pictures: z.string().optional(),
  /** Corrections to the guessed columns: the header for a field, or null for none. */
  columns: z.partialRecord(z.enum(FIELDS), z.string().nullable()).default({}),
})
export type ImportRequest = z.infer<typeof importSchema>

export interface ImportReport {
  added: number
  updated: number
  unchanged: number
  /** Each names a row or a file that was left out, and why. */
  problems: string[]
}

export interface TablePreview {
  path: string
  headers: string[]
  columns: Partial<Record<Field, string>>
  /** The first few. */
  rows: string[][]
}

export interface ImportPreview extends ImportReport {
  tables: TablePreview[]
  withPicture: number
}

export interface Picture {
  path: string
  /** SHA-256 of the file, by which the cache and the window know it. Null, with the size, until it has been read. */
  hash: string | null
  /** Pixels, upright. */
  width: number | null
  height: number | null
  problem: string | null
}

const PICTURE_SIZES = ['thumbnail', 'full'] as const

export const catalogueCalls = {
  'import.preview': takes(importSchema).returns<ImportPreview>(),
  'import.start': takes(importSchema).returns<Job<ImportReport>>(),
  'works.read': takes(z.object({ ids: z.array(z.string()) })).returns<(Work & { pictures: Picture[] })[]>(),
  /** A file that a browser can show. */
  'pictures.file': takes(z.object({ hash: z.string(), size: z.enum(PICTURE_SIZES) })).returns<string>(),
}
