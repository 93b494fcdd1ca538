// The words by which a writer stops short of stating something.
import { oneOf } from '#shared/patterns.ts'

const HEDGE = new RegExp(
  String.raw`\b${oneOf(String.raw`probabl[ye], possibl[ye], perhaps, presum\w+, likely, might, apparently, appears?(?! in), seem\w*, supposed(?:ly| to| that),
    (?:is|are|was|were) said, (?:said|thought) to, believed, reputed\w*, reportedly, purported\w*, alleged\w*, conjectur\w+, suggest\w*,
    tradition(?:ally)?(?! of), according to, plausibl[ye], potentially, almost certainly, could (?:have|be),
    (?<!(?:formerly|once|previously) )(?:attribut|ascrib)e[ds]?, (?<!(?:\d|in) )may(?! (?:\d|(?:\w+ )?be (?:seen|noted|noticed|observed|found|compared)))`)}\b`,
  'gi',
)

export const listHedges = (text: string): string[] => text.match(HEDGE) ?? []
export const hasHedge = (text: string) => text.search(HEDGE) >= 0

/** A hedge is over the rest of its clause, which is at least this many words: "probably, therefore, he left…". */
const MIN_SCOPE_WORDS = 4
const REST_OF_CLAUSE = new RegExp(String.raw`^\S*(?: [^\s.]+){0,${MIN_SCOPE_WORDS - 1}}[^,;:.—]*`)

/** A sentence without what it only supposes, and the hedges that were taken out. */
export function withoutHedged(sentence: string): { text: string; hedges: string[] } {
  const [found] = sentence.matchAll(HEDGE)
  if (!found) return { text: sentence, hedges: [] }
  const rest = withoutHedged(sentence.slice(found.index + found[0].length).replace(REST_OF_CLAUSE, ''))
  return { text: `${sentence.slice(0, found.index)}…${rest.text}`, hedges: [found[0].toLowerCase(), ...rest.hedges] }
}
