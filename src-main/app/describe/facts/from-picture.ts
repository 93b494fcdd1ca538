// Facts from the picture: the verified claims of a look, what its attributes mean, and its colours.
import type { SentenceSource } from '#shared/description.ts'
import { capitalise, formatPercent } from '#shared/text.ts'
import { chooseCaption } from '#methods/captions/caption.ts'
import { tellsSex } from '#methods/captions/claim-features.ts'
import type { Look } from '#methods/captions/look.ts'
import { detectedPeople } from '#methods/captions/standard-claims.ts'
import { tellsUnsureSex, type VerifiedClaim } from '#methods/captions/verifier.ts'
import { hasColour, isWorthSaying, PEOPLE } from '#methods/captions/visible-things.ts'
import { factIdOf } from '#methods/language/quotations.ts'
import { nounMeaning } from '#methods/language/wordnet.ts'
import { claimText } from '../lang/en/picture.ts'
import { inHouseSpelling } from '../lang/en/spelling.ts'
import { colourFacts, isColourless } from './colours.ts'
import { type DraftEvidence, type FactProvider, type PictureEvidence, type RatedFact, toFact } from './fact.ts'
import { handbookSentence } from './from-handbook.ts'

/** A claim that is less probable than this is not worth a person's glance. */
const MIN_SUGGESTED_PROBABILITY = 0.6
const MIN_CAPTION_PROBABILITY = 0.45

/** The models take a donkey for a horse, and a canal for a river. */
function isMistakenFor({ noun }: VerifiedClaim, { noun: other }: VerifiedClaim): boolean {
  const { kinds } = nounMeaning(noun)
  const { kinds: otherKinds } = nounMeaning(other)
  const isBroaderOrNarrower = kinds.has(other) || otherKinds.has(noun)
  return (
    !isBroaderOrNarrower && ['equine', 'body_of_water', 'bird'].some((kind) => kinds.has(kind) && otherKinds.has(kind))
  )
}

/** Once a person has rejected or corrected "a horse", "on a horse" and "a white horse" go too. */
function followRejections(facts: RatedFact[], { decisions }: DraftEvidence): RatedFact[] {
  const overruled = facts.filter(
    ({ id }) => decisions.get(id)?.standing === 'rejected' || decisions.get(id)?.correction,
  )
  return facts.map((fact) => {
    const plainer = overruled.find(
      ({ claim }) =>
        claim &&
        claim.noun === fact.claim?.noun &&
        claim.kind !== 'pose' &&
        claim.phrase.split(' ').length <= 2 &&
        (claim.isPlural ? fact.claim.isPlural : true) &&
        claim.kind !== 'background',
    )
    return plainer && plainer !== fact
      ? { ...fact, standing: 'rejected', reason: `It rests on “${plainer.text}”.` }
      : fact
  })
}

/** Why a written source, or the photograph itself, rules a claim out. */
function findContradiction(claim: VerifiedClaim, look: Look, { subject, picture }: DraftEvidence): string | undefined {
  const [main] = subject.entries
  if (claim.kind === 'genre' && claim.phrase !== 'a landscape' && main) return `The subject is ${main.name}.`
  if (picture && isColourless(picture.palette) && hasColour(claim.phrase))
    return 'The photograph is in black and white.'
  const expected = picture?.claims.find(
    (other) => (other.isAttribute || other.isInTitle) && isMistakenFor(claim, other),
  )
  if (expected && !claim.isAttribute && !claim.isInTitle)
    return `The ${expected.isInTitle ? 'title' : 'subject'} calls for ${expected.phrase}.`
  const opposite = PEOPLE[claim.noun]?.opposite
  const titleHasOpposite = picture?.claims.some(({ noun, isInTitle }) => isInTitle && noun === opposite)
  if (tellsSex(claim) && !claim.isInTitle && titleHasOpposite && detectedPeople(look).length < 2)
    return `The title says “${opposite}”.`
  return undefined
}

