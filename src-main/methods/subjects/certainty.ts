// Weighs whether a name in a title means its subject. "The Lot at St Cirq" is a river, and "Torso of Venus" a cast.
import { itemAt } from '#shared/lists.ts'
import { isOrdinaryEnglish } from '#shared/records/makers/english.ts'
import { isGivenName } from '#shared/records/makers/given-names.ts'
import { tagWords } from '#methods/language/parts-of-speech.ts'
import { nounMeaning } from '#methods/language/wordnet.ts'
import { SAINT, type Term } from './title-terms.ts'

/** A `doubtful` name is also an ordinary word or a first name, so it needs other evidence. */
export type Certainty = 'sure' | 'doubtful' | 'none'

const PLACE_PREPOSITIONS = ['at', 'near', 'in', 'from', 'pres', 'bei', 'bij', 'te']
/** WordNet has only the English words for these. */
const FOREIGN_PLACES =
  `vue ansicht blick veduta vista gezicht eglise kirche chiesa iglesia kerk piazza piazzetta plaza platz
  rue strasse calle pont ponte porte porta mont monte campo cappella bacino scuola tempio templo tempel champ isola ile quai
  igreja rua castelo praia praca capela mosteiro`.split(/\s+/)
const PLACES_AND_LIKENESSES = [
  'view',
  'church',
  'square',
  'torso',
  'cast',
  'bust',
  'interior',
  'feast',
  'festival',
  'costume',
  'eve',
  'day',
  'night',
  'fair',
  'order',
  'hospital',
  'raft',
]
/** WordNet has senses of these as buildings, places or people. */
const EPISODES = ['scene', 'story', 'head', 'life', 'infant', 'child']
/** A story may well be "of" these. */
const FIGURE_WORDS = ['christ', 'lord', 'virgin', 'child', 'apostle', 'angel', 'king', 'magi', 'shepherd']
const ALTARPIECES = ['altar', 'altarpiece', 'polyptych', 'triptych', 'pala']
const SIDE_PANELS = ['wing', 'closed', 'exterior', 'reverse']

/** Whether a word makes the name beside it that of a place or an object: "Temple of Jupiter", "St Mark's Square". */
function borrowsName(term: Term | undefined): boolean {
  if (!term || EPISODES.includes(term.key) || ALTARPIECES.includes(term.key)) return false
  const { category, kinds } = nounMeaning(term.key)
  const isPlace =
    category === 'location' ||
    category === 'nature' ||
    ['structure', 'way', 'sculpture', 'vessel'].some((kind) => kinds.has(kind))
  return isPlace || FOREIGN_PLACES.includes(term.key) || PLACES_AND_LIKENESSES.includes(term.key)
}

/** The last of the terms that run on from the first with no word or mark between: "Spaniel" in "a Favourite Spaniel". */
function headOfPhrase(terms: Term[]): Term | undefined {
  const end = terms.findIndex(({ before }, index) => index > 0 && before.length > 0)
  return terms.at(end < 0 ? -1 : end - 1)
}

/** Whether the terms after a name make it an animal's or a plant's: "Madonna Lilies", "Venus, a Favourite Spaniel". */
function namesCreature(later: Term[]): boolean {
  const link = later[0]?.before.join(' ')
  const head =
    link === ', a' || link === ', an' || (link === '' && later.length === 1) ? headOfPhrase(later) : undefined
  const { category } = nounMeaning(head ? lemmaOf(head) : '')
  return category === 'animal' || category === 'plant'
}

const lemmaOf = ({ word }: Term) => tagWords(`the ${word}`)[1]?.lemma ?? word

