// A work's keywords: drafted from its subject and the stated facts, or typed. Each has its Iconclass notation, if one is known.
import { titleOfThingFact } from '#shared/api/things.ts'
import type { Sentence, SentenceSource } from '#shared/description.ts'
import { normaliseSpace, toMatchKey } from '#shared/text.ts'
import thingNotations from '#models/keywords.json' with { type: 'json' }
import { HANDBOOK, type HandbookEntry, notationsOf } from '#data/handbook/handbook.ts'
import { stillNames } from '#methods/things/noun-phrase.ts'
import type { DraftEvidence, RatedFact } from './facts/fact.ts'
import { findRecordEntries } from './facts/from-handbook.ts'
import { inHouseSpelling } from './lang/en/spelling.ts'
import { personSentence } from './provenance.ts'

const THINGS = new Map(Object.entries(thingNotations))
const MAX_THINGS = 8
/** Other claims only say more of these. */
const KEYWORD_CLAIM_KINDS = ['genre', 'thing', 'person', 'clothing']

const toKeyword = (text: string, notation: string | null | undefined, source: SentenceSource): Sentence => ({
  text,
  source,
  keyword: { notation: notation ?? null },
})

const entrySource = ({ name, sentences }: HandbookEntry): SentenceSource => ({
  kind: 'handbook',
  title: name,
  passage: sentences.join(' '),
})

function fromSubject({ subject: { subject, entries } }: DraftEvidence): Sentence[] {
  if (!subject) return []
  const [main] = entries
  const source = main ? entrySource(main) : { kind: 'record' as const, title: null, passage: subject.reason }
  return [
    toKeyword(subject.name, subject.notation, source),
    ...entries.map((entry) => toKeyword(entry.name, notationsOf(entry)[0], entrySource(entry))),
    ...subject.figures.map(({ name, notation }) => toKeyword(name, notation, source)),
  ]
}

/** A claim that a person has corrected no longer names its noun. */
function fromPicture(facts: RatedFact[], { style }: DraftEvidence): Sentence[] {
  return facts.flatMap(({ claim, standing, source, was }) => {
    if (!claim || standing !== 'stated' || was || !KEYWORD_CLAIM_KINDS.includes(claim.kind)) return []
    const term = claim.kind === 'genre' ? claim.phrase.replace(/^an? /, '') : claim.noun
    return THINGS.has(term) ? toKeyword(inHouseSpelling(term, style), THINGS.get(term), source) : []
  })
}

function fromThings(facts: RatedFact[]): Sentence[] {
  return facts.flatMap(({ id, claim, standing, source, text, corrected }) => {
    const title = titleOfThingFact(id)
    if (!claim || !title || standing !== 'stated' || !stillNames(text, title)) return []
    const term = claim.phrase.replace(/^an? /, '')
    const keyword = toKeyword(term, findNotation(term), corrected?.source ?? source)
    // With `sources`, it is known to be worded from the correction, and is not expected to repeat it.
    return corrected ? { ...keyword, sources: [corrected.source] } : keyword
  })
}

function withoutRepeats(keywords: Sentence[]): Sentence[] {
  const keys = keywords.map(({ text }) => toMatchKey(text) || text)
  return keywords.filter((_, index) => keys.indexOf(keys[index] ?? '') === index)
}

export function draftKeywords(facts: RatedFact[], evidence: DraftEvidence): Sentence[] {
  const { genres } = findRecordEntries(evidence.work)
  return withoutRepeats([
    ...fromSubject(evidence),
    ...genres.map((entry) => toKeyword(entry.name, notationsOf(entry)[0], entrySource(entry))),
    ...fromThings(facts),
    ...withoutRepeats(fromPicture(facts, evidence)).slice(0, MAX_THINGS),
  ])
}

/** The notation of a thing, or of the one handbook entry that has this name in any language. */
function findNotation(term: string): string | undefined {
  const key = toMatchKey(term)
  const named = HANDBOOK.filter(({ name, names }) =>
    [name, ...Object.values(names).map((list) => list.split('; ')[0] ?? '')].some((own) => toMatchKey(own) === key),
  )
  const [only] = named.length === 1 ? named : []
  return THINGS.get(inHouseSpelling(key, { spelling: 'american' })) ?? (only && notationsOf(only)[0])
}

/** `heron [25F37(HERON)]`: a person may give the notation. */
const TERM_AND_NOTATION = /^(.+?) ?\[(\d[^\]]*)\]$/

/**
 * Reads typed keywords. They are separated by semicolons or lines, or by commas where there are neither. One that is among
 * the `known` keeps its source and its notation.
 */
export function attributeKeywords(text: string, by: string, known: Sentence[]): Sentence[] {
  const findKnown = (term: string) => known.find((keyword) => keyword.text === term)
  const hasSeparator = /[;؛；\n]/.test(text) || findKnown(normaliseSpace(text))
  const pieces = text.split(hasSeparator ? /[;؛；\n]/ : /[,،，]/).map(normaliseSpace)
  const keywords = pieces.filter(Boolean).map((piece) => {
    const [, term = piece, notation] = TERM_AND_NOTATION.exec(piece) ?? []
    return findKnown(piece) ?? toKeyword(term, notation ?? findNotation(term), personSentence(term, by).source)
  })
  return withoutRepeats(keywords)
}
