import { type Field, FIELDS } from '#shared/api/catalogue.ts'

export type TextField = Exclude<Field, 'id' | 'picture' | 'qualifier'>
export const TEXT_FIELDS = FIELDS.filter((field) => field !== 'id' && field !== 'picture' && field !== 'qualifier')

/** A work as a file gives it. A field that the file has no column for is absent, and stays as it is in the project. */
export interface IncomingRecord {
  id: string
  fields: Partial<Record<TextField, string>>
  /** Every cell of its row, by header. */
  cells: Record<string, string>
  /** Absolute paths, the main picture first. */
  pictures: string[]
  /** Its file gave no identifier, so `id` is only a suggestion. */
  unnamed?: boolean
}
