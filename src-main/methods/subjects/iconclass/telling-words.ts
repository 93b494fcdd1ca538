// Which of a title's words say what is shown.
import { isOrdinaryEnglish } from '#shared/records/makers/english.ts'
import { isGivenName } from '#shared/records/makers/given-names.ts'
import { nounMeaning } from '#methods/language/wordnet.ts'
import { SAINT, type Term } from '../title-terms.ts'

/** These say what kind of picture it is, or only join other words. */
const UNTELLING =
  `scene story episode life landscape study sketch modello detail fragment panel predella triptych polyptych
  altarpiece is are being who him before after`.split(/\s+/)
/** Only a person has one of these, whereas a town or a ship may bear a person's name. */
const EVENTS =
  `martyrdom miracle vision ecstasy temptation apotheosis glory death legend triumph sacrifice birth education
  abduction rape suicide punishment sorrow`.split(/\s+/)

/** The terms that an entry must account for. They end at a bracket, such as "(left wing)". */
export function tellingTerms(title: Term[]): Term[] {
  const bracket = title.findIndex(({ before }, index) => index > 0 && before.includes('('))
  return title
    .slice(0, bracket < 0 ? undefined : bracket)
    .filter(({ key }) => key !== SAINT && !UNTELLING.includes(key))
}

/** Titles capitalise every word, so dictionaries have to tell. */
export const isProperName = ({ word, key }: Term) =>
  isGivenName(word) || !(isOrdinaryEnglish(word) || nounMeaning(key).isKnown)

export const isEvent = ({ key }: Term) => EVENTS.includes(key)

export const isParticiple = ({ word }: Term) => word.length > 5 && (word.endsWith('ed') || word.endsWith('ing'))

export const indexesIn = (title: Term[], terms: Term[]) => terms.map((term) => title.indexOf(term))
