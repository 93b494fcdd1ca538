// Divides a document into the sections that are each on one work or one maker.
import { basename, dirname, extname } from 'node:path'
import { plainText } from '#shared/description.ts'
import { itemAt } from '#shared/lists.ts'
import { toMatchKey } from '#shared/text.ts'
import { isApparatus, isNumberedCaption } from '#data/documents/asides.ts'
import { type Block, LOWEST_LEVEL } from '#data/documents/block.ts'
import { pointsAtTheWork } from '#methods/language/other-works.ts'
import { citesTitle, findMakersHeaded, namesMaker, toWording } from './naming.ts'
import { findOpenings, findWorksNamed, type Naming, readSerials } from './openings.ts'
import type { IndexedWork, WorkIndex } from './work-index.ts'

/** The blocks from `start` up to `end`. A later section lies within an earlier one, or after it. */
export type Section = { start: number; end: number } & (
  { kind: 'entry' | 'figure' | 'document'; namings: Naming[] } | { kind: 'life'; makers: IndexedWork[] }
)

/** The words of an entry's own subheadings, which a PDF or plain text may set like the heading of the next entry. */
const SUBHEADINGS =
  `description commentary comment discussion subject iconography provenance history technical technique condition
  conservation support materials inscription inscriptions marks signature attribution dating date notes context style label text
  background summary introduction conclusion`.split(/\s+/)
const isSubheading = ({ text }: Block) =>
  toMatchKey(text)
    .split(' ')
    .slice(0, 2)
    .some((word) => SUBHEADINGS.includes(word))

const isSameWorks = (a: Naming[], b: Naming[]) => b.every(({ work }) => a.some((naming) => naming.work === work))

function findEnd(blocks: Block[], isLine: boolean[], openings: Naming[][], start: number): number {
  const opener = itemAt(blocks, start)
  const isFigure = opener.kind === 'caption'
  const isNumbered = readSerials(opener.text).length > 0
  let hasProse = false
  for (let position = start + 1; position < blocks.length; position++) {
    const block = itemAt(blocks, position)
    const { kind, level } = block
    const opensAnother = !isSameWorks(itemAt(openings, start), itemAt(openings, position))
    if (isFigure && (kind === 'caption' || kind === 'heading')) return position
    if (opensAnother && (kind !== 'caption' || opener.kind === 'text')) return position
    if (
      isNumbered &&
      isLine[position] &&
      readSerials(block.text).length &&
      (level ?? Infinity) <= (opener.level ?? Infinity)
    )
      return position
    const isPeer = level !== undefined && level <= (opener.level ?? Infinity)
    const isOwn =
      level === LOWEST_LEVEL ? !hasProse || isSubheading(block) || isApparatus(block) : isPeer && isSubheading(block)
    if (isPeer && !isOwn) return position
    hasProse ||= !isLine[position] && kind === 'text'
  }
  return blocks.length
}

const OPENING_BLOCKS = 2
const MAX_ESSAY_BLOCKS = 400
const MIN_SHARE_ON_THE_WORK = 0.25

/** An essay on one work names it, with its maker, as it begins, and keeps returning to it. */
function findEssaySubject(prose: Block[], title: string, index: WorkIndex): Naming[] {
  const opening = toWording(`${title} ${plainText(prose.slice(0, OPENING_BLOCKS))}`)
  const cited = index
    .findByTitleKeys(opening.keys)
    .filter((work) => citesTitle(opening, work) && namesMaker(opening, work))
  const inTitle = cited.filter((work) => citesTitle(toWording(title), work))
  const [work, ...others] = inTitle.length ? inTitle : new Set([...cited, ...index.findByNumber(opening.text)])
  if (!work || others.length || prose.length > MAX_ESSAY_BLOCKS) return []
  const wordings = prose.map(({ text }) => toWording(text))
  const returns = wordings.filter((wording) => citesTitle(wording, work) || pointsAtTheWork(wording.text))
  if (returns.length < MIN_SHARE_ON_THE_WORK * prose.length) return []
  const isSure =
    inTitle.length > 0 ||
    prose.length <= OPENING_BLOCKS + 1 ||
    wordings.filter((wording) => citesTitle(wording, work)).length > 1
  return [{ work, isSure, reason: 'The document opens on this work.', hasNumber: false }]
}

