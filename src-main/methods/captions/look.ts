// A look at a picture: the models' impressions, and their scores for every claim. The verifier decides what to believe.
import { itemAt, zip } from '#shared/lists.ts'
import type { ModelRole } from '#shared/model-roles.ts'
import { boundingBox, boxToOutline, WHOLE_PICTURE } from '#shared/outline.ts'
import { dot, topIndices } from '#shared/vectors.ts'
import type { LanguageModels } from '#platform/language-model/language-models.ts'
import { sql } from '#platform/project/database.ts'
import { digestOf } from '#platform/project/digest.ts'
import type { Project } from '#platform/project/project.ts'
import { squarePixels } from '#data/catalogue/pictures/imaging.ts'
import { pictureFile } from '#data/catalogue/pictures/picture-cache.ts'
import type { HashedPicture } from '#data/catalogue/pictures/pictures.ts'
import type { EngineContext } from '#data/context.ts'
import { promptVector } from '#methods/attributes/guesses.ts'
import { findPalette } from '#methods/attributes/palette.ts'
import { SUBJECTS } from '#methods/attributes/zero-shot.ts'
import { type Encoder, openEncoder } from '#methods/embeddings/encoder.ts'
import { type Captioner, openCaptioner } from './captioner.ts'
import { detect } from './detector.ts'
import { type Expectations, type Impressions, proposeClaims, type ProposedClaim, QUESTIONS } from './proposals.ts'
import { findServerCaptioner } from './server-captioner.ts'
import { detectedPeople } from './standard-claims.ts'

export interface StatementScores {
  /** The captioner's probability of "Yes" when it is asked. */
  yes: number
  /** The encoder's logit above that of the median motif: for the whole picture, and for its best quarter. */
  fit: number
  partFit: number
}

export interface Look extends Impressions {
  /** The id of the captioner, and those of the models that check it. */
  model: string
  checkedBy: string[]
  scores: Partial<Record<string, StatementScores>>
}

export interface LookModels {
  captioner: Captioner
  encoder: Pick<Encoder, 'id' | 'side' | 'logitScale' | 'embedPictures' | 'embedPrompts'>
  detector: { id: string; detect(path: string): Promise<Impressions['objects']> }
}

export async function listLookModels(languageModels: LanguageModels): Promise<ModelRole[]> {
  return (await findServerCaptioner(languageModels)) ? ['encoder', 'detector'] : ['encoder', 'captioner', 'detector']
}

export async function openLookModels(
  context: Pick<EngineContext, 'home' | 'worker' | 'published' | 'languageModels'>,
): Promise<LookModels> {
  const detector = {
    id: context.published.require('detector').id,
    detect: (path: string) => detect(context, path, 'background'),
  }
  const captioner = (await findServerCaptioner(context.languageModels)) ?? openCaptioner(context)
  return { captioner, encoder: openEncoder(context), detector }
}

/** The whole picture, then four overlapping quarters, in which a small thing is easier to see. */
const VIEWS = [
  WHOLE_PICTURE,
  ...[0, 0.4].flatMap((top) => [0, 0.4].map((left) => ({ left, top, width: 0.6, height: 0.6 }))),
]
const MOTIFS = SUBJECTS.filter(
  ({ group, phrase }) => (group === 'place' || group === 'thing') && phrase === phrase.toLowerCase(),
)
const MOTIFS_PROPOSED = 5

async function openScorer({ encoder }: LookModels, path: string) {
  const squares = await Promise.all(VIEWS.map((box) => squarePixels(path, encoder.side, box)))
  const vectors = await encoder.embedPrompts(
    MOTIFS.map(({ prompt }) => prompt),
    'background',
  )
  const views = (await encoder.embedPictures(squares, 'background')).map((picture) => {
    const motifCosines = MOTIFS.map(({ prompt }) => dot(picture, promptVector(vectors, prompt)))
    const median = itemAt(
      motifCosines.toSorted((a, b) => a - b),
      MOTIFS.length >> 1,
    )
    return { motifCosines, fit: (text: Float32Array) => encoder.logitScale * (dot(picture, text) - median) }
  })
  const whole = itemAt(views, 0)
  return {
    motifs: topIndices(whole.motifCosines, MOTIFS_PROPOSED).map((index) => itemAt(MOTIFS, index).phrase),
    /** Most statements recur from picture to picture, so their vectors are cached. */
    async score(statements: string[]) {
      const prompts = statements.map((statement) => `a painting of ${statement}`)
      const cached = await encoder.embedPrompts(prompts, 'background')
      return prompts
        .map((prompt) => promptVector(cached, prompt))
        .map((text) => ({ fit: whole.fit(text), partFit: Math.max(...views.slice(1).map(({ fit }) => fit(text))) }))
    },
  }
}

