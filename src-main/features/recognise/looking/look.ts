// A close look at a picture. SmolVLM answers short questions, and a claim stays only if SigLIP or DETR bears it out.
import { placeName } from '#shared/outline.ts'
import { capitalise, listOf, percent, words } from '#shared/text.ts'
import { sql } from '../../../project/database.ts'
import type { Project } from '../../../project/project.ts'
import { pictureFile } from '../../catalogue/picture-cache.ts'
import { mainPicture } from '../../catalogue/pictures.ts'
import { claimsOf, phraseOf } from './claims.ts'
import type { Detected, Looker } from './looker.ts'
import { peopleIn, unmentioned, verdictOn } from './objects.ts'

export interface Look {
  model: string
  checkedBy: string[]
  objects: Detected[]
  /** `a woman holding a baby`. Absent if nothing was borne out. */
  subject?: string
  statements: { text: string; evidence: string }[]
}

/** Asked three ways, since any one answer may be a name or a platitude. */
const SCENE = [
  { text: 'Describe this painting in one sentence.', opening: 'The painting shows', most: 24 },
  { text: 'Write a short caption.', opening: 'A painting of', most: 24 },
  { text: 'Describe this painting in detail.', opening: 'The painting depicts', most: 24 },
]
const BACKGROUND = { text: 'What is in the background?', opening: 'In the background, there', most: 14 }
const CLOTHING = { text: 'What is the main person wearing?', opening: 'The main figure wears', most: 12 }

/** In SigLIP's logits: how well a subject must fit, what a further claim must add, and what it may cost if DETR sees it. */
const [FITS, ADDS, COSTS] = [5, 0, -1]
/** More is asked of a detail that the scene's own answer did not hold. */
const DETAIL_ADDS = 0.5
/** Of two answers that are borne out, the fuller wins unless it fits worse by this much for each word. */
const WORD_WORTH = 0.2

const IS_VAGUE = /^(?:an? |the )?(?:\w+ )?(?:scene|view|composition|depiction|representation|scenery)$/
const prefixesOf = (claims: string[]) => claims.map((_, at) => phraseOf(claims.slice(0, at + 1)))

/** The longest beginning of an answer in which every claim is borne out. */
function borneOut(claims: string[], fits: Map<string, number>, objects: Detected[]): string | undefined {
  const prefixes = prefixesOf(claims)
  const failed = claims.findIndex((claim, at) => {
    const verdict = verdictOn(claim, objects)
    const gain = at ? fits.get(prefixes[at]!)! - fits.get(prefixes[at - 1]!)! : Infinity
    return verdict === false || gain < (verdict ? COSTS : ADDS)
  })
  const kept = prefixes[(failed < 0 ? claims.length : failed) - 1]
  return kept && !IS_VAGUE.test(kept) && fits.get(kept)! >= FITS ? kept : undefined
}

interface Detail {
  kind: 'clothing' | 'background' | 'found'
  phrase: string
  /** Who proposed it. */
  by: string
  place?: string | undefined
}

function detailsFrom(subject: string, [background, clothing]: string[], objects: Detected[]): Detail[] {
  const isAlone = peopleIn(objects).length === 1 && !/wear|dress|robe|coat|suit|people|group/.test(subject)
  const worn = isAlone ? phraseOf(claimsOf(clothing ?? '').slice(0, 2)) : ''
  const behind = claimsOf(background!.replace(/^(?:is|are) /, '')).map((claim) => claim.replace(/^,? (?:and )?/, ''))
  const all: Detail[] = [
    { kind: 'clothing', phrase: /\b(?:man|boy)\b/.test(subject) ? worn.replace('dress', 'robe') : worn, by: 'SmolVLM' },
    ...unmentioned(objects, subject).map(({ phrase, found, centre }): Detail => {
      return { kind: 'found', phrase, by: `DETR (${percent(found.confidence)})`, place: centre && placeName(centre) }
    }),
    ...behind
      .filter((phrase) => /^(?:an? |\w+$)/.test(phrase) && !/sky|wall|person|people|ground/.test(phrase))
      .map((phrase): Detail => ({ kind: 'background', phrase, by: 'SmolVLM' })),
  ]
  const stem = (phrase: string) => words(phrase).at(-1)?.replace(/s$/, '') ?? ''
  return all.filter(
    ({ phrase }, at) =>
      phrase && !subject.includes(stem(phrase)) && all.findIndex((other) => stem(other.phrase) === stem(phrase)) === at,
  )
}

