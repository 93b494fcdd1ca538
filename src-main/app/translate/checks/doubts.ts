// Checks that a translation is as unsure as its original.
import { languageName } from '#shared/languages.ts'
import { oneOf } from '#shared/patterns.ts'
import { fold, formatList } from '#shared/text.ts'
import { listHedges } from '#methods/language/hedges.ts'
import type { RuleFinding } from '#app/describe/checks/check-input.ts'
import type { DoubtKind } from '../lang/language-wording.ts'
import { wordingOf } from '../lang/wording.ts'
import type { PairInput } from './pairs.ts'

/** A saint's attributes are no attribution. */
const ATTRIBUTION = /\b(?:ascrib\w+|ascription|attribut(?:ed|ing|ion)|attributes?(?= (?:it|this|them|the)\b))\b/gi
const APPROXIMATION = /\b(?:ca?\.|circa|about|around|approximately|roughly|nearly|some) ?\d+/gi
const HAND =
  /\b(?:(?:workshop|studio|circle|follower|school|imitator) of (?=\p{Lu})|and (?:his |her )?workshop|copy (?:after|of))/giu
const BELIEF = /\b(?:legend|(?:is|are|was|were) thought)\b(?! to)/gi

function listDoubts(english: string): Record<DoubtKind, string[]> {
  const find = (pattern: RegExp) => Array.from(english.matchAll(pattern), ([match]) => match.trim())
  const attribution = find(ATTRIBUTION)
  // An angel who "appears" is in no doubt.
  const withoutApparitions = english.replace(/\bappears?\b(?! to \p{Ll}| that)/gu, '')
  const hedges = listHedges(withoutApparitions).filter((hedge) => !/^(?:attribut|ascrib)/i.test(hedge))
  // "According to legend" is one doubt.
  return {
    hedge: hedges.length ? hedges : find(BELIEF),
    attribution,
    approximation: find(APPROXIMATION),
    hand: find(HAND),
  }
}

const quote = (words: string[]) => formatList([...new Set(words)].map((word) => `“${word}”`))

export function checkDoubts({ english, translated, span, language }: PairInput): RuleFinding[] {
  const doubts = listDoubts(english)
  const marks = /\(\?\)|\?\d|\d\?/.test(english) && !/[?؟？]/.test(translated) ? ['?'] : []
  const patterns = wordingOf(language)?.doubts
  const isLost = ([kind, words]: [string, string[]]) => {
    const pattern = patterns && new RegExp(String.raw`\b${oneOf(patterns[kind as DoubtKind])}`, 'g')
    return !pattern || (fold(translated).match(pattern) ?? []).length < words.length
  }
  const lost = [
    ...Object.entries(doubts)
      .filter(isLost)
      .flatMap(([, words]) => words),
    ...marks,
  ]
  if (!lost.length) return []
  if (patterns || marks.length)
    return [{ check: 'doubt', message: `The English says ${quote(lost)}, and this seems to lack that doubt.`, ...span }]
  const message = `The English says ${quote(lost)}. Docent cannot tell in ${languageName(language)} whether that doubt is kept.`
  return [{ check: 'doubt', level: 'note', message, ...span }]
}
