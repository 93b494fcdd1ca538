// English sentences from the record's fields.
import { dateClause } from '#shared/records/dates/date.ts'
import { makerClause } from '#shared/records/makers/maker.ts'
import { matchOrigin, schoolAdjective } from '#shared/records/origins.ts'
import { tokenize } from '#shared/records/tokens.ts'
import { countWords, formatList, normaliseSpace } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'

/** A cell may end in a stop of its own, as `Jr.` and `in.` do. */
const withFullStop = (text: string) => (text.endsWith('.') ? text : `${text}.`)

/** A medium that names the object, where "oil" and "tempera" name what it is made of. */
const OBJECTS = [
  'fresco',
  'mosaic',
  'print',
  'woodcut',
  'etching',
  'engraving',
  'lithograph',
  'drawing',
  'collage',
  'miniature',
  'illumination',
  'tapestry',
  'painting',
  'scroll',
]
const SUPPORTS = ['panel', 'wood', 'canvas', 'paper', 'copper', 'oak', 'poplar', 'parchment', 'vellum', 'silk']
const MAX_MEDIUM_WORDS = 8

/** `Oil` becomes `oil`, and `Indian ink` keeps its capital. */
function toMidSentenceCase(material: string): string {
  const keepsCapital =
    matchOrigin(tokenize(material), 0) !== undefined || material.slice(0, 2) === material.slice(0, 2).toUpperCase()
  return keepsCapital ? material : material.charAt(0).toLowerCase() + material.slice(1)
}

/** `work in oil on canvas`, `work on panel`, `fresco`. Undefined if the cell is more than a plain medium. */
function objectPhrase(technique: string): string | undefined {
  // "Oil paint, Canvas" is a list, and "Oil on canvas, 73 x 92 cm" ends in a size.
  const parts = technique.split(/, (?=[\p{Lu}\d]|diam|height|width)| ?\| ?/u).filter((part) => !/\d/.test(part))
  const materials = parts.map((part) => toMidSentenceCase(part.replace(/[.;, ]+$/, '')))
  const support = materials.length > 1 ? materials.find((material) => SUPPORTS.includes(material)) : undefined
  const medium = formatList(materials.filter((material) => material !== support)) + (support ? ` on ${support}` : '')
  if (!medium || countWords(medium) > MAX_MEDIUM_WORDS || [';', ':', '?', '"'].some((mark) => medium.includes(mark)))
    return undefined
  const head = medium.split(' on ')[0]?.split(' ').at(-1) ?? ''
  if (OBJECTS.includes(head)) return medium
  return `work ${SUPPORTS.includes(head) && parts.length === 1 ? 'on' : 'in'} ${medium}`
}

/**
 * "This French Impressionist work in oil on canvas is by Claude Monet and dates from 1890." `cells` are those that it was
 * written from. A maker or date that was not understood is quoted as it stands.
 */
export function recordSentence({ maker, date, technique, school, style }: Work, movement?: string) {
  const makerPhrase = makerClause(maker)
  const datePhrase = date.unread === null ? dateClause(date) : `is dated “${date.text}” in the record`
  const object = objectPhrase(technique)
  const nationality = schoolAdjective(school)
  // "Dutch Golden Age" says where it is from already.
  const origin = nationality && !movement?.split(' ').some((word) => schoolAdjective(word)) ? nationality : undefined
  const description = [origin, movement, object ?? 'work'].filter(Boolean).join(' ')
  const cells = {
    maker: makerPhrase && maker.text,
    date: datePhrase && date.text,
    technique: object && technique,
    school: origin && school,
    style: movement && style,
  }
  // A compound maker needs a comma: "by Peter Vane, after Joshua Reynolds, and dates from 1790".
  const isCompound = [', after ', ' and ', ' or '].some((word) => makerPhrase?.includes(word))
  const predicate = [makerPhrase, datePhrase].filter(Boolean).join(isCompound ? ', and ' : ' and ')
  if (!predicate) return undefined
  return { text: withFullStop(`${description === 'work' ? 'The work' : `This ${description}`} ${predicate}`), cells }
}

export function inscriptionSentence(cell: string): string {
  const inscription = normaliseSpace(cell).replace(/\.$/, '')
  const [verb = ''] = inscription.toLowerCase().split(/[ :,]/)
  if (!['signed', 'inscribed', 'dated', 'monogrammed', 'initialled', 'stamped'].includes(verb))
    return `The work bears the inscription “${inscription}”.`
  return `The work is ${verb}${inscription.slice(verb.length)}.`
}
