// Links each passage of a document to the work or the maker that it is about.
import type { About } from '#shared/api/documents.ts'
import { itemAt } from '#shared/lists.ts'
import { splitSentences } from '#shared/sentences.ts'
import { countWords } from '#shared/text.ts'
import { isApparatus } from '#data/documents/asides.ts'
import type { Block } from '#data/documents/block.ts'
import { isComparison, pointsAtTheWork } from '#methods/language/other-works.ts'
import { citesTitle, namesMaker, toWording } from './naming.ts'
import { isHeadLine, type Naming } from './openings.ts'
import { readParagraphSubject, titleWordsOf } from './paragraph-subject.ts'
import { findSections, type Section } from './sections.ts'
import type { IndexedWork, WorkIndex } from './work-index.ts'

export interface Link {
  /** Positions among the document's blocks: the passage's own, and that of the first in its section. */
  block: number
  anchor: number
  /** A work's id or, if `isForMaker`, the name of a maker. */
  target: string
  isForMaker: boolean
  about: About
  isSure: boolean
  rank: number
  reason: string
}

/** The fullest account of a work comes first. */
const RANKS = { entry: 0, figure: 0, document: 1, life: 1, mention: 2, line: 3 }

/** A longer line, such as a provenance, is data on the work. */
const MIN_DATA_WORDS = 20

interface Linking {
  blocks: Block[]
  isLine: boolean[]
  index: WorkIndex
}

function toMakerLink(block: number, anchor: number, { maker }: IndexedWork, rank: number, reason: string): Link {
  return { block, anchor, target: maker, isForMaker: true, about: 'maker', isSure: true, rank, reason }
}

/** A figure is only known to have a label if a paragraph under it says so. One under several figures may be on any. */
function isLabel(texts: string[], work: IndexedWork): boolean {
  return texts.some((text) => pointsAtTheWork(text, titleWordsOf(work)) || citesTitle(toWording(text), work))
}

function linkToWork(positions: number[], section: Section, naming: Naming, { blocks, isLine, index }: Linking): Link[] {
  const { work, reason } = naming
  const { start: anchor, kind } = section
  const prose = positions.filter((position) => !isLine[position])
  const isFigure = kind === 'figure'
  const isSure =
    naming.isSure &&
    (!isFigure ||
      isLabel(
        prose.map((position) => itemAt(blocks, position).text),
        work,
      ))
  const link = {
    anchor,
    target: work.id,
    isForMaker: false,
    isSure,
    rank: section.end > anchor + 1 ? RANKS[kind] : RANKS.line,
    reason,
  }
  const others = section.kind === 'figure' ? section.namings.filter((other) => other.work.maker !== work.maker) : []

  return positions.flatMap((block): Link[] => {
    const { text, kind: blockKind } = itemAt(blocks, block)
    // After an entry's head, its short lines are subheadings and verse, and its captions may be of other works.
    const isHead =
      block === anchor ||
      (block < (prose[0] ?? Infinity) && blockKind !== 'caption') ||
      (blockKind === 'text' && countWords(text) > MIN_DATA_WORDS)
    if (isLine[block])
      return isHead ? [{ ...link, block, about: 'work', isSure: naming.isSure, rank: link.rank + RANKS.line }] : []
    const wording = toWording(text)
    if (others.some((other) => namesMaker(wording, other.work))) return []
    const numbered = index.findByNumber(splitSentences(text)[0] ?? '')
    const opensOnAnother = numbered.length > 0 && !numbered.includes(work) && !citesTitle(wording, work)
    const subject = opensOnAnother ? 'another work' : readParagraphSubject(text, work)
    if (subject === 'another work')
      return [
        {
          ...link,
          block,
          anchor: block,
          about: 'work',
          isSure: false,
          rank: RANKS.line,
          reason: 'It is in the work’s entry, but may be on another work.',
        },
      ]
    if (subject === 'work') {
      const doubt =
        isSure === naming.isSure ? {} : { reason: 'It follows a figure of the work, but does not speak of it.' }
      return [{ ...link, ...doubt, block, about: 'work' }]
    }
    const forMaker =
      naming.isSure && work.nameWords.length
        ? toMakerLink(block, anchor, work, RANKS.mention, 'It tells of the maker, in the entry on one of their works.')
        : []
    return [isSure || !isFigure ? { ...link, block, about: 'maker' as const } : [], forMaker].flat()
  })
}

/** Outside any entry, a paragraph is on a work if it opens on it, and names no other. */
function linkMentions(block: number, text: string, index: WorkIndex): Link[] {
  const wording = toWording(text)
  const byNumber = index.findByNumber(text)
  const byTitle = index
    .findByTitleKeys(wording.keys)
    .filter((work) => namesMaker(wording, work) && citesTitle(wording, work))
  const works = [...new Set([...byNumber, ...byTitle])]
  const first = toWording(splitSentences(text)[0] ?? '')
  return works.slice(0, 5).map((work) => {
    const isNumbered = byNumber.includes(work)
    const opensOnIt =
      index.findByNumber(first.text).includes(work) || (citesTitle(first, work) && namesMaker(first, work))
    const isSure = works.length === 1 && opensOnIt && !isComparison(first.text)
    const reason = `It ${isSure ? 'opens on' : 'mentions'} the work, by its ${isNumbered ? 'number' : 'title and maker'}.`
    return {
      block,
      anchor: block,
      target: work.id,
      isForMaker: false,
      about: 'work',
      isSure,
      rank: RANKS.mention,
      reason,
    }
  })
}

export function linkDocument(path: string, blocks: Block[], index: WorkIndex): Link[] {
  const isLine = blocks.map(isHeadLine)
  const linking = { blocks, isLine, index }
  const sections = findSections(path, blocks, isLine, index)
  // A block belongs to the last section that covers it, which is the innermost.
  const owners: (Section | undefined)[] = blocks.map(() => undefined)
  for (const section of sections) owners.fill(section, section.start, section.end)
  const readable = [...blocks.keys()].filter((position) => !isApparatus(itemAt(blocks, position)))

  return [...Map.groupBy(readable, (position) => owners[position])].flatMap(([section, positions]) => {
    if (section && section.kind !== 'life')
      return section.namings.flatMap((naming) => linkToWork(positions, section, naming, linking))
    return positions
      .filter((position) => !isLine[position])
      .flatMap((position) => [
        ...linkMentions(position, itemAt(blocks, position).text, index),
        ...(section?.makers ?? []).map((work) =>
          toMakerLink(position, position, work, RANKS.life, 'Its heading is the maker’s name.'),
        ),
      ])
  })
}
