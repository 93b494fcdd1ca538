import { capitalise, formatList } from '../../text.ts'

/** How each qualifier reads after "The work is". */
const QUALIFIER_PHRASES = {
  'attributed to': 'attributed to',
  'formerly attributed to': 'formerly attributed to',
  after: 'after',
  'and workshop': 'by',
  'workshop of': 'from the workshop of',
  'studio of': 'from the studio of',
  'circle of': 'from the circle of',
  'school of': 'of the school of',
  'follower of': 'by a follower of',
  'pupil of': 'by a pupil of',
  'manner of': 'in the manner of',
  'style of': 'in the style of',
  'imitator of': 'by an imitator of',
  'forgery of': 'a forgery in the manner of',
}
export type MakerQualifier = keyof typeof QUALIFIER_PHRASES
export const MAKER_QUALIFIERS = Object.keys(QUALIFIER_PHRASES) as MakerQualifier[]

/** A name in reading order. With a `qualifier`, that person is not simply the maker. */
export interface Attribution {
  name: string
  qualifier: MakerQualifier | null
  /** The qualifier itself is in doubt, as in `Possibly after Hals`. */
  isDoubtful: boolean
}

/** Who made a work. `text` is what was typed, and the first attribution is spread over `name`, `qualifier` and `isDoubtful`. */
export interface Maker extends Omit<Attribution, 'name'> {
  text: string
  /**
   * `unnamed` is a nationality, a place or a school. `none` is an empty cell. `quoted` failed to parse, so drafts quote it as
   * typed. Only a `named` maker has a `name`.
   */
  kind: 'named' | 'anonymous' | 'unnamed' | 'none' | 'quoted'
  name: string | null
  /** The attributions after the first. */
  others: Attribution[]
  /** The attributions are alternatives. */
  isEither: boolean
  /** For a `quoted` maker, the words that failed to parse. */
  unread: string | null
}

/** Whether the named person is held to have made the work themselves, if only by attribution. */
export function isOwnHand({ qualifier }: Pick<Maker, 'qualifier'>): boolean {
  return qualifier === null || qualifier === 'attributed to' || qualifier === 'and workshop'
}

/** The last word of the name, less "the Elder" or "the Younger". Empty for a maker with no name. */
export function surnameOf({ name }: Maker): string {
  const words = name?.replace(/ (?:the (?:Elder|Younger)|\([IVX]+\))$/, '').split(' ')
  return words?.at(-1) ?? ''
}

const attributionsOf = ({ name, qualifier, isDoubtful, others }: Maker): Attribution[] =>
  name ? [{ name, qualifier, isDoubtful }, ...others] : []

const withArticle = (name: string) => name.replace(/^Master of/, 'the $&')

/** Whether the record names its makers with no qualifier, doubt or alternative. */
export const isSureMaker = (maker: Maker) =>
  maker.kind === 'named' &&
  !maker.isEither &&
  attributionsOf(maker).every(({ qualifier, isDoubtful }) => !qualifier && !isDoubtful)

/** The name as it stands in a sentence, if the work is surely by that one person. */
export const soleMakerName = (maker: Maker) =>
  maker.name && isSureMaker(maker) && !maker.others.length ? withArticle(maker.name) : undefined

/** The cell as typed, with `;` for `|`. An `unnamed` maker also loses its `Artist:` label and its block capitals. */
function quotedText({ text, kind }: Maker): string {
  const listed = text.replace(/ ?\| ?/g, '; ')
  return kind === 'unnamed'
    ? listed.replace(/^Artist: /, '').replace(/\b(?![IVX]+e?\b)\p{Lu}{4,}/gu, (word) => capitalise(word.toLowerCase()))
    : listed
}

/** How a label in another language words a maker. */
export interface MakerWording {
  unknown: string
  or: string
  qualified: Record<MakerQualifier, (name: string) => string>
}

function formatAttribution({ name, qualifier, isDoubtful }: Attribution, wording?: MakerWording): string {
  if (!qualifier) return name
  const english =
    qualifier === 'and workshop' ? `${name} and workshop` : `${capitalise(qualifier)} ${withArticle(name)}`
  const line = wording?.qualified[qualifier](name) ?? english
  return isDoubtful ? `${line} (?)` : line
}

/** The maker as a wall label gives it: `Workshop of Peter Paul Rubens`. Without a name, the record's own words. */
export function makerLine(maker: Maker, wording?: MakerWording): string {
  if (maker.kind === 'none' || maker.kind === 'anonymous') return wording?.unknown ?? 'Unknown maker'
  const lines = attributionsOf(maker).map((attribution) => formatAttribution(attribution, wording))
  return lines.join(maker.isEither ? ` ${wording?.or ?? 'or'} ` : ' / ') || quotedText(maker)
}

/** The name that the collection lists a maker under. It is also the key of their note and confirmed article. */
export const makerListingName = (maker: Maker) => maker.name ?? makerLine(maker)

/** Formats attributions as `by A and B`. Undefined unless they all have the same qualifier and doubt. */
function formatAttributionPhrase(attributions: Attribution[], isEither: boolean): string | undefined {
  const [first] = attributions
  if (
    !first ||
    attributions.some((other) => other.qualifier !== first.qualifier || other.isDoubtful !== first.isDoubtful)
  )
    return undefined
  const { qualifier, isDoubtful } = first
  const names = attributions.map(({ name }) => withArticle(name))
  const listed = formatList(
    qualifier === 'and workshop' ? [...names, 'workshop'] : names,
    isEither ? 'disjunction' : 'conjunction',
  )
  return `${isDoubtful ? 'thought to be ' : ''}${qualifier ? QUALIFIER_PHRASES[qualifier] : 'by'} ${listed}`
}

/** The predicate of a draft's sentence, such as `is by Peter Vane, after Joshua Reynolds`. Undefined for an empty cell. */
export function makerClause(maker: Maker): string | undefined {
  if (maker.kind === 'none') return undefined
  if (maker.kind === 'anonymous') return 'is by an unknown maker'
  if (maker.kind === 'unnamed') return `is recorded as “${quotedText(maker)}”`
  const attributions = attributionsOf(maker)
  const afterAttributions = attributions.filter(({ qualifier }) => qualifier === 'after')
  const groups = [
    attributions.filter((attribution) => !afterAttributions.includes(attribution)),
    afterAttributions,
  ].filter((group) => group.length)
  const phrases = groups.map((group) => formatAttributionPhrase(group, maker.isEither))
  const canBeWorded = phrases.length && phrases.every(Boolean) && !(maker.isEither && phrases.length > 1)
  if (!canBeWorded) return `is recorded under “${quotedText(maker)}”`
  const verb = maker.qualifier === 'formerly attributed to' && !maker.isDoubtful ? 'was' : 'is'
  return `${verb} ${phrases.join(', ')}`
}
