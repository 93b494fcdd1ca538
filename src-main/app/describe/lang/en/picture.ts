// English sentences on what a picture shows.
import { capitalise, formatList } from '#shared/text.ts'
import type { Claim } from '#methods/captions/claims.ts'
import { withArticle } from '#methods/captions/visible-things.ts'
import { nounMeaning } from '#methods/language/wordnet.ts'

/** The words before and after a claim's phrase, where it is listed alone. */
const FRAMES: Partial<Record<Claim['kind'], [string, string]>> = {
  clothing: ['wearing ', ''],
  background: ['', ' in the background'],
}

/** `wearing a black hat`. */
export function claimText({ kind, phrase, statement }: Pick<Claim, 'kind' | 'phrase' | 'statement'>): string {
  const [before, after] = FRAMES[kind] ?? ['', '']
  return kind === 'position' ? statement : before + phrase + after
}

/** The phrase in a person's correction of `claimText`. It keeps its capital only if it opens with a name. */
export function correctedPhrase(kind: Claim['kind'], correction: string): string {
  const [before, after] = FRAMES[kind] ?? ['', '']
  const text = correction.endsWith('.') ? correction.slice(0, -1) : correction
  const [first = '', second = ''] = text.split(' ')
  const word = first.toLowerCase()
  const isOrdinary =
    ['a', 'an', 'the'].includes(word) ||
    ['s', 'ing', 'ed'].some((ending) => word.endsWith(ending) && word !== 'jesus') ||
    nounMeaning(word).isKnown
  const opensWithName = !isOrdinary || (word.length > 3 && second !== second.toLowerCase())
  const phrase = opensWithName ? text : word + text.slice(first.length)
  return phrase.slice(
    phrase.startsWith(before) ? before.length : 0,
    after && phrase.endsWith(after) ? -after.length : undefined,
  )
}

/** The phrases of a scene, by the part that each plays in a sentence. */
export interface ScenePhrases {
  genre: string[]
  /** The main people or thing. */
  main: string[]
  /** Of one figure: its pose, hair and beard. */
  traits: string[]
  /** Garments, and colours worn. */
  clothing: string[]
  /** `seated at a table`. */
  actions: string[]
  /** Where the main people or things are: `a garden`, `a table`, `trees`. */
  place: string[]
  things: string[]
  background: string[]
  /** A sky, or a plain background. */
  backdrop: string[]
}

const ADJECTIVES: Partial<Record<string, string>> = {
  sitting: 'seated',
  standing: 'standing',
  reclining: 'reclining',
  'a beard': 'bearded',
  'a moustache': 'moustached',
  'dark hair': 'dark-haired',
  'white hair': 'white-haired',
}
const ON = ['beach', 'street', 'road', 'path', 'hill', 'hillside', 'terrace', 'stage', 'shore', 'table', 'bridge']

const listed = (before: string, phrases: string[], after = '') =>
  phrases.length ? before + formatList(phrases) + after : ''
const lastWord = (phrase: string) => phrase.split(' ').at(-1) ?? ''
export const isColour = (phrase: string) =>
  !phrase.includes(' ') && !nounMeaning(phrase).kinds.has('covering') && !phrase.endsWith('s')

/** The first clause needs no comma, if the opening is simple: "a man in black, with a book". */
function joinClauses(opening: string, clauses: string[]): string {
  const [first, ...rest] = clauses.filter(Boolean)
  const isSimple = ![',', ' with ', ' and ', ' in '].some((mark) => opening.includes(mark))
  return [first ? `${opening}${isSimple ? '' : ','} ${first}` : opening, ...rest].join(', ')
}

function figureClauses({ traits, clothing, actions }: ScenePhrases): string[] {
  const colours = clothing.filter(isColour)
  const garments = clothing.filter((phrase) => !isColour(phrase))
  const dress = colours.length
    ? listed('dressed in ', colours, listed(' and wearing ', garments))
    : listed('in ', garments)
  return [traits.includes('shown in profile') ? 'in profile' : '', dress, formatList(actions)]
}

function placeClause(place: string[]): string {
  const [first = ''] = place
  if (first.endsWith('s')) return `among ${formatList(place)}`
  return `${ON.includes(lastWord(first)) ? 'on' : 'in'} ${first}`
}

function settingClauses({ place, things, background, backdrop }: ScenePhrases): string[] {
  return [
    ...(place.length ? [placeClause(place)] : []),
    listed('with ', things),
    listed(things.length ? 'and ' : 'with ', background, ' in the background'),
    ...backdrop.map((phrase) => `${lastWord(phrase) === 'sky' ? 'under' : 'against'} ${phrase}`),
  ]
}

/** `a seated, bearded man`. */
function withTraits(figure: string, { traits }: ScenePhrases): string {
  const [article, ...rest] = figure.split(' ')
  const adjectives = traits.flatMap((trait) => ADJECTIVES[trait] ?? []).filter((adjective) => !rest.includes(adjective))
  return adjectives.length && (article === 'a' || article === 'an')
    ? withArticle(`${adjectives.join(', ')} ${rest.join(' ')}`)
    : figure
}

