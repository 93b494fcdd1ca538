// Tokenises sentences for the decoders, replacing each named entity with a mask of its type or role, and detokenises them.
import { SLOT_ROLES, SLOT_TYPES, type SlotRole, type SlotType } from '#shared/description.ts'
import { anyPattern, oneOf } from '#shared/patterns.ts'
import { type Maker, surnameOf } from '#shared/records/makers/maker.ts'
import { capitalise, fold, foldedWords } from '#shared/text.ts'
import type { NamedEntity } from '#methods/language/named-entities.ts'
import type { WorkOutline } from './roles.ts'

export interface Slot {
  type: SlotType
  role?: SlotRole
}

export interface EntityMention extends Slot {
  text: string
}

export interface MaskedSentence {
  tokens: string[]
  /** What each mask hides, in order. */
  mentions: EntityMention[]
}

export const maskToken = (name: SlotType | SlotRole) => `<${name}>`
export const maskOf = ({ type, role }: Slot) => maskToken(role ?? type)
export const roleSlot = (role: SlotRole): Slot => ({ type: SLOT_ROLES[role], role })

export const EVERY_SLOT = [
  ...SLOT_TYPES.map((type): Slot => ({ type })),
  ...(Object.keys(SLOT_ROLES) as SlotRole[]).map(roleSlot),
]
const SLOT_BY_MASK = new Map(EVERY_SLOT.map((slot) => [maskOf(slot), slot]))

/** Undefined for a word. */
export const slotOf = (token: string) => SLOT_BY_MASK.get(token)

const SLOT_TYPE_BY_TAG: Record<string, SlotType> = { PER: 'person', LOC: 'location', ORG: 'organisation' }

const ORDINAL = oneOf(String.raw`\d+(?:st|nd|rd|th), first, second, third, fourth, fifth, sixth, seventh, eighth, ninth,
  tenth, eleventh, twelfth, \w+teenth, twentieth`)
const MONTH = oneOf('January, February, March, April, May, June, July, August, September, October, November, December')
const DATE = oneOf(String.raw`${ORDINAL}[ -]centur(?:y|ies), (?:\d\d? )?${MONTH}(?: \d\d?,)? \d{4}, \d+ (?:BCE?|AD|CE),
  (?:1\d|20)\d\d(?:s|[-–/]\d{1,4})?`)
const NUMBER = oneOf(String.raw`\d+(?:[.,]\d+)*, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve,
  \w+teen, twenty, thirty, forty, fifty, sixty`)
/** The NER tagger does not tag dates or numbers, so a pattern finds them. */
const NUMERIC_ENTITY = new RegExp(String.raw`\b(?:(?<date>${DATE})|(?<ordinal>${ORDINAL})|${NUMBER})\b`, 'gi')

const ABBREVIATION = /\b(?:Sts?|Mrs?|Dr|No|ca?|[bd]|cf|fl|i\.e|e\.g|\p{Lu})\./u
const TOKEN = new RegExp(
  anyPattern(ABBREVIATION, /(?<=[\p{L}.]|^)'s\b|[\p{L}\p{M}\p{N}]+(?:-[\p{L}\p{M}\p{N}]+)*|\S/u),
  'gu',
)
const tokenize = (text: string) => text.replaceAll('’', "'").match(TOKEN) ?? []

const NAME_PARTICLE = /^(?:van|von|de[lnr]?|d[aiu]|l[ae]|the)$/

/**
 * Whether a name refers to the maker: by surname ("Van Aelst"), or by first name if the surname is a place ("Leonardo"
 * for Leonardo da Vinci). Any other first name is not enough, since "St John" is not John Constable.
 */
export function refersToMaker(name: string, maker: Maker): boolean {
  const nameWords = foldedWords(name)
  const makerWords = foldedWords(maker.name ?? '')
  const goesByFirstName = nameWords[0] === makerWords[0] && /^(?:da|del|di)$/.test(makerWords[1] ?? '')
  const hasSurname = nameWords.includes(foldedWords(surnameOf(maker)).at(-1) ?? '')
  const hasNoOtherWords = nameWords.every((word) => makerWords.includes(word) || NAME_PARTICLE.test(word))
  return hasNoOtherWords && (hasSurname || goesByFirstName)
}

function namedEntityType(name: string, tag: string, maker: Maker): SlotType {
  // The NER tagger often tags a surname as a place, so LOC is believed only for a maker such as Antonello da Messina.
  const isPlace = tag === 'LOC' && / da /i.test(maker.name ?? '')
  return !isPlace && refersToMaker(name, maker) ? 'author' : (SLOT_TYPE_BY_TAG[tag] ?? 'misc')
}

function numericEntityType({ groups }: RegExpExecArray): SlotType {
  if (groups?.date) return 'date'
  return groups?.ordinal ? 'ordinal' : 'number'
}

type Span = Slot & { start: number; end: number }

const withoutOverlaps = (spans: Span[], taken: Span[]) =>
  spans.filter(({ start, end }) => taken.every((other) => end <= other.start || start >= other.end))

function findEntitySpans(sentence: string, names: NamedEntity[], maker: Maker): Span[] {
  const nameSpans = names.map(({ start, end, tag }) => ({
    start,
    end,
    type: namedEntityType(sentence.slice(start, end), tag, maker),
  }))
  const numericSpans = Array.from(sentence.matchAll(NUMERIC_ENTITY), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    type: numericEntityType(match),
  }))
  return [...nameSpans, ...withoutOverlaps(numericSpans, nameSpans)]
}

