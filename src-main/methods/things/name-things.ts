// Names the thing in each of some pictures: a shortlist of titles, which the picture model then ranks.
import { groupBy, itemAt, type NonEmpty, zip } from '#shared/lists.ts'
import { toMatchKey } from '#shared/text.ts'
import { dot, softmax } from '#shared/vectors.ts'
import type { Library } from '#data/library/library.ts'
import { promptVector, roundConfidence } from '#methods/attributes/guesses.ts'
import type { Encoder } from '#methods/embeddings/encoder.ts'
import { thingSenses, toPrompt } from './dictionary.ts'
import { PERSON_PROMPTS, showsSomebody, soundsLikePerson } from './people.ts'
import { type Candidate, priorOf, shortlist } from './shortlist.ts'
import type { Centres, TermIndex } from './term-index.ts'
import { type Kind, scoreTerms } from './term-scores.ts'

export interface NamedThing {
  title: string
  confidence: number
  isLikely: boolean
}

export interface ThingSearch {
  library: Library
  index: TermIndex
  encoder: Pick<Encoder, 'embedShortTexts' | 'logit' | 'logitScale'>
}

const MAX_ANSWERS = 5
const MIN_LIKELY_CONFIDENCE = 0.65
/** The score of "none of these", which takes the confidence from answers that all fit badly. */
const NO_ANSWER_SCORE = 4

type Ranked = Candidate & { score: number }

const senseOf = ({ noun }: Candidate) => (noun ? thingSenses(noun)[0] : undefined)

/** Names of one thing make one answer, with the best of their scores and the commonest of their names. */
function mergeSynonyms(candidates: Ranked[]): { title: string; score: number }[] {
  function merge(synonyms: NonEmpty<Ranked>) {
    const names = senseOf(synonyms[0])?.names.map(toMatchKey) ?? []
    const [commonest] = synonyms.sort((a, b) => names.indexOf(a.key) - names.indexOf(b.key))
    return { title: commonest.title, score: Math.max(...synonyms.map(({ score }) => score)) }
  }
  const bySense = groupBy(candidates, (candidate) => senseOf(candidate)?.id ?? candidate.key)
  const merged = Array.from(bySense.values(), merge).sort((a, b) => b.score - a.score)
  return Array.from(groupBy(merged, ({ title }) => title).values(), ([best]) => best)
}

async function toKind({ encoder }: ThingSearch, name: string, centres: Centres): Promise<Kind> {
  const vector = itemAt(await encoder.embedShortTexts([toPrompt(name)], 'now', 'close'), 0)
  return { name, direction: vector.map((value, at) => value - itemAt(centres.things, at)) }
}

/** For each picture's vector, the likeliest titles. Empty until some terms have been prepared. */
export async function nameThings(
  search: ThingSearch,
  pictures: Float32Array[],
  kindName?: string,
): Promise<NamedThing[][]> {
  const { library, index, encoder } = search
  const centres = index.readCentres()
  if (!centres) return pictures.map(() => [])
  const kind = kindName === undefined ? undefined : await toKind(search, kindName, centres)
  // The model loads while the terms are read.
  const [personVectors, terms] = await Promise.all([
    encoder.embedShortTexts(PERSON_PROMPTS, 'now', 'close'),
    scoreTerms(index, pictures, encoder.logitScale, kind),
  ])
  const shortlists = terms.map((ofPicture) => shortlist(library, index, ofPicture))
  const prompts = [...new Set(shortlists.flat().map(({ key }) => toPrompt(key)))]
  const vectors = new Map(zip(prompts, await encoder.embedShortTexts(prompts, 'now', 'close')))

  return zip(pictures, shortlists).map(([picture, candidates]) => {
    // Where somebody is pictured, only kinds of thing are named. Even a building's name could say who it is.
    const isOfSomebody = showsSomebody(picture, personVectors, centres, encoder.logitScale)
    const scored = candidates.flatMap((candidate) => {
      const vector = promptVector(vectors, toPrompt(candidate.key))
      if (soundsLikePerson(vector, centres) || (isOfSomebody && senseOf(candidate)?.isInstance !== false)) return []
      // The bare name and the prompt err in different ways, so their mean is better than either.
      return { ...candidate, score: (candidate.fit + encoder.logit(dot(picture, vector))) / 2 + priorOf(candidate) }
    })
    const answers = mergeSynonyms(scored)
    const probabilities = softmax([...answers.map(({ score }) => score), NO_ANSWER_SCORE])
    return answers.slice(0, MAX_ANSWERS).map(({ title }, rank) => {
      const confidence = roundConfidence(itemAt(probabilities, rank))
      return { title, confidence, isLikely: confidence >= MIN_LIKELY_CONFIDENCE }
    })
  })
}
