// The codes that let an exported file come back. They say which work and text a cell holds, and what it said when it left.
// They are all in the file, so an export needs no write to the project, and a copy of the project can take the file in.
import { plainText, type Sentence } from '#shared/description.ts'
import { parseTextKey, type TextRef, toTextKey } from '#shared/text-keys.ts'
import { normaliseSpace } from '#shared/text.ts'
import { digestOf } from '#platform/project/digest.ts'
import { withoutNonXml } from './xml.ts'

/** A text as any of the formats gives it back. */
export const comparable = (text: string) => normaliseSpace(withoutNonXml(text))

export const wordingDigest = (text: string) => digestOf(comparable(text)).slice(0, 8)

/** A digest, and not the identifier, since a spreadsheet turns 1975.10 into 1975.1, which may be another work. */
export const workCode = (id: string) => `#${digestOf(id).slice(0, 12)}`

/** `label:fr=1a2b3c4d`. */
export const toStamp = (ref: TextRef, text: string) => `${toTextKey(ref)}=${wordingDigest(text)}`

export const textCode = (work: string, ref: TextRef, sentences: Sentence[]) =>
  `${workCode(work)} ${toStamp(ref, plainText(sentences))}`

export interface Codes {
  work: string
  /** The digest of each text as it was exported. `record` is that of a spreadsheet row's other cells. */
  texts: (TextRef & { digest: string })[]
  record: string | undefined
}

export function findCodes(text: string): Codes | undefined {
  const work = /#[\da-f]{12}\b/.exec(text)?.[0]
  const stamps = Array.from(text.matchAll(/\b([\w:-]{1,40})=([\da-f]{8})\b/g), ([, key = '', digest = '']) => ({
    key,
    digest,
  }))
  const texts = stamps.flatMap(({ key, digest }) => {
    const ref = parseTextKey(key)
    return ref ? { ...ref, digest } : []
  })
  return work ? { work, texts, record: stamps.find(({ key }) => key === 'record')?.digest } : undefined
}

/** A spreadsheet drops the zeros of what it takes for a number, such as the identifier 1975.10, and that is no change. Nor is moving a column. */
export function recordDigest(cells: string[]): string {
  const asNumber = (cell: string) => (/^[\d.]+$/.test(cell) && String(Number(cell))) || cell
  return wordingDigest(cells.map(comparable).filter(Boolean).map(asNumber).sort().join('|'))
}

const signatureOf = (text: string) => `[${digestOf(comparable(text).replaceAll(' ', '')).slice(0, 6)}]`

/** Word may strip a comment's author, and an editor may type in one of Docent's. So Docent knows its own by their digest. */
export function signSourceComment(lines: string[]): string {
  const text = lines.map(comparable).join('\n')
  return `${text} ${signatureOf(text)}`
}

export const isSourceComment = (text: string) => text.endsWith(signatureOf(text.slice(0, text.lastIndexOf('['))))
