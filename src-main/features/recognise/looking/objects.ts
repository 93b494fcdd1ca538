// What DETR's detections say for or against a claim.
import type { Detected } from './looker.ts'

const SURE = 0.9

/** The labels that are not out of time in an old painting, each with the words for it. The first is ours. */
const WORDS: Record<string, string> = {
  dog: 'dog|puppy|hound',
  cat: 'cat',
  horse: 'horse',
  cow: 'cow|bull|ox|cattle',
  sheep: 'sheep|lamb',
  bird: 'bird|dove|parrot|swan|duck',
  boat: 'boat|ship|sailboat',
  book: 'book',
  vase: 'vase|jug|pitcher',
  bottle: 'bottle',
  bowl: 'bowl',
  cup: 'cup',
  chair: 'chair|armchair',
  'dining table': 'table',
  bed: 'bed',
  umbrella: 'umbrella|parasol',
}
const NUMBERS = ['one', 'two', 'three', 'four', 'five', 'six']

const sure = (objects: Detected[], wanted: string) =>
  objects.filter(({ label, confidence }) => label === wanted && confidence >= SURE)
const mentions = (text: string, label: string) => new RegExp(`\\b(?:${WORDS[label]})s?\\b`).test(text)

export const peopleIn = (objects: Detected[]) => sure(objects, 'person')

/** Null where DETR has nothing to say. It misses much, so only a wrong count of people is held against a claim. */
export function verdictOn(claim: string, objects: Detected[]): boolean | null {
  const counted = new RegExp(
    `\\b(${NUMBERS.slice(1).join('|')}) (?:\\w+ )?(?:people|persons|men|women|figures|children|girls|boys)\\b`,
  ).exec(claim)
  if (counted) return peopleIn(objects).length === NUMBERS.indexOf(counted[1]!) + 1 ? null : false
  const named = Object.keys(WORDS).filter((label) => mentions(claim, label))
  return named.length && named.every((label) => sure(objects, label).length) ? true : null
}

/** The animals and boats that DETR is sure of and `said` leaves out. One alone has a `centre`. */
export function unmentioned(objects: Detected[], said: string) {
  return ['horse', 'dog', 'cow', 'sheep', 'cat', 'boat'].flatMap((label) => {
    const found = mentions(said, label) ? [] : sure(objects, label)
    if (!found.length) return []
    const phrase = found.length === 1 ? `a ${label}` : label === 'sheep' ? label : `${label}s`
    return { phrase, found: found[0]!, centre: found.length === 1 ? found[0]!.centre : undefined }
  })
}
