// Finds the works that some words may name: by accession number, and by the rarest words of their titles.
import { sum } from '#shared/metrics/statistics.ts'
import { fold, foldedWords } from '#shared/text.ts'
import { hasRealTitle } from '#shared/work.ts'
import { toTerms } from '#methods/subjects/title-terms.ts'

export interface WorkIdentity {
  id: string
  title: string
  /** The name that the maker is listed under. */
  maker: string
  /** Its identifier, and any other accession numbers. */
  numbers: string[]
}

export interface IndexedWork extends WorkIdentity {
  /** The keys of the whole title, then of each shorter form by which it may be cited. */
  titles: string[][]
  /** The words of the maker's name, with the surname last. */
  nameWords: string[]
  /** The last figures of its numbers, as a catalogue may number its entry: `1172` for NG1172. */
  serials: string[]
}

/** Words that differ only after this many letters are one: "Bellini's" and "Bellini", "colour" and "coloured". */
const KEY_LENGTH = 7

/** A text's words without the small ones, each in a standard form. */
export const keysOf = (text: string) => toTerms(text).flatMap(({ key, word }) => (word ? key.slice(0, KEY_LENGTH) : []))

const NOT_NAMES = new Set(
  `unknown maker anonymous artist painter master maestro meister school scuola workshop studio circle follower attributed ascribed
  after style manner calligraphy painting century early late sir elder younger van von der den detto called`.split(
    /\s+/,
  ),
)

export const nameWordsOf = (name: string) =>
  foldedWords(name).filter((word) => /^[a-z]{3,}$/.test(word) && !NOT_NAMES.has(word) && keysOf(word).length)

/** Its groups of letters and of digits, so that `NG 1172` is `NG1172`, and `2018-208` is `2018.208`. */
const groupsOf = (number: string) => fold(number).match(/\p{L}+|\d+/gu) ?? []
const numberKey = (groups: string[]) => groups.join('.')

/** A bare number, or a span of years, may be anything. */
function isDistinctive(groups: string[]): boolean {
  const [first = '', second = ''] = groups
  const isYears = groups.length === 2 && /^1\d{3}$/.test(first) && second.length === 4 && Number(second) > Number(first)
  return groups.length > 1 && groups.some((group) => /\d/.test(group)) && groups.join('').length > 2 && !isYears
}

export function titleForms(title: string): string[][] {
  const outsideBrackets = title.replace(/\(.*?\)|\[.*?\]/g, ' ')
  const inBrackets = /\((.*?)\)/.exec(title)?.[1] ?? ''
  const [opening = ''] = outsideBrackets.split(/[,:;]/)
  const shorter = [inBrackets, opening].map(keysOf).filter(({ length }) => length > 1)
  return [keysOf(title), keysOf(outsideBrackets), ...shorter].filter(({ length }) => length)
}

const MAX_NUMBER_TOKENS = 3

export class WorkIndex {
  readonly #byNumber = new Map<string, IndexedWork[]>()
  readonly #byShortNumber = new Map<string, IndexedWork[]>()
  readonly #bySerial = new Map<string, IndexedWork[]>()
  readonly #byRareKey = new Map<string, IndexedWork[]>()
  readonly #byNameWord = new Map<string, IndexedWork[]>()
  readonly #titleCounts = new Map<string, number>()
  readonly #size: number

  constructor(identities: WorkIdentity[]) {
    function add(map: Map<string, IndexedWork[]>, keys: string[], work: IndexedWork): void {
      for (const key of new Set(keys)) if (!map.get(key)?.push(work)) map.set(key, [work])
    }
    const works = identities.map((identity): IndexedWork => {
      return {
        ...identity,
        titles: hasRealTitle(identity) ? titleForms(identity.title) : [],
        nameWords: nameWordsOf(identity.maker),
        serials: identity.numbers.flatMap((number) => /^\D*0*(\d+[a-z]?)$/i.exec(number)?.[1]?.toLowerCase() ?? []),
      }
    })
    this.#size = works.length
    for (const key of works.flatMap(({ titles }) => [...new Set(titles[0])]))
      this.#titleCounts.set(key, (this.#titleCounts.get(key) ?? 0) + 1)
    for (const work of works) {
      add(this.#byNumber, work.numbers.map(groupsOf).filter(isDistinctive).map(numberKey), work)
      add(
        this.#byShortNumber,
        work.numbers
          .map(groupsOf)
          .filter((groups) => !isDistinctive(groups))
          .map(numberKey),
        work,
      )
      add(this.#bySerial, work.serials, work)
      add(
        this.#byRareKey,
        work.titles.flatMap((keys) => this.rarest(keys)),
        work,
      )
    }
    for (const [, [work]] of Map.groupBy(works, ({ maker }) => maker))
      if (work) add(this.#byNameWord, work.nameWords, work)
  }

  /** A rare word says more. */
  weigh = (keys: string[]) =>
    sum(keys.map((key) => 1 + Math.log((1 + this.#size) / (1 + (this.#titleCounts.get(key) ?? 0)))))

  rarest = (keys: string[]) => keys.toSorted((a, b) => this.weigh([b]) - this.weigh([a])).slice(0, 2)

  /** The works whose accession numbers are in a text. Of `2018.181` and `2018.181.3` the longer counts. */
  findByNumber(text: string): IndexedWork[] {
    const tokens = text.split(/[\s_,;:()]+/).map(groupsOf)
    const found: IndexedWork[] = []
    for (let start = 0; start < tokens.length; start++)
      for (let count = MAX_NUMBER_TOKENS; count > 0; count--) {
        const works = this.#byNumber.get(numberKey(tokens.slice(start, start + count).flat()))
        if (!works) continue
        found.push(...works)
        start += count - 1
        break
      }
    return [...new Set(found)]
  }

  /** A number such as `A1` or `207` names a work only where nothing else is likely, as in a file's name. */
  findByShortNumber = (word: string) => (/\d/.test(word) && this.#byShortNumber.get(numberKey(groupsOf(word)))) || []

  findBySerial = (serial: string) => this.#bySerial.get(serial) ?? []

  findByTitleKeys = (keys: string[]) => [
    ...new Set([...new Set(keys)].flatMap((key) => this.#byRareKey.get(key) ?? [])),
  ]

  /** One work of each maker who has any of these words in their name. */
  findMakers = (words: string[]) => [...new Set(words.flatMap((word) => this.#byNameWord.get(word) ?? []))]
}
