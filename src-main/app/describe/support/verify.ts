// Tells whether a work's sources bear a sentence out, by an entailment model together with rules.
import type { Support } from '#shared/api/review.ts'
import { plainText } from '#shared/description.ts'
import { makerLine } from '#shared/records/makers/maker.ts'
import { displayTitle, type Work } from '#shared/work.ts'
import type { Infer } from '#methods/language/entailment.ts'
import { hasHedge, withoutHedged } from '#methods/language/hedges.ts'
import { findUnsourcedName, findUnsourcedNumber } from './rules.ts'
import { createStatementSearch, type Statement, stemsOf } from './statements.ts'

/** These were chosen on model-written sentences, by `npm run bench -- support-val`. */
const MIN_ENTAILMENT = 0.8
/** If the model is this sure, a name may come from elsewhere in the sources, as that of a passage's "she" does. */
const SURE_ENTAILMENT = 0.97
const MIN_PLAIN_ENTAILMENT = 0.5
const MIN_CONTRADICTION = 0.8
/** The model also "contradicts" a sentence on another matter, so the passage must have this much of the sentence's words. */
const MIN_CONTRADICTING_OVERLAP = 0.3
const MIN_CONTRADICTING_WORDS = 3

/** The model cannot know that "the picture" in a passage is the one that a sentence names. */
const introduce = (work: Work) => `This is about ${displayTitle(work)}, by ${makerLine(work.maker)}.`

export type Verify = (sentence: string) => Promise<Support>

export function createVerifier(work: Work, statements: Statement[], infer: Infer): Verify {
  const record = [introduce(work), work.date.text, work.technique, work.dimensions, work.school, work.style].join(' ')
  const allSources = `${record} ${plainText(statements)}`
  const search = createStatementSearch(statements, stemsOf(introduce(work)))

  /** In the sources' order. A pronoun in the first needs the sentence before it. */
  function toPremise(found: Statement[], isWide: boolean): Statement[] {
    const wanted = [...found, found[0]?.previous, isWide ? found[0]?.previous?.previous : undefined]
    const follows = ({ previous }: Statement) => isWide && previous !== undefined && found.includes(previous)
    return statements.filter((statement) => wanted.includes(statement) || follows(statement))
  }

  /** The model takes "probably" for "certainly". So a plain sentence must also follow from what the passage plainly says. */
  async function findDroppedHedge(sentence: string, premise: Statement[]): Promise<string | undefined> {
    const plain = premise.map(({ text }) => withoutHedged(text))
    const [hedge] = plain.flatMap(({ hedges }) => hedges)
    if (!hedge || hasHedge(sentence)) return undefined
    const { entailment } = await infer(`${introduce(work)} ${plainText(plain)}`, sentence)
    return entailment < MIN_PLAIN_ENTAILMENT ? hedge : undefined
  }

  async function judge(
    sentence: string,
    { found, overlap, sharedWords }: ReturnType<typeof search>,
    isWide = false,
  ): Promise<Support> {
    const [best] = found
    if (!best) return { verdict: 'not found', reason: 'No source speaks of this.', source: null }
    const premise = toPremise(found, isWide)
    const passage = plainText(premise.filter(({ paragraph }) => paragraph === best.paragraph))
    const source = { ...best.source, passage }
    const { entailment, contradiction } = await infer(`${introduce(work)} ${plainText(premise)}`, sentence)
    if (
      contradiction >= MIN_CONTRADICTION &&
      overlap >= MIN_CONTRADICTING_OVERLAP &&
      sharedWords >= MIN_CONTRADICTING_WORDS
    )
      return { verdict: 'contradicted', reason: 'A source says otherwise.', source }

    const context = [record, ...found.map(({ paragraph }) => paragraph)].join(' ')
    const unsourced =
      findUnsourcedNumber(sentence, context) ??
      findUnsourcedName(sentence, entailment >= SURE_ENTAILMENT ? allSources : context)
    if (unsourced) return { verdict: 'not found', reason: `The nearest passage does not have “${unsourced}”.`, source }
    if (entailment < MIN_ENTAILMENT)
      return { verdict: 'not found', reason: 'The nearest passage does not say this.', source }
    const hedge = await findDroppedHedge(sentence, premise)
    return hedge
      ? { verdict: 'not found', reason: `The source is less sure: it says “${hedge}”.`, source }
      : { verdict: 'supported', reason: '', source }
  }

  return async (sentence) => {
    const nearest = search(sentence)
    const support = await judge(sentence, nearest)
    if (support.verdict === 'supported' || !nearest.found.length) return support
    // A paraphrase may draw on the sentences around, with none of their words.
    const wider = support.verdict === 'not found' ? await judge(sentence, nearest, true) : support
    if (wider.verdict === 'supported') return wider
    // Another passage may say it, where the nearest only has its words.
    const next = search(sentence, nearest.found.slice(0, 1))
    const second = next.overlap >= 0.7 * nearest.overlap ? await judge(sentence, next) : support
    return second.verdict === 'supported' ? second : support
  }
}
