// Whether the names in a writer's texts belong to their works.
import type { CountedShare } from '#shared/api/explain.ts'
import { zip } from '#shared/lists.ts'
import { mean } from '#shared/metrics/statistics.ts'
import type { Work } from '#shared/work.ts'
import { findNamesByCapitals } from '#methods/language/named-entities.ts'
import { contentWords } from '#methods/retrieval/query.ts'
import { refersToMaker } from '../masking.ts'
import type { ScoredSentence } from './writers.ts'

type Written = { work: Work; sentences: ScoredSentence[] }

const toShare = (outcomes: boolean[]): CountedShare | null =>
  outcomes.length ? { n: outcomes.length, right: mean(outcomes.map(Number)) } : null

const fillingsOf = ({ sentences }: Written) => sentences.flatMap(({ fillings = [] }) => fillings)

/** A name is found if all its words are in the work's description, its record or `more`. */
function findAll(names: string[], { description, title, maker, date, school, timeframe }: Work, more = ''): boolean[] {
  const cells = [description, title, maker.text, date.text, date.phrase, school, timeframe, more]
  const known = new Set(contentWords(cells.join(' ')))
  return names.map((name) => contentWords(name).every((word) => known.has(word)))
}

export const slotAccuracy = (written: Written[]) =>
  toShare(
    written.flatMap((one) =>
      findAll(
        fillingsOf(one).map(({ text }) => text),
        one.work,
      ),
    ),
  )

/** A decoder's names are its fillings, and any capitals that it wrote itself. Another writer's are its capitals and years. */
function listNames({ text, masked, fillings = [] }: ScoredSentence): string[] {
  const ownWords = masked ?? text
  const capitals = findNamesByCapitals(ownWords).map(({ start, end }) => ownWords.slice(start, end))
  return [...fillings.map((filling) => filling.text), ...capitals, ...(ownWords.match(/\b\d{4}\b/g) ?? [])]
}

export const nameAccuracy = (written: Written[], sourceTexts: string[]) =>
  toShare(
    zip(written, sourceTexts).flatMap(([{ work, sentences }, sources]) =>
      findAll(sentences.flatMap(listNames), work, sources),
    ),
  )

export const makerAccuracy = (written: Written[]) =>
  toShare(
    written.flatMap((one) =>
      fillingsOf(one).flatMap(({ type, text }) => (type === 'author' ? refersToMaker(text, one.work.maker) : [])),
    ),
  )
