// Reduces a title, in any of the handbook's languages, to the terms by which it is compared with the handbook's names.
import { fold } from '#shared/text.ts'

export interface Term {
  /** In a standard form: "Sts" is `saint`, "Madonna" is `virgin`, and "Angels" is `angel`. */
  key: string
  /** As the title has it, but folded. Empty for the `saint` that "Sts Peter and Paul" implies before Paul. */
  word: string
  /** The stop words and marks between the previous term and this one. */
  before: string[]
  /** Counts up at each "and", "with" and mark of punctuation. */
  clause: number
  isPossessive?: true
}

const wordSet = (list: string) => new Set(list.split(/\s+/))

export const SAINT = 'saint'
const SAINT_WORDS =
  wordSet(`saint saints sainte saintes st sts ste ss san sant santa santo santi santos santas sankt sint hl hll
  heilige heiligen heiliger sao`)
export const WITH_WORDS = wordSet('with avec mit con col colla com met')
const AND_WORDS = wordSet('and et und e ed y & , ; : ( ) /')
const STOP_WORDS = wordSet(`a an the of in on at to by for from into near as his her their s - ' ’ .
  le la les l un une de du des d au aux en sur dans par chez pres
  der die das dem den ein eine einem einer im am auf an von vom zu zum zur nach bei aus
  il lo i gli di del dello della dell dei degli delle al alla all agli ai nel nella nell sul sulla da dal dalla
  el los las dos pela pelo het een van op aan bij naar uit te`)
const SYNONYMS: Partial<Record<string, string>> = { madonna: 'virgin', jesus: 'christ', judgment: 'judgement' }

/** Short words keep their "s", or Mars would be the Spanish sea. */
const toSingular = (word: string) =>
  word.length > 4 && word.endsWith('s') && !word.endsWith('ss') ? word.slice(0, -1) : word

const toKey = (word: string) => (SAINT_WORDS.has(word) ? SAINT : (SYNONYMS[word] ?? toSingular(word)))

export function toTerms(title: string): Term[] {
  const terms: Term[] = []
  let before: string[] = []
  let clause = 0
  for (const word of fold(title).match(/[\p{L}\p{N}]+|[-&,;:()/'’]/gu) ?? []) {
    const endsClause = WITH_WORDS.has(word) || AND_WORDS.has(word)
    if (endsClause) clause++
    const last = terms.at(-1)
    if (last && word === 's' && before.length === 1) last.isPossessive = true
    if (endsClause || STOP_WORDS.has(word)) {
      before.push(word)
      continue
    }
    const key = toKey(word)
    const continuesList = before.length > 0 && before.every((mark) => AND_WORDS.has(mark) && !'():;'.includes(mark))
    if (key !== SAINT && continuesList && terms.some((term) => term.key === SAINT)) {
      terms.push({ key: SAINT, word: '', before, clause })
      before = []
    }
    terms.push({ key, word, before, clause })
    before = []
  }
  return terms
}