/** The middle of the largest person's box, below the head, which is mostly their clothes. */
async function measureFigure(path: string, objects: Impressions['objects']) {
  const [person] = detectedPeople({ objects })
  if (!person) return []
  const { left, top, width, height } = boundingBox(boxToOutline(person.box))
  const body = { left: left + 0.2 * width, top: top + 0.4 * height, width: 0.6 * width, height: 0.55 * height }
  return findPalette(await squarePixels(path, 24, body))
}

function toQuestion({ kind, statement, isPlural }: Pick<ProposedClaim, 'kind' | 'statement' | 'isPlural'>): string {
  if (kind === 'genre') return `Is this ${statement}?`
  return `${isPlural && !statement.startsWith('someone') ? 'Are' : 'Is'} there ${statement}?`
}

/** The claims, and their rivals, that a look has no scores for. */
export function listUnscored(look: Look, expected: Expectations) {
  const wanted = proposeClaims(look, expected).flatMap((claim) => [
    claim,
    ...(claim.rival ? [{ ...claim, statement: claim.rival }] : []),
  ])
  return [...new Map(wanted.map((claim) => [claim.statement, claim])).values()].filter(
    ({ statement }) => !look.scores[statement],
  )
}

/** Given an `earlier` look, it only scores the claims that are new, as when the subject has changed. */
export async function lookAt(models: LookModels, path: string, expected: Expectations, earlier?: Look): Promise<Look> {
  const { captioner, encoder, detector } = models
  const scorer = await openScorer(models, path)
  const objects = earlier?.objects ?? (await detector.detect(path))
  const look = earlier ?? {
    model: captioner.id,
    checkedBy: [encoder.id, detector.id],
    objects,
    figurePalette: await measureFigure(path, objects),
    motifs: scorer.motifs,
    answers: await captioner.answer(path, QUESTIONS),
    scores: {},
  }
  const claims = listUnscored(look, expected)
  const yeses = await captioner.confirm(path, claims.map(toQuestion))
  const fits = await scorer.score(claims.map(({ statement }) => statement))
  const scores = zip(claims, zip(yeses, fits)).map(
    ([{ statement }, [yes, fit]]) => [statement, { yes, ...fit }] as const,
  )
  return { ...look, scores: { ...look.scores, ...Object.fromEntries(scores) } }
}

const QUESTIONS_DIGEST = digestOf(QUESTIONS)

/** A look that answered other questions is ignored. One by other models is read, since they may not be installed. */
export function readLook({ cache }: Project, hash: string): Look | undefined {
  const json = sql<string>(cache, 'SELECT look FROM looks WHERE hash = ? AND questions = ?')
    .pluck()
    .get(hash, QUESTIONS_DIGEST)
  return json ? (JSON.parse(json) as Look) : undefined
}

/** Looks at a picture and caches the look, unless these models have scored all that is expected already. */
export async function updateLook(project: Project, models: LookModels, picture: HashedPicture, expected: Expectations) {
  const cached = readLook(project, picture.hash)
  const modelIds = String([models.captioner.id, models.encoder.id, models.detector.id])
  const earlier = cached && String([cached.model, ...cached.checkedBy]) === modelIds ? cached : undefined
  if (earlier && !listUnscored(earlier, expected).length) return
  const look = await lookAt(models, await pictureFile(project, picture, 'full'), expected, earlier)
  sql(project.cache, 'REPLACE INTO looks VALUES (?, ?, ?)').run(picture.hash, QUESTIONS_DIGEST, JSON.stringify(look))
}
