import type { WorkDate } from '#shared/dates.ts'
import type { Sentence } from '#shared/description.ts'
import type { Maker, MakerQualifier } from '#shared/makers.ts'
import { capitalise, listOf } from '#shared/text.ts'
import { hasRealTitle, type Work } from '#shared/work.ts'

/** A sentence, with the cells that it rests on as its passage. */
function cite(text: string, cells: Record<string, string>): Sentence[] {
  const filled = Object.entries(cells).filter(([, cell]) => cell)
  const passage = filled.map(([field, cell]) => `${capitalise(field)}: ${cell}`).join('\n')
  return [{ text, source: { kind: 'record', title: null, passage } }]
}

const RELATIONS: Record<MakerQualifier, string> = {
  'attributed to': 'is attributed to',
  'formerly attributed to': 'was formerly attributed to',
  after: 'is after',
  'workshop of': 'is from the workshop of',
  'studio of': 'is from the studio of',
  'circle of': 'is from the circle of',
  'school of': 'is of the school of',
  'follower of': 'is by a follower of',
  'manner of': 'is in the manner of',
  'style of': 'is in the style of',
  'imitator of': 'is by an imitator of',
}

function makerClause({ text, name, qualifier, others }: Maker): string | undefined {
  // Two names may mean "and" or "or", and a place is no maker: the record's own words are the safest.
  if (others.length) return `is recorded under “${text}”`
  if (name) return `${qualifier ? RELATIONS[qualifier] : 'is by'} ${name.replace(/^Master of/, 'the $&')}`
  if (!/\p{L}/u.test(text)) return undefined
  return /^(?:artist |maker )?(?:unknown|anonymous)(?: artist| maker)?$/i.test(text)
    ? 'is by an unknown maker'
    : `is recorded as “${text}”`
}

/** The date keeps the record's wording, so that a "c." or an "after" survives. */
function dateClause({ text, earliest, latest }: WorkDate): string | undefined {
  if (earliest === null && latest === null) return undefined
  const lower = text.charAt(0).toLowerCase() + text.slice(1)
  if (/^(?:(?:early|mid|late)[ -])?(?:\d{4}s|\d+\w\w century)$/.test(lower)) return `dates from the ${lower}`
  const isPlain =
    /^(?:(?:c\.?|ca\.?|circa|about|around|before|after) ?)*\d{3,4}(?: ?(?:[-–/]|or) ?(?:c\. )?\d{1,4})?$/.test(lower)
  return isPlain ? `dates from ${lower}` : `is dated “${text}” in the record`
}

export function whoAndWhen({ maker, date }: Work): Sentence[] {
  const [who, when] = [makerClause(maker), dateClause(date)]
  if (!who && !when) return []
  const cells = { maker: who ? maker.text : '', date: when ? date.text : '' }
  return cite(`The work ${[who, when].filter(Boolean).join(' and ')}.`, cells)
}

export function schoolOf({ school }: Work): Sentence[] {
  const isNamed = /^\p{Lu}[\p{L} -]+$/u.test(school) && !/^(?:other|unknown)$/i.test(school)
  return isNamed ? cite(`The catalogue places it in the ${school.replace(/ school$/i, '')} school.`, { school }) : []
}

const SIZE = /,? *(\d[\d.,]* ?[x×] ?\d[\d.,]* ?[cm]m)$/

export function mediumOf({ technique, dimensions }: Work): Sentence[] {
  const size =
    SIZE.exec(technique)?.[1] ?? (/^\d[^\n:;]{2,60}$/.test(dimensions) ? dimensions.replace(/\.$/, '') : undefined)
  const materials = technique.replace(SIZE, '')
  const cells = { technique, dimensions: size ? dimensions : '' }
  if (!/\p{L}/u.test(materials)) return size ? cite(`The work measures ${size}.`, cells) : []
  if (/\d/.test(materials)) return cite(`The record describes the object as “${technique}”.`, cells)

  // "Oil paint, Canvas" is a list; "Oil on panel, gold ground" is a phrase.
  const parts = materials
    .split(/, (?=\p{Lu})/u)
    .map((part) => part.replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase()))
  const isSupport = /^(?:\w+ )?(?:panel|wood|canvas|paper|copper|oak|poplar)$/.test(parts[0]!)
  const made = parts.length > 1 ? `is made with ${listOf(parts)}` : isSupport ? `is on ${parts[0]}` : undefined
  if (made) return cite(`The work ${made}${size ? `, and measures ${size}` : ''}.`, cells)
  return cite(`The medium is ${parts[0]}${size ? `, and the work measures ${size}` : ''}.`, cells)
}

export function styleOf({ style }: Work): Sentence[] {
  const spaced = style.replace(/(?<=\p{Ll})(?=[\p{Lu}(])/gu, ' ')
  return style ? cite(`The catalogue gives its style as ${spaced}.`, { style }) : []
}

/** For when nothing better can be said of what is shown. */
export function subjectOf(work: Work): Sentence[] {
  const { title, type } = work
  if (hasRealTitle(work)) return cite(`The work is titled “${capitalise(title)}”.`, { title })
  return type ? cite(`The catalogue gives its type as “${type}”.`, { type }) : []
}
