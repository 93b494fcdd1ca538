// An entity is a Wikipedia title that can answer one of three questions: which work, which maker or which subject.
// Each question is named after the label that its answer would get: `correct`, `author` and `theme`.
import { byQuestion, type EntityQuestion } from '#shared/api/recognition.ts'
import { baseTitle } from '#shared/article.ts'
import { findEntryByArticle, HANDBOOK, isSubject, MOTIFS } from '#data/handbook/handbook.ts'
import type { RowRange } from './codes/code-table.ts'

export interface RecogniserEntity {
  title: string
  question: EntityQuestion
  /** The text that the encoder embeds for this entity. Its embedding is the entity's "name vector". */
  prompt: string
  /** How many times as often as an obscure entity it is expected to be the answer. By default 1. */
  fame?: number | undefined
}

const PROMPTS: Record<EntityQuestion, (name: string) => string> = {
  correct: (name) => `${name}, a painting`,
  author: (name) => `a painting by ${name}`,
  theme: (name) => `a painting of ${name}`,
}

export function makeEntity(title: string, question: EntityQuestion, name = baseTitle(title)): RecogniserEntity {
  return { title, question, prompt: PROMPTS[question](name) }
}

export const promptsOf = (entities: RecogniserEntity[]) => entities.map(({ prompt }) => prompt)

/** A painter may also be a sitter, so a title alone does not tell two entities apart. */
export const keyOfEntity = ({ title, question }: Pick<RecogniserEntity, 'title' | 'question'>) => `${question} ${title}`

/** Keeps the first of any duplicates, and sorts by key so that the order of the input does not matter. */
export function distinctEntities(entities: RecogniserEntity[]): RecogniserEntity[] {
  const byKey = new Map(entities.toReversed().map((entity) => [keyOfEntity(entity), entity]))
  return [...byKey].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, entity]) => entity)
}

/** For entities that are grouped by question, as those of a code table are. */
export function rowsByQuestion(entities: Pick<RecogniserEntity, 'question'>[]) {
  return byQuestion((asked): RowRange => {
    const isAsked = ({ question }: Pick<RecogniserEntity, 'question'>) => question === asked
    return [Math.max(0, entities.findIndex(isAsked)), entities.findLastIndex(isAsked) + 1]
  })
}

const EVERYDAY_MOTIFS = new Set(MOTIFS.flatMap(({ group, title }) => (group === 'story' ? [] : title)))

/** Whether it is a story or a figure, and not a thing that any picture may have. */
export const isNarrative = ({ title, question }: RecogniserEntity) =>
  question === 'theme' && !EVERYDAY_MOTIFS.has(title)

const MOTIF_FAME = 8

/** The handbook's motifs and subjects. They are entities even if the library has no article on them. */
export const BUILT_IN_SUBJECTS = distinctEntities([
  ...MOTIFS.map(({ title, phrase }) => ({ ...makeEntity(title, 'theme', phrase), fame: MOTIF_FAME })),
  ...HANDBOOK.filter(isSubject).map(({ article }) => makeEntity(article, 'theme', findEntryByArticle(article)?.name)),
])
