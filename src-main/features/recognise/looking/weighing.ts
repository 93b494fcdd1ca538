// Which of SmolVLM's claims are borne out. All figures are SigLIP's logits.
import { words } from '#shared/text.ts'
import { nounOf, phraseOf } from './claims.ts'
import { type Detail, withDetail } from './details.ts'
import type { Detected } from './looker.ts'
import { verdictOn } from './objects.ts'

export interface Witnesses {
  objects: Detected[]
  /** Of every answer. */
  claims: string[][]
  fits(phrases: string[]): Promise<Map<string, number>>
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

const ONLY_PLACES = /^,? (?:in the (?:background|foreground|distance|middle|centre)|(?:on|in|above|behind) (?:it|her|him))$/
const IS_VAGUE = /^(?:an? |the )?(?:\w+ )?(?:scene|view|composition|depiction|representation|scenery|background)$/

function mustAdd(claim: string, { objects, claims }: Witnesses): number {
  if (ONLY_PLACES.test(claim)) return -Infinity
  const verdict = verdictOn(claim, objects)
  if (verdict !== null) return verdict ? ADDS.detected : ADDS.undetected
  // What a hand holds is what SmolVLM invents most, and the same in each answer.
  const sayers = claims.filter((answer) => answer.some((other) => nounOf(other) === nounOf(claim)))
  return sayers.length > 1 && !/holding/.test(claim) ? ADDS.agreed : ADDS.alone
}

const prefixesOf = (claims: string[]) => claims.map((_, at) => phraseOf(claims.slice(0, at + 1)))

/** Of each answer, the beginning in which every claim is borne out; and of those, the best. */
export async function bestSubject(answers: string[][], witnesses: Witnesses): Promise<Subject | undefined> {
  const fits = await witnesses.fits([...new Set(answers.flatMap(prefixesOf))])
  const subjects = answers.flatMap((claims) => {
    const prefixes = prefixesOf(claims).map((phrase) => ({ phrase, fit: fits.get(phrase)! }))
    const failed = prefixes.findIndex(({ fit }, at) => at && fit - prefixes[at - 1]!.fit < mustAdd(claims[at]!, witnesses))
    const kept = prefixes[(failed < 0 ? claims.length : failed) - 1]
    return kept && kept.fit >= FITS && !IS_VAGUE.test(kept.phrase) ? kept : []
  })
  const worthOf = ({ phrase, fit }: Subject) => fit + WORD_WORTH * words(phrase).length
  return subjects.sort((a, b) => worthOf(b) - worthOf(a))[0]
}

export async function detailsBorneOut({ phrase, fit }: Subject, details: Detail[], witnesses: Witnesses) {
  const fits = await witnesses.fits(details.map((detail) => withDetail(phrase, detail)))
  // DETR takes a rock for a cow, so what it alone proposes must not cost anything.
  const least = (detail: Detail) => (detail.by === 'DETR' ? ADDS.alone : mustAdd(detail.phrase, witnesses))
  return details.filter((detail) => fits.get(withDetail(phrase, detail))! - fit >= least(detail))
}
