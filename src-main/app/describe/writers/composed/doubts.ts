// Keeps a language model from stating what the record or a source only supposes. An entailment model lets that pass.
import type { Sentence } from '#shared/description.ts'
import { oneOf } from '#shared/patterns.ts'
import { isDated } from '#shared/records/dates/date.ts'
import { isSureMaker, surnameOf } from '#shared/records/makers/maker.ts'
import { fold, foldedWords } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import { hasHedge, withoutHedged } from '#methods/language/hedges.ts'
import { listMakersClaimed } from '../../checks/record.ts'
import { stemsOf } from '../../support/statements.ts'

const MAKER_NOUNS = ['artist', 'painter', 'master', 'maker', 'author']
/** "c. 1650" allows this many years either side. */
const CIRCA_YEARS = 10

/**
 * Whether a sentence touches a maker or a date that the record is unsure of. Only code and quotations speak of those: such a
 * note is not given to the model, and such a sentence is not taken from it.
 */
export function touchesDoubtfulRecord(text: string, { maker, date }: Work): boolean {
  const words = foldedWords(text)
  const attributions = [maker, ...maker.others]
  const names = foldedWords(attributions.map(({ name }) => name ?? maker.unread ?? '').join(' '))
  const namesMaker = words.some(
    (word) =>
      MAKER_NOUNS.includes(word) || (names.includes(word) && (word.length > 3 || word === fold(surnameOf(maker)))),
  )
  if (!isSureMaker(maker) && (namesMaker || listMakersClaimed(text).length)) return true

  const isDateSure = !isDated(date) || (date.unread === null && !date.qualifier && !date.doubt)
  const isNear = (year: number) =>
    year >= (date.earliest ?? -Infinity) - CIRCA_YEARS && year <= (date.latest ?? Infinity) + CIRCA_YEARS
  return !isDateSure && Array.from(text.matchAll(/\d{3,4}/g), Number).some(isNear)
}

const APPROXIMATE_NUMBER = /\b(?:ca?\.|circa|about|around|approximately|roughly|nearly|some|before|after|by) ?(\d+)/gi
const approximateNumbers = (text: string) => Array.from(text.matchAll(APPROXIMATE_NUMBER), ([, number]) => number)

/** Without these, a belief, a legend or what someone says is told as a fact. */
const BELIEF = new RegExp(
  String.raw`\b${oneOf(String.raw`belie(?:f|ves?), worship(?:s|ped)?, legend, tradition, credited, described as, would,
    (?:says?|said|writes?|wrote|state[sd]?|claim\w*|argue[sd]?|mention\w*|report\w*|add(?:s|ed)?) that`)}\b`,
  'i',
)

/** Whether the notes have a hedge that the sentence lacks, or that it has moved off what they only suppose. */
export function losesDoubt(sentence: string, used: Sentence[]): boolean {
  const notes = used.map(({ text }) => text)
  const isHedged = (text: string) => hasHedge(text) || BELIEF.test(text)
  if (notes.some(isHedged) && !isHedged(sentence)) return true
  const plainly = stemsOf(notes.map((note) => withoutHedged(note).text).join(' '))
  const supposed = stemsOf(notes.join(' ')).difference(plainly)
  if (!stemsOf(withoutHedged(sentence).text).isDisjointFrom(supposed)) return true
  const approximate = approximateNumbers(notes.join(' '))
  const stillApproximate = approximateNumbers(sentence)
  return (sentence.match(/\d+/g) ?? []).some(
    (number) => approximate.includes(number) && !stillApproximate.includes(number),
  )
}
