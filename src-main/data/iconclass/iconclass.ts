// Reads the stories and figures of Iconclass. A notation begins with those of all its ancestors.
import { readIconclassFiles } from '#platform/ml/published/iconclass-folder.ts'

/** Each text by its notation, with Iconclass's asides still in it. */
export type Iconclass = ReadonlyMap<string, string>

/** Saints, archangels, sibyls, biblical persons, the gods of other religions, the Bible, literature, myth and ancient history. */
const SUBJECT_BRANCHES = [
  '11H(',
  '11HH(',
  '11G18',
  '11I2(',
  '11I62(',
  '11I63(',
  '11I72(',
  '11I73(',
  '12C13(',
  '12H13(',
  '12L13(',
  '71',
  '73',
  '8',
  '9',
]
/** Iconclass repeats one list of headings under every figure, after this mark: "Seneca - love-affairs". */
const REPEATED_HEADING = ' - '
const CROSS_REFERENCE = ': Use '

export const isSubjectNotation = (notation: string) => SUBJECT_BRANCHES.some((branch) => notation.startsWith(branch))
export const isSaintNotation = (notation: string) => notation.startsWith('11H')

export function readIconclass(folder: string): Iconclass {
  const texts = new Map<string, string>()
  for (const line of readIconclassFiles(folder).flatMap((content) => content.split('\n'))) {
    const [notation = '', text] = line.trim().split('|')
    if (!text || !isSubjectNotation(notation)) continue
    if (!text.includes(REPEATED_HEADING) && !text.includes(CROSS_REFERENCE)) texts.set(notation, text)
  }
  return texts
}

/** A notation and its ancestors, the narrowest first. A key, such as the `(+1)` of `73D64(+1)`, is left out. */
export function lineageOf(notation: string): string[] {
  const [withoutKey = ''] = notation.split('(+')
  const lineage: string[] = []
  let rest = withoutKey
  while (rest) {
    lineage.push(rest)
    rest = rest.slice(0, rest.endsWith(')') ? rest.lastIndexOf('(') : -1)
  }
  return lineage
}

/** In the Bible and in myth, a doubled letter marks a variant of the same story, and few variants have a text. */
export const withoutVariant = (notation: string) => notation.replace(/^([79]\d)([A-Z])\2/, '$1$2')

/** `95A(MINOS)` is the branch `95A` and a name. Undefined if the notation does not end in a name. */
export function splitNamed(notation: string): { branch: string; name: string } | undefined {
  const start = notation.indexOf('(')
  if (start < 0 || !notation.endsWith(')') || notation.endsWith('(...)')) return undefined
  return { branch: notation.slice(0, start), name: notation.slice(start + 1, -1).trim() }
}
