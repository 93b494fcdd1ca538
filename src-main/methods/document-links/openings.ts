// Finds where a document begins to speak of a work: at a heading, a line of catalogue data or a figure that names it.
import { plainText } from '#shared/description.ts'
import { itemAt } from '#shared/lists.ts'
import { countWords } from '#shared/text.ts'
import { type Block, endsSentence } from '#data/documents/block.ts'
import { hasMainClause } from '#methods/language/clauses.ts'
import { isComparison } from '#methods/language/other-works.ts'
import { tagWords } from '#methods/language/parts-of-speech.ts'
import { compareTitle, namesMaker, toWording } from './naming.ts'
import { type IndexedWork, nameWordsOf, type WorkIndex } from './work-index.ts'

export interface Naming {
  work: IndexedWork
  isSure: boolean
  reason: string
  /** Whether it gives the work's accession number, or numbers its entry by it. */
  hasNumber: boolean
}

const MAX_LINE_WORDS = 45
const MAX_HEAD_LINES = 8
const MIN_MARGIN = 0.15

/** A heading, a caption or a line of data, as against a sentence. */
export function isHeadLine({ kind, text }: Pick<Block, 'kind' | 'text'>): boolean {
  if (kind !== 'text') return kind !== 'aside'
  const words = countWords(text)
  if (words > MAX_LINE_WORDS) return false
  // Prose may break off with a dash, before some verse.
  if (readSerials(text).length || !(endsSentence(text) || text.endsWith('—'))) return true
  const lowerCaseWords = text.match(/(?<!\S)\p{Ll}+/gu)?.length ?? 0
  return lowerCaseWords < 0.5 * words && (words < 8 || lowerCaseWords < 0.35 * words || !hasMainClause(tagWords(text)))
}

/** The numbers that an entry opens with: `12.`, `No. 12`, `857, 858.` or `254-261.` */
export function readSerials(text: string): string[] {
  const [, list = ''] =
    /^(?:(?:cat|nos?|nr)\.? ?){0,2}(\d{1,5}(?:\w|(?:, ?|-| and | & )\d*\w?)*)[.:)]? +\P{Ll}/iu.exec(text) ?? []
  return list.split(/, ?| and | & /).flatMap((part) => {
    const [first = '', last] = part.split('-')
    const count = last ? Number(first.slice(0, -last.length) + last) - Number(first) + 1 : 1
    return count > 1 && count < 20
      ? Array.from({ length: count }, (_, offset) => String(Number(first) + offset))
      : first || []
  })
}

/** What is known around a line. `head` is the lines of data that follow it, and `setting` what comes before and above it. */
interface Surroundings {
  head: string
  setting: string
  prose: string
}