/** By the name of the file, or else of the folder that it is in, or of the one above. */
function findWorksByPath(path: string, prose: Block[], index: WorkIndex): Naming[] {
  const names = [basename(path, extname(path)), basename(dirname(path)), basename(dirname(dirname(path)))]
  for (const [depth, name] of names.entries()) {
    const around = { head: '', setting: names.join(' '), prose: plainText(prose.slice(0, OPENING_BLOCKS)) }
    // "2018.208-condition-report" and "NG1172_letter" have more than the number.
    const spaced = name.replaceAll('_', ' ').replace(/-(?=\p{L}{3})|(?<=\p{L}{3})-/gu, ' ')
    const namings = findWorksNamed(spaced, around, index).filter(({ isSure }) => isSure)
    const reason = `The name of its ${depth ? 'folder' : 'file'} is that of the work.`
    // A bare number may be that of a chapter, so it is in doubt.
    const [firstWord = ''] = spaced.split(' ')
    const isBare = !/\p{L}/u.test(firstWord)
    const byShortNumber = isBare && firstWord !== name ? [] : index.findByShortNumber(firstWord)
    if (!namings.length && byShortNumber.length)
      return byShortNumber.map((work) => ({
        work,
        reason,
        isSure: !isBare && byShortNumber.length === 1,
        hasNumber: true,
      }))
    if (namings.length) return namings.map((naming) => ({ ...naming, reason, isSure: namings.length === 1 }))
  }
  return []
}

export function findSections(path: string, blocks: Block[], isLine: boolean[], index: WorkIndex): Section[] {
  const openings = findOpenings(blocks, isLine, index)
  const openers = blocks.filter((_, position) => itemAt(openings, position).length)
  const hasHeadedEntries = openers.filter(({ kind }) => kind === 'heading').length > Math.max(2, 0.7 * openers.length)
  const sections: Section[] = []
  for (const [start, block] of blocks.entries()) {
    const namings = itemAt(openings, start)
    const last = sections.findLast((section) => section.kind !== 'life')
    const current = last && last.end > start ? last : undefined
    if (namings.length && !(current && (block.kind === 'caption' || isSameWorks(current.namings, namings)))) {
      const kind = block.kind === 'caption' ? 'figure' : 'entry'
      // A numbered figure floats in the text. In a book of headed entries, a line on a work is an item in some list.
      const standsAlone = isNumberedCaption(block.text) || (block.kind === 'text' && hasHeadedEntries)
      const end = standsAlone ? start + 1 : findEnd(blocks, isLine, openings, start)
      sections.push({ kind, namings, start, end })
    } else if (block.kind === 'heading' && !current) {
      const makers = findMakersHeaded(block.text, index)
      if (makers.length) sections.push({ kind: 'life', makers, start, end: findEnd(blocks, isLine, openings, start) })
    }
  }

  // A document that is on one work as a whole has no entries on others, though it may show them in its figures.
  const entries = sections.flatMap((section) =>
    section.kind === 'entry' ? section.namings.filter(({ isSure }) => isSure) : [],
  )
  const prose = blocks.filter(({ kind }, position) => kind === 'text' && !isLine[position])
  const byPath = findWorksByPath(path, prose, index)
  const figures = sections.filter(({ kind, start, end }) => kind === 'figure' && end > start + 1)
  const title = blocks[0]?.kind === 'heading' ? blocks[0].text : ''
  const mayBeEssay =
    !byPath.some(({ isSure }) => isSure) &&
    figures.length < 2 &&
    !sections.some(({ kind, start }) => kind === 'entry' && start < 2 && entries.length)
  const bySubject = mayBeEssay ? findEssaySubject(prose, title, index) : []
  const namings = bySubject.length ? bySubject : byPath
  const isWeaker = entries.length > 0 && !namings.some(({ isSure }) => isSure)
  if (!namings.length || isWeaker || !isSameWorks(namings, entries)) return sections
  return [{ kind: 'document', namings, start: 0, end: blocks.length }]
}