function statementsOf(subject: string, details: Detail[]): Pick<Look, 'subject' | 'statements'> {
  const of = (...kinds: Detail['kind'][]) => details.filter(({ kind }) => kinds.includes(kind))
  const [[worn], behind, others] = [of('clothing'), of('background').slice(0, 3), of('found').slice(0, 3)]
  const evidenceFor = (some: Detail[]) =>
    `${some.map(({ phrase, by }) => `${capitalise(phrase)}: proposed by ${by}.`).join('\n')}\nEach makes the description fit the picture better, by SigLIP.`
  const named = (some: Detail[]) => listOf(some.map(({ phrase, place }) => (place ? `${phrase} ${place}` : phrase)))
  const verb = others.length === 1 && /^an? /.test(others[0]!.phrase) ? 'is' : 'are'
  // A lone "trees" would be said of every other picture, so it joins the first sentence.
  const scene = `${subject}${worn ? `, wearing ${worn.phrase}` : ''}${behind.length ? `, with ${named(behind)} in the background` : ''}`
  const added = [...(worn ? [worn] : []), ...behind]
  const evidence = `${capitalise(subject)}: said by SmolVLM, and borne out by SigLIP or DETR claim by claim.${added.length ? `\n${evidenceFor(added)}` : ''}`
  const statements = [{ text: `The picture shows ${scene}.`, evidence }]
  if (others.length) statements.push({ text: `There ${verb} also ${named(others)}.`, evidence: evidenceFor(others) })
  return { subject: scene, statements }
}

export async function lookAt(looker: Looker, path: string): Promise<Look> {
  const objects = await looker.detect(path)
  const answers = await looker.answer(path, [...SCENE, BACKGROUND, CLOTHING])
  const scenes = answers.slice(0, SCENE.length).map(claimsOf)
  const fits = await looker.fits(path, [...new Set(scenes.flatMap(prefixesOf))])
  const worthOf = (phrase: string) => fits.get(phrase)! + WORD_WORTH * words(phrase).length
  const [subject] = scenes
    .flatMap((claims) => borneOut(claims, fits, objects) ?? [])
    .sort((a, b) => worthOf(b) - worthOf(a))
  const look = { model: looker.captioner, checkedBy: looker.checkers, objects, statements: [] }
  if (!subject) return look

  const details = detailsFrom(subject, answers.slice(SCENE.length), objects)
  const joined = ({ kind, phrase }: Detail) => `${subject}, ${kind === 'clothing' ? 'wearing' : 'with'} ${phrase}`
  const fuller = await looker.fits(path, details.map(joined))
  const kept = details.filter(
    (one) => fuller.get(joined(one))! - fits.get(subject)! >= (one.kind === 'found' ? 0 : DETAIL_ADDS),
  )
  return { ...look, ...statementsOf(subject, kept) }
}

export function storedLook({ cache }: Project, hash: string): Look | undefined {
  const look = sql<string>(cache, 'SELECT look FROM looks WHERE hash = ?').pluck().get(hash)
  return look ? (JSON.parse(look) as Look) : undefined
}

/** Looks at a work's main picture, unless these models have done so already. */
export async function lookAtWork(project: Project, looker: Looker, work: string): Promise<void> {
  const [picture, models] = [mainPicture(project.db, work), String([looker.captioner, ...looker.checkers])]
  if (!picture || sql(project.cache, 'SELECT 1 FROM looks WHERE hash = ? AND models = ?').get(picture.hash, models))
    return
  const look = await lookAt(looker, await pictureFile(project, picture, 'full'))
  sql(project.cache, 'REPLACE INTO looks VALUES (?, ?, ?)').run(picture.hash, models, JSON.stringify(look))
}