function toClaimFact(claim: VerifiedClaim, look: Look, { hash }: PictureEvidence, evidence: DraftEvidence): RatedFact {
  const text = capitalise(inHouseSpelling(claimText(claim), evidence.style))
  const source: SentenceSource = {
    kind: 'picture',
    title: null,
    passage: `Seen in the picture: ${inHouseSpelling(claim.statement, evidence.style)}.`,
    model: look.model,
    checkedBy: look.checkedBy,
    fact: factIdOf(hash, claim.statement),
  }
  const fact = toFact({ text, source }, 'shown', { claim, interest: claim.probability })
  const contradiction = findContradiction(claim, look, evidence)
  if (contradiction) return { ...fact, standing: 'rejected', reason: contradiction }
  return claim.isSure ? fact : { ...fact, standing: 'suggested', reason: `${formatPercent(claim.probability)} likely.` }
}

/**
 * The captioner's phrase for the scene, without what people or written sources have ruled out. About a third of these have
 * a wrong word, so it is only ever suggested.
 */
function captionFacts(claimFacts: RatedFact[], picture: PictureEvidence, evidence: DraftEvidence): RatedFact[] {
  const { work, style, decisions } = evidence
  const believed = claimFacts.flatMap(({ id, claim, standing }) => {
    if (!claim || standing === 'rejected') return []
    const decision = decisions.get(id)
    if (decision) return decision.standing === 'stated' && !decision.correction ? { ...claim, probability: 1 } : []
    return claim.probability >= MIN_CAPTION_PROBABILITY && !tellsUnsureSex(claim, picture.claims) ? claim : []
  })
  const caption = picture.look && chooseCaption(picture.look, work.title, believed)
  const main = claimFacts.find(({ claim }) => claim?.statement === caption?.claims[0]?.statement)
  if (!caption || !main) return []
  const phrase = inHouseSpelling(caption.phrase, style)
  const source = {
    ...main.source,
    passage: `Seen in the picture: ${phrase}.`,
    fact: factIdOf(picture.hash, 'caption', phrase),
  }
  const reason = 'If this is right, accept it, and the alt text will say so.'
  const interest = Math.min(...caption.claims.map(({ probability }) => probability))
  return [
    toFact({ text: capitalise(phrase), source }, 'shown', { isCaption: true, interest, standing: 'suggested', reason }),
  ]
}

/** "The lion recalls…" is said only once the lion has been seen, by the models or by a person. */
function explainAttributes(claimFacts: RatedFact[], { subject, style, decisions }: DraftEvidence): RatedFact[] {
  return subject.entries.flatMap((entry) =>
    Object.entries(entry.things ?? {}).flatMap(([thing, meaning]) => {
      const seen = claimFacts.find(({ claim }) => claim?.statement === thing)
      const decision = seen && decisions.get(seen.id)
      const isSeen = decision ? decision.standing === 'stated' && !decision.correction : seen?.standing === 'stated'
      if (!seen || !isSeen) return []
      const sentence = handbookSentence(entry, meaning, style)
      return toFact(sentence, 'meaning', { sources: [sentence.source, seen.source], interest: 0.8 })
    }),
  )
}

export const fromPicture: FactProvider = (evidence) => {
  const { picture, decisions } = evidence
  if (!picture) return []
  const { look, claims } = picture
  const worthSaying = claims.filter(({ noun, isAttribute }) => isAttribute || isWorthSaying(noun))
  const proposed = look ? worthSaying.map((claim) => toClaimFact(claim, look, picture, evidence)) : []
  const allClaimFacts = followRejections(proposed, evidence)
  const claimFacts = allClaimFacts
    .filter(
      ({ id, claim, interest }) =>
        interest >= MIN_SUGGESTED_PROBABILITY ||
        (claim?.isAttribute && interest >= MIN_SUGGESTED_PROBABILITY / 2) ||
        decisions.has(id),
    )
    .sort((a, b) => b.interest - a.interest)
  const isAbstract = claims.some(({ statement, isSure }) => isSure && statement === 'an abstract composition')
  return [
    ...explainAttributes(claimFacts, evidence),
    ...captionFacts(allClaimFacts, picture, evidence),
    ...claimFacts,
    ...colourFacts(picture, evidence.style, { isAbstract }),
  ]
}