/** A name in a title, with the terms on either side of it in its clause. */
function inContext(title: Term[], indexes: number[]) {
  const first = itemAt(title, itemAt(indexes, 0))
  const last = itemAt(title, Math.max(...indexes))
  const earlier = title.slice(0, title.indexOf(first))
  const later = title.slice(title.indexOf(last) + 1)
  const previous = earlier.at(-1)?.clause === first.clause ? earlier.at(-1) : undefined
  const next = later[0]?.clause === last.clause ? later[0] : undefined
  const namesAltarpiece = [previous, next].some((term) => term && ALTARPIECES.includes(term.key))
  // An altarpiece is named after its main panel, or after its church: "San Zeno Polyptych".
  const isOtherPanel =
    namesAltarpiece && (later.some(({ key }) => SIDE_PANELS.includes(key)) || ['san', 'santa'].includes(first.word))
  const isBorrowed = borrowsName(previous) && (first.before.length > 0 || first.key === SAINT)
  // "St Paul's from the Thames" leaves the building unsaid.
  const ownsNothing = last.isPossessive && later[0]?.before.at(-1) !== 's'
  return {
    first,
    previous,
    next,
    isPossessive: last.isPossessive ?? false,
    nextHead: headOfPhrase(later),
    isOfSomethingElse:
      isOtherPanel ||
      isBorrowed ||
      ownsNothing ||
      namesCreature(later) ||
      earlier.some(({ key }) => key === 'portrait'),
  }
}

/** `indexes` are the name's terms in the title. */
export function weighFigure(title: Term[], indexes: number[], { isSaint }: { isSaint: boolean }): Certainty {
  const { first, previous, next, isPossessive, isOfSomethingElse } = inContext(title, indexes)
  const touchesNext = next !== undefined && next.before.every((mark) => mark === '-')
  const isPlace =
    first.before.some((word) => PLACE_PREPOSITIONS.includes(word)) ||
    ((touchesNext || isPossessive) && borrowsName(next))
  const isFrenchPlace = first.key === SAINT && title[itemAt(indexes, 0) + 1]?.before.includes('-')
  // "The Daughter of Jairus" is not Jairus, and a sitter "as Diana" is not Diana.
  const isAnotherPerson =
    first.before.includes('as') ||
    (first.before.includes('of') &&
      previous &&
      nounMeaning(previous.key).category === 'person' &&
      !EPISODES.includes(previous.key))
  if (isOfSomethingElse || isPlace || isFrenchPlace || isAnotherPerson) return 'none'
  // An English title that does not translate "Santa Lucia" means a church.
  if (
    ['san', 'santa'].includes(first.word) &&
    title.some(({ before }) => before.includes('the') || before.includes('with'))
  )
    return 'doubtful'
  // "the St George Civic Guard"
  if (first.key === SAINT)
    return first.before.includes('the') && touchesNext && !ALTARPIECES.includes(next.key) ? 'none' : 'sure'

  // "Sleeping Venus" is Venus, and "Endymion Porter" is not Endymion.
  const isOtherName = (term: Term) => (term.key === SAINT ? !isSaint : !isOrdinaryEnglish(term.word))
  if ((previous && !first.before.length && isOtherName(previous)) || (touchesNext && isOtherName(next))) return 'none'
  if (indexes.length > 1 || previous?.key === SAINT) return 'sure'
  const isOrdinary = isGivenName(first.word) || nounMeaning(first.key).isKnown
  return isOrdinary || first.before.includes('the') || next?.before.includes('of') ? 'doubtful' : 'sure'
}

/** A story named in one word may be someone else's: "The Entombment of Atala". Its own figures are in its longer names. */
export function weighStory(title: Term[], indexes: number[]): Certainty {
  const { first, previous, next, nextHead, isOfSomethingElse } = inContext(title, indexes)
  if (isOfSomethingElse) return 'none'
  if (indexes.length > 1) {
    // "The Last Supper of the Condemned Poacher"
    const isOfAnother =
      next?.before[0] === 'of' &&
      nextHead &&
      next.key !== SAINT &&
      nounMeaning(nextHead.key).category === 'person' &&
      !FIGURE_WORDS.includes(nextHead.key)
    return isOfAnother ? 'doubtful' : 'sure'
  }
  if (first.before.some((mark) => "'’".includes(mark)) && previous?.key !== 'christ') return 'doubtful'
  if (!next) return 'sure'
  if (!next.before.length) return borrowsName(next) ? 'none' : 'sure'
  const isOfSomeone = next.before.some((word) => word === 'of' || word === 'to') && first.key !== 'virgin'
  return isOfSomeone && !['christ', 'lord', 'dead'].includes(next.key) ? 'doubtful' : 'sure'
}
