// Runs a fetch plan. An interrupted fetch resumes where it stopped, and a repeated one fetches only what has changed.
import type { Progress } from '#shared/api/jobs.ts'
import type { FetchReport } from '#shared/api/library.ts'
import { baseTitle, withoutLanguage } from '#shared/article.ts'
import { inBatches } from '#shared/lists.ts'
import { foldedWords } from '#shared/text.ts'
import { sql } from '#platform/project/database.ts'
import { type ArtKind, classifyArtArticle, mayBeArt } from '../art-filter.ts'
import { MAX_REPORTED_PROBLEMS, type OnProgress } from '../import/add-source.ts'
import type { Library } from '../library.ts'
import { followRedirect } from '../textless-titles.ts'
import {
  clearMarkedTitles,
  completeSource,
  countSourceContents,
  createSource,
  markTitles,
  readMarkedTitles,
  removeSource,
  type SourceRow,
  updateSource,
} from '../sources.ts'
import { indexTextlessTitles } from '../store.ts'
import { describeEdition, normaliseTitle, wikipediaSite } from '../text/site.ts'
import { type Endpoints, ServerProblem, WikimediaClient } from './client.ts'
import { findSourceForPlan, sourcePathForPlan } from './plan-source.ts'
import type { FetchPlan } from './plan.ts'
import { downloadPendingPictures, readStoredArticle, syncArticles, type SyncContext } from './sync.ts'
import { PAINTERS_PATTERN, PAINTINGS_PATTERN, queryArticleTitles, worksByMakersPattern } from './wikidata.ts'
import { isValidTitle, MAX_TITLES_PER_REQUEST, WikipediaApi } from './wikipedia.ts'

const MAKERS_PER_QUERY = 50
/** After this many queries have failed, Wikidata is taken to be down. */
const MAX_FAILED_QUERIES = 2
const NO_FILE_STAMP = ''
/** A fetch that was interrupted longer ago than this (a week) starts again from the beginning. */
const MAX_RESUME_AGE_MS = 7 * 86_400_000
const PICTURE_WIDTH = 500
const FAMOUS_WORK_PICTURE_WIDTH = 960

interface FetchContext extends SyncContext {
  plan: FetchPlan
  client: WikimediaClient
  setProgress(stage: string, done?: number, total?: number): void
}

/** Skips the titles that an interrupted run has marked as done. `kind` is assumed where an article's text names none. */
async function fetchTitles(context: FetchContext, stage: string, rawTitles: string[], kind?: ArtKind): Promise<void> {
  const findMarked = sql(context.library, 'SELECT 1 FROM marks WHERE source = ? AND title = ?')
  const titles = [...new Set(rawTitles.filter(isValidTitle).map((title) => normaliseTitle(context.site, title)))]
  const pending = titles.filter((title) => withoutLanguage(title) && !findMarked.get(context.sourceId, title))
  let done = titles.length - pending.length
  for (const batch of inBatches(pending, MAX_TITLES_PER_REQUEST)) {
    context.setProgress(stage, done, titles.length)
    await syncArticles(context, batch, kind)
    done += batch.length
  }
}

/** The fetched article that a maker's name leads to, if it seems to be on art. */
function readMakerArticle(context: FetchContext, name: string) {
  const title = followRedirect(context.library, normaliseTitle(context.site, name))
  const article = readStoredArticle(context, title ?? '')
  return article && mayBeArt(article.text.slice(0, 1000)) ? article : undefined
}

/**
 * Searches for the makers whose name led to no artist's article, because it is spelled differently or is also
 * someone else's. Returns the Wikidata ids of all the makers that now have an article.
 */