export function findWorksNamed(text: string, around: Surroundings, index: WorkIndex): Naming[] {
  const line = toWording(text)
  const byNumber = index.findByNumber(text)
  if (byNumber.length) {
    const reason = 'It gives the work’s number.'
    // One number may belong to several records.
    const isAlone = (work: IndexedWork) =>
      !byNumber.some((other) => other !== work && other.numbers.some((number) => work.numbers.includes(number)))
    return byNumber.map((work) => ({ work, isSure: isAlone(work), reason, hasNumber: true }))
  }
  const serials = readSerials(text)
  const near = toWording(`${text} ${around.head} ${around.setting}`)
  const prose = toWording(around.prose)
  const numberedBelow = index.findByNumber(around.head)
  const candidates = [...new Set([...serials.flatMap(index.findBySerial), ...index.findByTitleKeys(line.keys)])]
  const scored = candidates.flatMap((work) => {
    const { recall, precision, share } = compareTitle(line, work, index)
    const hasSerial = work.serials.some((serial) => serials.includes(serial))
    const hasNumber = numberedBelow.includes(work)
    if (!hasSerial && (recall < (hasNumber ? 0.3 : 0.6) || precision < 0.5)) return []
    const maker = namesMaker(near, work) ? 1 : Number(namesMaker(prose, work)) / 2
    if (recall < 0.5 && maker < 1 && !hasNumber) return []
    // Without the maker, a title in one clause of a longer heading is too little: "Poems, and Paintings by Nuns".
    const isTitle = recall >= 0.8 && (maker < 1 ? Math.min(precision, share / 0.75) : precision) >= 0.8
    const score = recall + precision + maker + 2 * Number(hasSerial) + 3 * Number(hasNumber)
    return { work, hasSerial, hasNumber, maker, isTitle, isExact: recall + precision > 1.99, score }
  })
  const [best] = scored.sort((a, b) => b.score - a.score)
  if (!best) return []
  const tied = scored.filter(
    ({ score, hasSerial }) => score > best.score - MIN_MARGIN || (hasSerial && serials.length > 1),
  )
  return tied.flatMap(({ work, hasSerial, hasNumber, maker, isTitle, isExact }): Naming[] => {
    const naming = (isSure: boolean, reason: string) => [{ work, isSure, reason, hasNumber: hasNumber || hasSerial }]
    if (hasNumber || (hasSerial && tied.length <= serials.length))
      return naming(true, 'Its heading has the work’s number, with its title or maker.')
    if (maker < 1 && !isTitle) return []
    if (tied.length > 1)
      return tied.length > 5 ? [] : naming(false, 'Its heading fits this work and another equally well.')
    if (!isTitle) return naming(false, 'Its heading is only like the work’s title.')
    if (maker) return naming(true, 'Its heading has the work’s title, and its maker is named.')
    // With no maker in view, a namesake by another hand cannot be ruled out.
    const isUnrivalled = isExact && !nameWordsOf(around.head).length && line.keys.length > 2
    return naming(isUnrivalled, 'Its heading has the work’s title, but its maker is not named.')
  })
}

const PROSE_BLOCKS_READ = 3

function surround(blocks: Block[], isLine: boolean[], position: number, enclosing: Block[]): Surroundings {
  const { level = Infinity } = itemAt(blocks, position)
  const isNextEntry = ({ text, level: next = Infinity }: Block) =>
    readSerials(text).length > 0 || next < level || (next === level && level < 7)
  const after = blocks.slice(position + 1, position + 1 + MAX_HEAD_LINES + PROSE_BLOCKS_READ)
  const end = after.findIndex((block, offset) => isLine[position + 1 + offset] && isNextEntry(block))
  const within = end < 0 ? after : after.slice(0, end)
  const headLength = [...within.map((_, offset) => isLine[position + 1 + offset]), false].indexOf(false)
  // A label may give the maker, and their dates, above the title.
  const lineCount = isLine[position - 1]
    ? 1 + Number(isLine[position - 2] === true && !readSerials(blocks[position - 2]?.text ?? '').length)
    : 0
  const before = blocks.slice(position - lineCount, position)
  return {
    head: plainText(within.slice(0, headLength)),
    setting: plainText([...enclosing, ...before]),
    prose: plainText(within.slice(headLength, headLength + PROSE_BLOCKS_READ)),
  }
}

/** For each block, the works that it names as a heading does. */
export function findOpenings(blocks: Block[], isLine: boolean[], index: WorkIndex): Naming[][] {
  let enclosing: Block[] = []
  const openings = blocks.map((block, position) => {
    const { level, text } = block
    if (level !== undefined) enclosing = enclosing.filter((heading) => (heading.level ?? 0) < level)
    const isCandidate = isLine[position] && (level !== undefined || !isComparison(text))
    const namings = isCandidate ? findWorksNamed(text, surround(blocks, isLine, position, enclosing), index) : []
    if (level !== undefined) enclosing.push(block)
    return namings
  })

  // Where a book numbers its entries as the catalogue does, an entry with another number is on another work.
  const numbered = openings.filter(
    (namings, position) => namings.length && readSerials(itemAt(blocks, position).text).length,
  )
  const agreeing = numbered.filter((namings) => namings.some(({ hasNumber }) => hasNumber))
  const isNumberedAlike = agreeing.length > 2 && 2 * agreeing.length > numbered.length
  return openings.map((namings) => namings.filter(({ hasNumber }) => hasNumber || !isNumberedAlike))
}
