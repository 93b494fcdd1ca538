import { createHash } from 'node:crypto'
import { toBytes } from '#shared/vectors.ts'

/** A digest of plain data that may hold typed arrays. */
export function digestOf(data: unknown): string {
  const digest = createHash('sha256')
  const rest = JSON.stringify(data, (_, value: unknown) =>
    ArrayBuffer.isView(value) ? digest.update(toBytes(value)) && value.byteLength : value,
  )
  return digest.update(rest).digest('hex').slice(0, 16)
}
