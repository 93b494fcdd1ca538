// Facts from the things that a person has accepted. Each is worded with the picture's other claims.
import { titleOfThingFact } from '#shared/api/things.ts'
import { capitalise } from '#shared/text.ts'
import type { VerifiedClaim } from '#methods/captions/verifier.ts'
import { toNounPhrase } from '#methods/things/noun-phrase.ts'
import { type FactProvider, toFact } from './fact.ts'

function toClaim(title: string): VerifiedClaim {
  const { phrase, noun } = toNounPhrase(title)
  const unproposed = { votes: 0, nounVotes: 0, mainVotes: 0, fluency: 0, isMain: false, isMotif: false }
  const unexpected = { isInTitle: false, isAttribute: false }
  const claim = { kind: 'thing', statement: phrase, phrase, noun, isPlural: false } as const
  return { ...claim, ...unproposed, ...unexpected, probability: 1, isSure: true }
}

export const fromThings: FactProvider = ({ decisions }) =>
  [...decisions.keys()].flatMap((id) => {
    const title = titleOfThingFact(id)
    if (!title) return []
    const claim = toClaim(title)
    const source = { kind: 'picture', title: null, passage: `Named in the picture: ${title}.`, fact: id } as const
    return toFact({ text: capitalise(claim.phrase), source }, 'shown', { claim })
  })