async function resolveMakers(context: FetchContext): Promise<string[]> {
  const { library, sourceId, site, plan, wikipedia } = context
  const unresolved = plan.makers.filter((name) => !readMakerArticle(context, name))
  const markedTitles = [...readMarkedTitles(library, sourceId)]
  const foundTitles: string[] = []
  for (const [index, name] of unresolved.entries()) {
    // Results are saved among the marked titles as `name|title`, so that a resumed fetch does not search again.
    // No real title contains `|`. A plain `name|` is saved too, to record a search that found nothing.
    const prefix = `${name}|`
    const savedResults = markedTitles.flatMap((saved) => (saved.startsWith(prefix) ? saved.slice(prefix.length) : []))
    context.setProgress('Searching for makers', index, unresolved.length)
    const query = `${foldedWords(name).join(' ')}${plan.language === 'en' ? ' painter' : ''}`
    const resultTitles = savedResults.length ? savedResults : await wikipedia.search(query)
    markTitles(library, sourceId, [prefix, ...resultTitles.map((title) => prefix + title)])
    const isPartOfName = (word: string) => word.length > 3 && foldedWords(name).includes(word)
    foundTitles.push(...resultTitles.filter((title) => foldedWords(title).some(isPartOfName)))
  }
  await fetchTitles(context, 'Fetching more makers', foundTitles)
  const names = [...plan.makers, ...foundTitles]
  const articles = names.flatMap((name) => readMakerArticle(context, normaliseTitle(site, name)) ?? [])
  const makerArticles = articles.filter((article) => classifyArtArticle(article) !== 'work')
  return [...new Set(makerArticles.flatMap(({ qid }) => qid || []))]
}

/** A title's bracketed suffix that holds a name, as in `Venus (Titian)`, or a word such as "painting" or "mythology". */
const ART_SUFFIX = /\((?:\p{Lu}\p{Ll}[^()\d]*|[^()]*(?:paint|artist|myth|bibl|sculpt)[^()]*)\)$/u
const OTHER_MEDIA_SUFFIX = /\b(?:album|song|film|series|band|novel|game|episode|opera|play|station)\)$/

/** The titles that the fetched disambiguation pages list, and that may be on a painter, a painting or a myth. */
function listArtNamesakes({ library, sourceId }: FetchContext): string[] {
  const query = `SELECT target FROM names WHERE source = ? AND is_namesake AND target LIKE '%)'`
  const titles = sql<string>(library, query).pluck().all(sourceId)
  return titles.filter((title) => ART_SUFFIX.test(title) && !OTHER_MEDIA_SUFFIX.test(title))
}

/** Where a title leads straight to an article, English Wikipedia lists its other meanings at `… (disambiguation)`. */
function listDisambiguationTitles({ library, site, plan }: FetchContext): string[] {
  if (plan.language !== 'en') return []
  const articleTitles = plan.titles.flatMap((title) => followRedirect(library, normaliseTitle(site, title)) ?? [])
  return articleTitles.map((title) => `${baseTitle(title)} (disambiguation)`)
}

/** Wikidata only adds titles, so a fetch goes on without it. The next update asks again. */
function createWikidataAsker({ client, plan, totals, setProgress }: FetchContext) {
  const failures: ServerProblem[] = []
  async function queryWikidata(pattern: string): Promise<string[]> {
    if (failures.length >= MAX_FAILED_QUERIES) return []
    setProgress('Asking Wikidata')
    try {
      return await queryArticleTitles(client, pattern, plan.language)
    } catch (error) {
      if (!(error instanceof ServerProblem)) throw error
      if (!failures.length)
        totals.problems.unshift('Wikidata did not answer, so some articles are missing. Update this source later.')
      failures.push(error)
      return []
    }
  }
  return { queryWikidata, failures }
}

