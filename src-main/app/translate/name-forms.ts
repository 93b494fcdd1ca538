// What another language calls an English name, learnt from the handbook's sentences and their translations.
import { diffChars } from 'diff'
import { sum } from '#shared/metrics/statistics.ts'
import { fold, foldedWords } from '#shared/text.ts'
import { loadHandbookTranslation } from '#data/handbook/translations.ts'

/** From 0 to 1: the share of two words' letters that they have in common, in order. */
export function spellingSimilarity(a: string, b: string): number {
  const shared = sum(diffChars(fold(a), fold(b)).map(({ added, removed, count }) => (added || removed ? 0 : count)))
  return (2 * shared) / (a.length + b.length)
}

/** A form must score this much, by its co-occurrence and its spelling together. */
const MIN_SCORE = 0.9
const MAX_FORMS = 2

export type NameForms = (name: string) => string[]

function learnNameForms(pairs: [english: string, translated: string][]): NameForms {
  const sentences = pairs.map(([english, translated]) => ({
    english: new Set(foldedWords(english)),
    translated: [...new Set(foldedWords(translated))],
  }))
  const countWords = (among: typeof sentences) =>
    Map.groupBy(
      among.flatMap(({ translated }) => translated),
      (word) => word,
    )
  const everywhere = countWords(sentences)
  return (name) => {
    const withName = sentences.filter(({ english }) => english.has(fold(name)))
    const scored = Array.from(countWords(withName), ([word, { length: together }]) => {
      // Dice's coefficient.
      const cooccurrence = (2 * together) / (withName.length + (everywhere.get(word)?.length ?? 0))
      return { word, score: cooccurrence + spellingSimilarity(name, word) }
    })
    const best = scored.filter(({ score }) => score >= MIN_SCORE).sort((a, b) => b.score - a.score)
    return best.slice(0, MAX_FORMS).map(({ word }) => word)
  }
}

const learnt = new Map<string, Promise<NameForms>>()

/** It knows none in a language that the handbook is not translated into. */
export function openNameForms(language: string): Promise<NameForms> {
  const forms = learnt.get(language) ?? loadHandbookTranslation(language).then(learnNameForms)
  learnt.set(language, forms)
  return forms
}
