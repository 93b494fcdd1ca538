// What may be added to a picture's subject, and the sentences that say it.
import { placeName } from '#shared/outline.ts'
import { capitalise, listOf, words } from '#shared/text.ts'
import { nounOf, phraseOf } from './claims.ts'
import type { Look } from './look.ts'
import type { Detected } from './looker.ts'
import { unmentioned } from './objects.ts'

export interface Detail {
  kind: 'clothing' | 'background' | 'thing'
  phrase: string
  by: 'SmolVLM' | 'DETR'
  place?: string | undefined
}

const ONE_PERSON = /^(?:a portrait of )?an? (?:\w+ )?(?:man|woman|girl|boy|angel|figure|person)\b/
const IS_DRESSED_OR_NOT = /wear|dress|robe|coat|suit|gown|shirt|kimono|nude| and an? (?:man|woman|child|girl|boy)/
const IS_A_GARMENT = /^an? .*\b(?:dress|gown|robe|frock|coat|jacket|suit|shirt|kimono|cloak|tunic|uniform)$/
/** Said of nearly any picture. */
const IDLE = /\b(?:sky|wall|floor|ground|grass|water|plants?|leaves|cloth|person|people|man|woman|kid|group|depictions?)\b/

/** The things in an answer such as "trees, a church, and the sky". */
const thingsIn = (claims: string[]) =>
  claims
    .flatMap((claim) => claim.replace(/^,? (?:and )?/, '').split(', '))
    .filter((phrase) => /^(?:an? [\w -]+|\w+s)$/.test(phrase) && !IDLE.test(phrase))

type Answers = Record<'foreground' | 'background' | 'clothing', string[]>

export function detailsFrom(subject: string, { foreground, background, clothing }: Answers, objects: Detected[]) {
  const canWear = ONE_PERSON.test(subject) && !IS_DRESSED_OR_NOT.test(subject) && IS_A_GARMENT.test(clothing[0] ?? '')
  const worn = canWear ? [phraseOf(clothing.slice(0, 1))] : []
  const said = (kind: Detail['kind'], phrases: string[]) => phrases.map((phrase): Detail => ({ kind, phrase, by: 'SmolVLM' }))
  const [near, far] = [thingsIn(foreground), thingsIn(background)]
  const all = [
    ...said('clothing', /\b(?:man|boy)\b/.test(subject) ? worn.map((one) => one.replace(/dress|gown/, 'robe')) : worn),
    ...unmentioned(objects, subject).map(
      ({ phrase, centre }): Detail => ({ kind: 'thing', phrase, by: 'DETR', place: centre && placeName(centre) }),
    ),
    // What is said to be both near and far is given no place.
    ...said('thing', near),
    ...said(subject.includes('background') ? 'thing' : 'background', far),
  ]
  const isNew = ({ phrase }: Detail, at: number) =>
    ![...words(subject), ...all.slice(0, at).map((other) => other.phrase)].map(nounOf).includes(nounOf(phrase))
  return all.filter(isNew)
}

export const withDetail = (subject: string, { kind, phrase }: Detail) =>
  `${subject}, ${kind === 'clothing' ? 'wearing' : 'with'} ${phrase}`

const MOST_DETAILS = 3

export function statementsOf(subject: string, details: Detail[]): Pick<Look, 'subject' | 'statements'> {
  const of = (wanted: Detail['kind']) => details.filter(({ kind }) => kind === wanted).slice(0, MOST_DETAILS)
  const named = (some: Detail[]) => listOf(some.map(({ phrase, place }) => (place ? `${phrase} ${place}` : phrase)))
  const evidenceFor = (some: Detail[]) =>
    some.map(({ phrase, by }) => `${capitalise(phrase)}: proposed by ${by}, and borne out by SigLIP or DETR.`)
  const [worn, behind, things] = [of('clothing'), of('background'), of('thing')]

  // A lone "trees" would be said of every other picture, so it joins the first sentence.
  const dressed = worn.length ? subject.replace(ONE_PERSON, `$& in ${named(worn)}`) : subject
  const scene = behind.length ? `${dressed}, with ${named(behind)} in the background` : dressed
  const said = `${capitalise(subject)}: said by SmolVLM, and borne out by SigLIP or DETR claim by claim.`
  const statements = [
    { text: `The picture shows ${scene}.`, evidence: [said, ...evidenceFor([...worn, ...behind])].join('\n') },
  ]
  if (things.length) statements.push({ text: `It also shows ${named(things)}.`, evidence: evidenceFor(things).join('\n') })
  return { subject: scene, statements }
}