async function fetchArticles(context: FetchContext): Promise<void> {
  const { library, sourceId, plan } = context
  const scope = plan.shelf
  const { queryWikidata, failures } = createWikidataAsker(context)
  await fetchTitles(context, 'Fetching makers', plan.makers)
  const isFamousWorks = scope === 'famous'
  await fetchTitles(context, 'Fetching works and subjects', plan.titles, isFamousWorks ? 'work' : undefined)
  if (scope === 'art') {
    await fetchTitles(context, 'Fetching paintings', await queryWikidata(PAINTINGS_PATTERN), 'work')
    await fetchTitles(context, 'Fetching painters', await queryWikidata(PAINTERS_PATTERN))
  }
  if (scope === 'collection') {
    await fetchTitles(context, 'Looking for namesakes', listDisambiguationTitles(context))
    await fetchTitles(context, 'Fetching namesakes', listArtNamesakes(context))
    const workTitles: string[] = []
    for (const makerIds of inBatches(await resolveMakers(context), MAKERS_PER_QUERY))
      workTitles.push(...(await queryWikidata(worksByMakersPattern(makerIds))))
    await fetchTitles(context, 'Fetching the makers’ works', workTitles)
  }
  // What an earlier run fetched, all of which is in `revisions`, may have changed too.
  const storedTitles = sql<string>(library, 'SELECT title FROM revisions WHERE source = ?').pluck().all(sourceId)
  // The art shelf has no titles but Wikidata's.
  if (failures[0] && !storedTitles.length) throw failures[0]
  await fetchTitles(context, 'Checking for changes', storedTitles)
}

/** A pass is one run through the whole plan. Returns the day it began. A source stays `complete` while it is updated. */
function startOrResumePass(library: Library, { id, pass_began: began, complete }: SourceRow): string {
  if (began && Date.now() - Date.parse(began) < MAX_RESUME_AGE_MS) return began
  const today = new Date().toISOString().slice(0, 10)
  clearMarkedTitles(library, id)
  updateSource(library, id, { pass_began: today, ...(!complete && { date: today }) })
  return today
}

export async function runFetch(
  library: Library,
  plan: FetchPlan,
  endpoints: Endpoints,
  onProgress: OnProgress,
  signal: AbortSignal,
): Promise<FetchReport> {
  const site = wikipediaSite(plan.language)
  const path = sourcePathForPlan(plan)
  const source = findSourceForPlan(library, plan) ?? createSource(library, path, NO_FILE_STAMP, plan.name)
  const sourceId = source.id
  const date = startOrResumePass(library, source)
  updateSource(library, sourceId, { ...describeEdition(site), path, format: 'Fetched', recipe: JSON.stringify(plan) })

  let progress: Progress = { stage: 'Fetching', done: 0, total: 0, unit: 'items' }
  function setProgress(stage: string, done = 0, total = 0): void {
    progress = { ...progress, stage, done, total }
  }
  const heartbeat = (waitMessage?: string) => onProgress({ ...progress, stage: waitMessage ?? progress.stage })
  const client = new WikimediaClient(endpoints, heartbeat, signal)
  const wikipedia = new WikipediaApi(client, plan.language)
  const totals: SyncContext['totals'] = { fetched: 0, unchanged: 0, problems: [] }
  const context = { library, sourceId, site, plan, client, wikipedia, totals, setProgress }
  try {
    await fetchArticles(context)
    library.transaction(() => indexTextlessTitles(library, sourceId)).immediate()
    if (plan.pictures) {
      const width = plan.shelf === 'famous' ? FAMOUS_WORK_PICTURE_WIDTH : PICTURE_WIDTH
      await downloadPendingPictures(context, width, (done, total) => setProgress('Fetching pictures', done, total))
    }
  } catch (error) {
    const isEmpty = !readMarkedTitles(library, sourceId).size && !countSourceContents(library, sourceId).articles
    if (isEmpty) removeSource(library, source.name)
    throw error
  }
  // A source's date is the start of its last complete pass, so that nothing in it is older than that date.
  updateSource(library, sourceId, { date, pass_began: null })
  completeSource(library, sourceId)
  const { problems, ...counts } = totals
  return {
    ...countSourceContents(library, sourceId),
    ...counts,
    skipped: problems.length,
    problems: problems.slice(0, MAX_REPORTED_PROBLEMS),
  }
}
