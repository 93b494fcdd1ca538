// Whether some words name a work, or a maker.
import { foldedWords } from '#shared/text.ts'
import { type IndexedWork, keysOf, nameWordsOf, type WorkIndex } from './work-index.ts'

/** A text, in each form that it is compared in. */
export function toWording(text: string) {
  const keys = keysOf(text)
  return { text, keys, keySet: new Set(keys), spacedKeys: ` ${keys.join(' ')} `, words: new Set(foldedWords(text)) }
}
export type Wording = ReturnType<typeof toWording>

/** By the surname, or by half of a longer name. */
export function namesMaker({ words }: Pick<Wording, 'words'>, { nameWords }: Pick<IndexedWork, 'nameWords'>): boolean {
  const named = nameWords.filter((word) => words.has(word))
  return named.length > 1 || words.has(nameWords.at(-1) ?? '')
}

const hasWholeTitle = ({ spacedKeys }: Wording, { titles }: Pick<IndexedWork, 'titles'>) =>
  titles.some((keys) => spacedKeys.includes(` ${keys.join(' ')} `))

/** In prose, a title has capitals that "a portrait of a man" lacks. */
export function citesTitle(wording: Wording, work: Pick<IndexedWork, 'titles'>): boolean {
  if (!hasWholeTitle(wording, work)) return false
  const capitalised = keysOf(wording.text.match(/\p{Lu}\S*/gu)?.join(' ') ?? '')
  return work.titles.some(([first = '']) => capitalised.includes(first))
}

/**
 * `recall` is how much of the title a heading has. `precision` is how much of the heading's clauses with those words
 * the title and the maker account for: "Portrait of a Man with a Glove" is not "Portrait of a Man". `share` is the same for
 * the whole heading, up to its subtitle.
 */
export function compareTitle(heading: Wording, work: IndexedWork, index: WorkIndex) {
  const recalls = work.titles.map(
    (keys) => index.weigh(keys.filter((key) => heading.keySet.has(key))) / index.weigh(keys),
  )
  const recall = Math.max(0, ...recalls)
  if (recall < 0.3) return { recall, precision: 0, share: 0 }
  const titleKeys = new Set(work.titles.flat())
  const makerKeys = keysOf(work.maker)
  const clauses = heading.text.split(/[,;:()—–|]|\. | by | - /).map(keysOf)
  function shareOfTitle(keys: string[]): number {
    const telling = keys.filter((key) => titleKeys.has(key) || !(makerKeys.includes(key) || /\d/.test(key)))
    return index.weigh(telling.filter((key) => titleKeys.has(key))) / index.weigh(telling) || 0
  }
  const withTitle = clauses.filter((clause) => clause.some((key) => titleKeys.has(key)))
  return {
    recall,
    precision: shareOfTitle(withTitle.flat()),
    share: shareOfTitle(keysOf(heading.text.split(/[:(]/)[0] ?? '')),
  }
}

/** The makers whom a heading names and says little else of, as `Ema Saikō (1787–1861)` does. One work stands for each. */
export function findMakersHeaded(text: string, index: WorkIndex): IndexedWork[] {
  const words = nameWordsOf(text)
  return index.findMakers(words).filter(({ nameWords }) => {
    const shared = nameWords.filter((word) => words.includes(word)).length
    return shared >= Math.min(2, nameWords.length) && shared >= 0.6 * words.length && shared >= 0.6 * nameWords.length
  })
}
