// What a decoder's slots are filled from: the work's facts or, as in the paper, articles that its picture alone retrieves.
import type { Explanation } from '#shared/api/explain.ts'
import type { ArticleCandidate } from '#shared/article.ts'
import type { Sentence } from '#shared/description.ts'
import { Problem } from '#shared/problem.ts'
import type { Work } from '#shared/work.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import { readWork } from '#data/catalogue/works.ts'
import type { EngineContext } from '#data/context.ts'
import type { HandbookEntry } from '#data/handbook/handbook.ts'
import { readArticle } from '#data/library/library.ts'
import { withoutGlosses } from '#methods/language/glosses.ts'
import { findNamesCached } from '#methods/language/named-entities.ts'
import { extractQuotations } from '#methods/language/quotations.ts'
import { searchArticles } from '#methods/retrieval/search.ts'
import { type AnalysedPicture, buildAttributeObjectQuery, readAnalysedPicture } from './picture-query.ts'
import { outlinePrediction, outlineWork, type WorkOutline } from './roles.ts'

export interface Knowledge extends Pick<Explanation, 'filledFrom' | 'query' | 'objects' | 'articles'> {
  outline: WorkOutline
  /** Sentences whose names may fill slots. */
  sentences: Sentence[]
}

const TOP_ARTICLES = 5
/** Names further into an article are mostly unrelated to the work. */
const SENTENCES_PER_ARTICLE = 3

export function requireAnalysedPicture(context: EngineContext, work: string): AnalysedPicture {
  const analysed = readAnalysedPicture(context, readWork(context.project.db, work).id)
  if (!analysed) throw new Problem(`${work} has no picture, which this writer needs. Use the sourced writer.`)
  return analysed
}

/** Skips the articles in `excludedTitles`. Call `indexForDrqa` first, because retrieval reads that index. */
export async function retrieveKnowledge(
  context: EngineContext,
  work: string,
  urgency: Urgency,
  excludedTitles: string[] = [],
): Promise<Knowledge> {
  const analysed = requireAnalysedPicture(context, work)
  const { query, objects } = await buildAttributeObjectQuery(context, analysed, urgency)
  const hits = await searchArticles(context, 'drqa', { ...query, top: TOP_ARTICLES + excludedTitles.length })
  const articles = hits.filter(({ title }) => !excludedTitles.includes(title)).slice(0, TOP_ARTICLES)
  const sentences = articles
    .flatMap(({ title }) => readArticle(context.library, title) ?? [])
    .flatMap((article) => extractQuotations(article).slice(0, SENTENCES_PER_ARTICLE))
    .map(({ original, source }) => ({ text: withoutGlosses(original), source }))
  const outline = outlinePrediction(analysed.prediction)
  return { filledFrom: 'picture', query: query.text, objects, articles, outline, sentences }
}

/** `facts` are what the work's sources state of it and of its maker, and `articles` those among the sources. */
export async function knowledgeFromFacts(
  context: EngineContext,
  {
    work,
    subject,
    facts,
    articles,
  }: { work: Work; subject: HandbookEntry[]; facts: Sentence[]; articles: ArticleCandidate[] },
  urgency: Urgency,
): Promise<Knowledge> {
  const outline = await outlineWork(work, subject, (title) => findNamesCached(context, title, urgency))
  return { filledFrom: 'facts', query: '', objects: [], articles, outline, sentences: facts }
}
