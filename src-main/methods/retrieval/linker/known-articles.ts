// The articles that the handbook and the motifs give for a work. It reads no library, so `wiki fetch` asks for the same ones.
import type { Subject } from '#shared/api/analyse.ts'
import { baseTitle } from '#shared/article.ts'
import { hasRealTitle } from '#shared/work.ts'
import { findEntryByArticle, type HandbookEntry, namesOf } from '#data/handbook/handbook.ts'
import { gatherClues, isSeenStory, readRecordSubjects, type SubjectCandidate } from '#methods/subjects/from-record.ts'
import { findEntriesIn } from '#methods/subjects/mentions.ts'
import type { RetrievalQuery } from '../query.ts'
import { type KnownArticle, THEME_SCORES } from './link.ts'
import { listTitleMotifs } from './title-motifs.ts'
import { translateTitle } from './translation.ts'

/** Those who go with a subject that is itself in doubt. */
const DOUBT_PENALTY = 0.12

const FIELD_NAMES: Record<SubjectCandidate['field'], string> = {
  title: 'The title',
  subject: 'The subject field',
  iconclass: 'The Iconclass notation',
}

/** Wikipedia has an article under each of a god's names, such as Mercury and Hermes. */
function withOtherNames(article: string): string[] {
  const entry = findEntryByArticle(article)
  const others = entry?.related?.filter((other) => namesOf(entry).includes(baseTitle(other))) ?? []
  return [article, ...others]
}

/** The entry's own article, then those on its figures. `evidence` is a sentence without its full stop. */
function articlesOf(entry: HandbookEntry, score: number, evidence: string, penalty = 0): KnownArticle[] {
  const { article, figures = [], related = [] } = entry
  const toArticle = (base: number, link: string) => (title: string) => ({
    title,
    score: Math.min(score, base - penalty),
    reason: `${evidence}, ${link}.`,
  })
  return [
    { title: article, score, reason: `${evidence}.` },
    ...figures.flatMap(withOtherNames).map(toArticle(THEME_SCORES.figure, 'and this is a figure of that subject')),
    ...related.flatMap(withOtherNames).map(toArticle(THEME_SCORES.related, 'and this goes with that subject')),
  ]
}

function fromPicture(subject: Subject): KnownArticle[] {
  const { title, phrase, confidence } = subject
  const score = 0.2 + 0.25 * confidence
  const evidence = `The picture seems to show ${phrase}`
  const entry = isSeenStory(subject) ? findEntryByArticle(title) : undefined
  return entry ? articlesOf(entry, score, evidence, DOUBT_PENALTY) : [{ title, score, reason: `${evidence}.` }]
}

/** An article may be listed more than once, on different evidence. */
export function listKnownArticles({ work, subjects }: Pick<RetrievalQuery, 'work' | 'subjects'>): KnownArticle[] {
  const title = hasRealTitle(work) ? work.title : ''
  const seen = subjects.filter(isSeenStory)
  const { sure, doubtful } = readRecordSubjects(work, { ...gatherClues(work), hints: seen.map((story) => story.title) })
  const fromSure = sure.flatMap(({ entry, field }, rank) => {
    const titleScore = rank === 0 ? THEME_SCORES.mainSubject : THEME_SCORES.surelyNamed
    const score = field === 'title' ? titleScore : THEME_SCORES.catalogued
    return articlesOf(entry, score, `${FIELD_NAMES[field]} names “${entry.name}”`)
  })
  const fromDoubtful = doubtful.flatMap((entry) =>
    articlesOf(entry, THEME_SCORES.doubtfulName, `The title may mean “${entry.name}”`, DOUBT_PENALTY),
  )
  const fromCell = (field: string, cell = '', kind: HandbookEntry['kind'], score: number) =>
    findEntriesIn(cell, kind).flatMap((entry) => articlesOf(entry, score, `The ${field} names “${entry.name}”`))
  return [
    ...fromSure,
    ...fromDoubtful,
    ...fromCell('title', title, 'genre', THEME_SCORES.commonNoun),
    ...listTitleMotifs(translateTitle(title) ?? title),
    ...subjects.flatMap(fromPicture),
    ...fromCell('style', work.style, 'movement', THEME_SCORES.movementOrTechnique),
    ...fromCell('technique', work.technique, 'technique', THEME_SCORES.movementOrTechnique),
  ]
}
