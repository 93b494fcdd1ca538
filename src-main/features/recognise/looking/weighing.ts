// Which of SmolVLM's claims are borne out. All figures are SigLIP's logits.
import type { Detected } from '#shared/api/explain.ts'
import { words } from '#shared/text.ts'
import { actionOf, nounOf, phraseOf } from './claims.ts'
import { type Detail, withDetail } from './details.ts'
import type { Fits } from './looker.ts'
import { verdictOn } from './objects.ts'

export interface Witnesses {
  fits: Fits
  objects: Detected[]
  /** Of every answer. */
  claims: string[][]
}

interface Subject {
  phrase: string
  fit: number
}

/** How well a subject must fit. */
const FITS = 4
/** What a further claim must add to the fit. Even a true one often costs a little, for making the phrase longer. */
const ADDS = { detected: -2, agreed: -0.5, alone: 0.5, undetected: 2 }
/** Of two answers that are borne out, the fuller wins unless it fits worse by this much for each word. */
const WORD_WORTH = 0.3

const ONLY_PLACES =
  /^,? (?:in the (?:background|foreground|distance|middle|centre)|(?:on|in|above|behind) (?:it|her|him))$/
const IS_VAGUE = /^(?:an? |the )?(?:\w+ )?(?:scene|view|composition|depiction|representation|scenery|background|area)$/

function mustAdd(claim: string, { objects, claims }: Witnesses): number {
  if (ONLY_PLACES.test(claim)) return -Infinity
  const [verdict, action] = [verdictOn(claim, objects), actionOf(claim)]
  const agrees = (other: string) => nounOf(other) === nounOf(claim) && (!action || actionOf(other) === action)
  const isAgreed = claims.filter((answer) => answer.some(agrees)).length > 1
  // SigLIP and DETR see things, and hardly what is done with them.
  if (action && !isAgreed) return Infinity
  if (verdict === false) return ADDS.undetected
  // What a hand holds is what SmolVLM invents most, and the same in each answer.
  if (action === 'holding') return ADDS.alone
  return verdict ? ADDS.detected : isAgreed ? ADDS.agreed : ADDS.alone
}

const prefixesOf = (claims: string[]) => claims.map((_, at) => phraseOf(claims.slice(0, at + 1)))

/** Words that SmolVLM takes for each other. */
const RIVALS = `sitting standing, man woman, men women, boy girl, castle church, street courtyard, forest village,
  river sea, horse cow, horses cows, book fan, tie medal, shirt jacket, table ledge`
  .split(/,\s+/)
  .map((pair) => pair.split(' '))
/** By how much a rival must fit better to unseat a word. */
const UNSEATS = 0.5

/** The phrase with a word of its last claim changed for its rival. */
function rivalsOf(phrase: string, claim: string): string[] {
  return RIVALS.flatMap((pair) => [pair, pair.toReversed()])
    .filter(([word]) => words(claim).includes(word!))
    .map(([word, rival]) => phrase.replace(new RegExp(`\\b${word}\\b(?!.*\\b${word}\\b)`), rival!))
}

/** Of each answer, the beginning in which every claim is borne out; and of those, the best. */
export async function bestSubject(answers: string[][], witnesses: Witnesses): Promise<Subject | undefined> {
  const steps = answers.map((claims) =>
    prefixesOf(claims).map((phrase, at) => ({ phrase, claim: claims[at]!, rivals: rivalsOf(phrase, claims[at]!) })),
  )
  const fits = await witnesses.fits([...new Set(steps.flat().flatMap(({ phrase, rivals }) => [phrase, ...rivals]))])
  const subjects = steps.flatMap((claims) => {
    const prefixes = claims.map(({ phrase }) => ({ phrase, fit: fits.get(phrase)! }))
    const failed = claims.findIndex(({ claim, rivals }, at) => {
      const { fit } = prefixes[at]!
      const isUnseated = rivals.some((rival) => fits.get(rival)! > fit + UNSEATS)
      return isUnseated || (at > 0 && fit - prefixes[at - 1]!.fit < mustAdd(claim, witnesses))
    })
    const kept = prefixes[(failed < 0 ? claims.length : failed) - 1]
    return kept && kept.fit >= FITS && !IS_VAGUE.test(kept.phrase) ? kept : []
  })
  const worthOf = ({ phrase, fit }: Subject) => fit + WORD_WORTH * words(phrase).length
  return subjects.sort((a, b) => worthOf(b) - worthOf(a))[0]
}

export async function detailsBorneOut({ phrase, fit }: Subject, details: Detail[], witnesses: Witnesses) {
  const tries = details.map((detail) => {
    const fuller = withDetail(phrase, detail)
    return { detail, fuller, rivals: rivalsOf(fuller, detail.phrase) }
  })
  const fits = await witnesses.fits(tries.flatMap(({ fuller, rivals }) => [fuller, ...rivals]))
  // A detail has no sentence around it to vouch for it, and a model that proposed it cannot.
  function least({ by, phrase, kind }: Detail): number {
    const usual = by === 'SmolVLM' ? mustAdd(phrase, witnesses) : ADDS.alone
    return usual === ADDS.alone && kind !== 'clothing' ? ADDS.undetected : usual
  }
  return tries.flatMap(({ detail, fuller, rivals }) => {
    const own = fits.get(fuller)!
    return own - fit >= least(detail) && rivals.every((rival) => fits.get(rival)! <= own + UNSEATS) ? detail : []
  })
}

const STORIES = ['a religious scene', 'a mythological scene']
const STORY_ADDS = 2.8

/** SmolVLM's word for a story is a name, which is barred. SigLIP may still tell its kind. */
export async function storyOf({ phrase, fit }: Subject, witnesses: Witnesses): Promise<string | undefined> {
  if (!/^(?:\w+ ){1,3}(?:people|figures|wom[ae]n|m[ae]n)\b/.test(phrase)) return undefined
  const fits = await witnesses.fits(STORIES.map((story) => `${story} with ${phrase}`))
  const gains = Array.from(fits.values(), (fuller) => fuller - fit)
  return Math.max(...gains) >= STORY_ADDS ? STORIES[gains.indexOf(Math.max(...gains))] : undefined
}