function maskSpans(sentence: string, spans: Span[]): MaskedSentence {
  const masked: MaskedSentence = { tokens: [], mentions: [] }
  let offset = 0
  for (const { start, end, ...slot } of spans.toSorted((a, b) => a.start - b.start)) {
    masked.tokens.push(...tokenize(sentence.slice(offset, start)), maskOf(slot))
    masked.mentions.push({ ...slot, text: sentence.slice(start, end) })
    offset = end
  }
  masked.tokens.push(...tokenize(sentence.slice(offset)))
  return masked
}

/** The paper's masks, which tell only a name's type. */
export const maskEntities = (sentence: string, names: NamedEntity[], maker: Maker) =>
  maskSpans(sentence, findEntitySpans(sentence, names, maker))

/** A description and its record may differ this much on the work's date. */
const YEAR_TOLERANCE = 2

function isAmong(name: string, words: string[]): boolean {
  const nameWords = foldedWords(name).filter((word) => word !== 'st' && word !== 'saint')
  return nameWords.length > 0 && nameWords.every((word) => words.includes(word))
}

function findRole(name: string, type: SlotType, { record, roleNames }: WorkOutline): SlotRole | undefined {
  if (type === 'author' || type === 'number' || type === 'ordinal') return undefined
  if (type === 'date') {
    const year = Number(/^\d{4}/.exec(name)?.[0])
    const { earliest, latest } = record.date
    const isOwn =
      year >= (earliest ?? latest ?? NaN) - YEAR_TOLERANCE && year <= (latest ?? earliest ?? NaN) + YEAR_TOLERANCE
    return isOwn ? 'year' : undefined
  }
  return roleNames.find(({ role, words }) => role !== 'title' && isAmong(name, words))?.role
}

/** What comes before a name belongs to its slot, if the name that fills it brings its own. */
const LEAD_IN: Partial<Record<SlotRole, RegExp>> = {
  figure: /\b(?:the )?(?:(?:St\.?|Saint) )?$/i,
  place: /\b(?:the )?$/i,
  year: /\b(?:the |ca?\. ?|circa )?$/i,
  title: /(?:\bthe )?["“'‘]?(?:the )?$/i,
}

/** A title that is a figure's name is taken for the figure. One of a single word may as well open a sentence. */
function findTitleSpans(sentence: string, { roleNames }: WorkOutline): Span[] {
  const title = roleNames.find(({ role }) => role === 'title')?.text.replace(/^The /, '') ?? ''
  const start = sentence.indexOf(title)
  const isOtherName = roleNames.some(({ role, text }) => role !== 'title' && isAmong(title, foldedWords(text)))
  if (!title || start < 0 || isOtherName || (start === 0 && !title.includes(' '))) return []
  const [ending] = /^(?:["”]|['’](?!s))?(?!\p{L})/u.exec(sentence.slice(start + title.length)) ?? []
  return ending === undefined ? [] : [{ ...roleSlot('title'), start, end: start + title.length + ending.length }]
}

/** Like `maskEntities`, but a name that has a role in the work's record gets that role's mask. */
export function maskWithRoles(sentence: string, names: NamedEntity[], outline: WorkOutline): MaskedSentence {
  const titles = findTitleSpans(sentence, outline)
  const entities = withoutOverlaps(findEntitySpans(sentence, names, outline.record.maker), titles).map((span) => {
    const role = findRole(sentence.slice(span.start, span.end), span.type, outline)
    return role ? { ...span, ...roleSlot(role) } : span
  })
  const spans = [...titles, ...entities].sort((a, b) => a.start - b.start)
  const withLeadIns = spans.map((span, index) => {
    const before = sentence.slice(spans[index - 1]?.end ?? 0, span.start)
    const leadIn = (span.role && LEAD_IN[span.role]?.exec(before)?.[0]) ?? ''
    return { ...span, start: span.start - leadIn.length }
  })
  return maskSpans(sentence, withLeadIns)
}

export const endsSentence = (token: string) => /^[.!?]$/.test(token)

/** A decoder's output is split at full stops, so a sentence has one full stop, after any closing quote or bracket. */
export const withSingleFullStop = (tokens: string[]) => [...tokens.filter((token) => !endsSentence(token)), '.']

const VOWEL_SOUND = /^(?!one|uni|us[eu]|eu)(?:[aeiou]|ho(?:ur|no)|8|1[18](?!\d))/
const indefiniteArticleFor = (word: string) => (VOWEL_SOUND.test(fold(word)) ? 'an' : 'a')

/** Joins tokens with English spacing, and corrects "a" or "an" to suit the next word. */
export function detokenize(tokens: string[]): string {
  const text = tokens
    .map((token, index) => (/^an?$/i.test(token) ? indefiniteArticleFor(tokens[index + 1] ?? '') : token))
    .join(' ')
    .replace(/ (?=[.,;:!?)]|'s\b)|(?<=\() /g, '')
    .replace(/" ([^"]*) "/g, '"$1"')
    .replaceAll(' - ', ' – ')
    .replaceAll("'s", '’s')
  return capitalise(text)
}
