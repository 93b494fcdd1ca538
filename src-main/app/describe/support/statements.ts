// Everything that a work's sources say, sentence by sentence, and the few sentences that bear on a claim.
import { stemmer } from 'stemmer'
import type { Sentence, SentenceSource } from '#shared/description.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { splitSentences } from '#shared/sentences.ts'
import { foldedWords } from '#shared/text.ts'
import { ENGLISH } from '#data/documents/language.ts'
import { withoutReferences } from '#methods/language/other-works.ts'
import { extractQuotations } from '#methods/language/quotations.ts'
import { mentionsDispute } from '#methods/language/disputes.ts'
import { hasHedge } from '#methods/language/hedges.ts'
import { sentencesOfPassage } from '../facts/document-sentences.ts'
import { type DraftEvidence, type RatedFact, toSentence } from '../facts/fact.ts'

export interface Statement extends Sentence {
  /** The paragraph that it is in, or as much of it as is known. */
  paragraph: string
  /** The statement before it in that paragraph. */
  previous: Statement | undefined
  stems: Set<string>
}

export const SMALL_WORDS = new Set(
  `a an the of in on at to by for from with as and or but is are was were be been being has have had it its this that these those
  he she his her him they their them who which s not no`.split(/\s+/),
)

export const stemsOf = (text: string) =>
  new Set(foldedWords(text).flatMap((word) => (SMALL_WORDS.has(word) ? [] : stemmer(word))))

function toStatements(sentences: Sentence[], paragraph?: string): Statement[] {
  let previous: Statement | undefined
  return sentences.map(({ text: original, source }) => {
    const text = withoutReferences(original)
    const isSameParagraph = paragraph !== undefined || source.passage.includes(previous?.text ?? '\n')
    previous = {
      text,
      source,
      paragraph: paragraph ?? source.passage,
      previous: isSameParagraph ? previous : undefined,
      stems: stemsOf(text),
    }
    return previous
  })
}

/** Documents that may not be quoted count too. What a person has rejected does not, nor what flatly conflicts with the record. */
export function listStatements({ passages, articles, museumTexts }: DraftEvidence, facts: RatedFact[]): Statement[] {
  const isOverruled = ({ text, standing, decidedBy, isConflict, was }: RatedFact) =>
    was !== undefined ||
    (standing === 'rejected' && (decidedBy ?? (isConflict && !hasHedge(text) && !mentionsDispute(text))))
  const overruled = new Set(facts.filter(isOverruled).map(({ id }) => id))
  const quoted = [...museumTexts, ...articles.filter(({ relation, judged }) => judged || relation !== 'theme')].flatMap(
    (source) =>
      toStatements(extractQuotations(source).map(({ original, source: cited }) => ({ text: original, source: cited }))),
  )
  const inDocuments = passages
    .filter(({ language }) => language === ENGLISH)
    .flatMap((passage) => toStatements(sentencesOfPassage(passage), passage.text))
  const isWorded = ({ kind, title }: SentenceSource) =>
    ['handbook', 'picture', 'person'].includes(kind) || title === null
  const worded = facts
    .filter(({ standing }) => standing === 'stated')
    .map((fact) => ({ ...toSentence(fact), ...(fact.claim && { text: `The picture shows ${fact.claim.statement}.` }) }))
    .filter(({ source }) => isWorded(source))
    .flatMap(({ text, source }) =>
      toStatements(
        splitSentences(text).map((part) => ({ text: part, source })),
        text,
      ),
    )
  return [...[...inDocuments, ...quoted].filter(({ source }) => !overruled.has(source.fact ?? '')), ...worded]
}

const MAX_STATEMENTS = 3
/** A further statement is taken if it has this much of the claim that the others lack. */
const MIN_ADDED_SHARE = 0.12

/** Returns a search for the statements that have most of a claim's rarer words between them, the fullest first. */
export function createStatementSearch(statements: Statement[], given: Set<string>) {
  const counts = new Map<string, number>()
  for (const { stems } of statements) for (const stem of stems) counts.set(stem, (counts.get(stem) ?? 0) + 1)
  // The work's own title and maker are in many claims, and say little of where one is from.
  const weigh = (stems: string[]) =>
    sum(
      stems.map(
        (stem) => (given.has(stem) ? 0.3 : 1) * Math.log(1 + (statements.length + 1) / (counts.get(stem) ?? 1)),
      ),
    )

  return (claim: string, excluded: Statement[] = []) => {
    const stems = [...stemsOf(claim)]
    const whole = weigh(stems) || 1
    const found: Statement[] = []
    let missing = stems
    while (found.length < MAX_STATEMENTS) {
      const isNear = (statement: Statement) =>
        found.some((other) => other.previous === statement || statement.previous === other)
      const gains = statements.flatMap((statement) => {
        const gain = excluded.includes(statement) ? 0 : weigh(missing.filter((stem) => statement.stems.has(stem)))
        return gain ? { statement, gain: (gain * (isNear(statement) ? 2 : 1)) / (1 + statement.stems.size / 200) } : []
      })
      const [best] = gains.sort((a, b) => b.gain - a.gain)
      if (!best || (found.length && best.gain < MIN_ADDED_SHARE * whole)) break
      found.push(best.statement)
      missing = missing.filter((stem) => !best.statement.stems.has(stem))
    }
    const [first] = found
    const shared = stems.filter((stem) => first?.stems.has(stem))
    return { found, overlap: weigh(shared) / whole, sharedWords: shared.length }
  }
}
