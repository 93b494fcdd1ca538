// The columns that an exported spreadsheet has beside the record's. The writer and the reader both go by these.
import { parseTextKey } from '#shared/text-keys.ts'

/** The last column. */
export const CODES_HEADER = 'Docent codes'

/** It keeps the texts' headers apart from a museum's own `form` or `label`, in an export of all columns. */
export const OWN_COLUMNS_PREFIX = 'Docent '

export const TEXT_COLUMN_SUFFIXES = ['status', 'licence', 'credits', 'notations'] as const

/** Reads a header such as `label:fr` or `label:fr status`. Undefined for any other. */
export function parseTextHeader(header: string, prefix: string) {
  const [key = '', ...rest] = header.slice(prefix.length).split(' ')
  const ref = header.startsWith(prefix) ? parseTextKey(key) : undefined
  const suffix = TEXT_COLUMN_SUFFIXES.find((known) => known === rest.join(' '))
  return ref && (suffix || !rest.length) ? { ref, suffix } : undefined
}

/** Whether an export of all columns would have added this header. */
export const isAddedHeader = (header: string) =>
  header === CODES_HEADER || parseTextHeader(header, OWN_COLUMNS_PREFIX) !== undefined
