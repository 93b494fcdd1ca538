import { type Field, FIELDS } from '#shared/api/catalogue.ts'

export type TextField = Exclude<Field, 'id' | 'picture'>
export const TEXT_FIELDS = FIELDS.filter((field) => field !== 'id' && field !== 'picture')

/** A work as a file gives it. A field that the file has no column for is absent, and stays as it is in the project. */
export interface IncomingRecord {
  id: string
  fields: Partial<Record<TextField, string>>
  /** Every cell of its row, by header. */
  cells: Record<string, string>
  /** Absolute paths, the main picture first. */
  pictures: string[]
  /** A picture that came with no record. */
  bare?: boolean
}