/** `a seated woman in a striped blouse, with cherries, against a dark background`. */
export function scenePhrase(scene: ScenePhrases): string {
  const [genre] = scene.genre
  const main = scene.main.map((phrase) => (phrase === 'people' ? 'a group of people' : withTraits(phrase, scene)))
  const things = scene.things.map((phrase) => (phrase === 'people' ? 'figures' : phrase))
  if (genre === 'a portrait' || !genre)
    return joinClauses(formatList(main), [...figureClauses(scene), ...settingClauses({ ...scene, things })])
  const contents = [...main, ...things]
  const sea = genre === 'a landscape' && contents.find((phrase) => ['sea', 'ocean'].includes(lastWord(phrase)))
  const [place = '', ...setting] = settingClauses({ ...scene, things: contents.filter((phrase) => phrase !== sea) })
  // A still life's things come before their table.
  return joinClauses(
    sea ? `a view of ${sea}` : genre,
    scene.place.length ? [`${setting[0]} ${place}`.trim(), ...setting.slice(1)] : [place, ...setting],
  )
}

export const sceneSentence = (scene: ScenePhrases) =>
  `${scene.genre[0] === 'a portrait' ? 'This portrait shows' : 'The picture shows'} ${scenePhrase(scene)}.`

/** Follows a story, so it names nobody. */
export function settingSentence(scene: ScenePhrases): string {
  const { place, things, backdrop } = scene
  if (place.length || (backdrop.length && !things.length)) {
    const clauses = settingClauses({ ...scene, place: [], backdrop: place.length ? backdrop : [] })
    const [where = ''] = settingClauses({ ...scene, things: [], background: [] }).filter(Boolean)
    return `Here the artist sets the scene ${[where, ...clauses.filter(Boolean)].join(', ')}.`
  }
  if (!things.length) return `Here the artist sets the scene against ${formatList(scene.background)}.`
  return `${[`Here the artist includes ${formatList(things)}`, ...settingClauses({ ...scene, things: [] }).filter(Boolean)].join(', ')}.`
}

const namedFigureClauses = (scene: ScenePhrases) => [
  ...scene.traits.flatMap((trait) => (trait.endsWith('ing') ? (ADJECTIVES[trait] ?? []) : [])),
  ...figureClauses(scene),
  ...settingClauses(scene),
]

/** For a picture of one known figure. */
export const figureSentence = (name: string, scene: ScenePhrases) =>
  `${joinClauses(`Here ${name.startsWith('Saint ') ? 'the saint' : name} is shown`, namedFigureClauses(scene))}.`

export function portraitAlt(
  scene: ScenePhrases,
  { sitter, isSelfPortrait }: { sitter?: string | undefined; isSelfPortrait: boolean },
): string {
  if (sitter) return `Portrait of ${sitter}, ${scenePhrase(scene)}`
  if (!isSelfPortrait) return `Portrait of ${scenePhrase(scene)}`
  return `Self-portrait of ${scenePhrase({ ...scene, main: scene.main.map((phrase) => (phrase === 'a figure' ? 'the artist' : phrase)) })}`
}

/** `figures` is the handbook's phrase for the subject, and `others` are further people whom the record names. */
export function subjectAlt(figures: string, others: string[], scene: ScenePhrases): string {
  const hasCompany = figures.includes(' with ') || figures.includes(' and ')
  const people = others.length ? `${figures}${hasCompany ? ', together with' : ' with'} ${formatList(others)}` : figures
  const isName = !hasCompany && !others.length && figures.split(' ').length <= 4 && !figures.includes('ing ')
  const clauses = namedFigureClauses(scene).filter(Boolean)
  // A second "with" would make the things sound like company.
  const apart = clauses.map((clause, index) =>
    index === 0 && !isName && clause.startsWith('with ') && scene.things.length ? `in a scene ${clause}` : clause,
  )
  return [people, ...apart].join(', ')
}

/** `figures` is the handbook's phrase for the subject. */
export function captionAlt(caption: string, figures: string | undefined): string {
  const phrase = correctedPhrase('thing', caption)
  return `${capitalise(figures ? `${figures}: ${phrase}` : phrase)}.`
}

export const colourClause = (colours: string[]) => `, mainly in ${formatList(colours)}`

export function colourSentence(
  colours: string[],
  { isVivid, isChiaroscuro }: Record<'isVivid' | 'isChiaroscuro', boolean>,
): string {
  if (isChiaroscuro) return 'The lit parts of the picture stand out sharply from deep shadow.'
  return `${capitalise(formatList(colours))} ${colours.length > 1 || colours[0]?.endsWith('s') ? 'dominate' : 'dominates'} ${isVivid ? 'a strongly coloured' : 'the'} palette.`
}
