// The plan of a fetch from Wikipedia, and the disclosure that tells the user beforehand what will be sent.
import type { FetchDisclosure, FetchRequest } from '#shared/api/library.ts'
import { formatCount, formatDuration } from '#shared/text.ts'
import type { Endpoints } from './client.ts'
import { CONTACT_REQUIRED, isWikimedia, PICTURES_PER_MINUTE, REQUESTS_PER_MINUTE } from './etiquette.ts'
import { MAX_TITLES_PER_REQUEST } from './wikipedia.ts'

/**
 * Stored as JSON in its source's `recipe` column, so that it can be run again. The inherited `shelf` is the API's
 * name for what to fetch: articles for this collection, on all art, or on famous works.
 */
export interface FetchPlan extends FetchRequest {
  /** The source's name. */
  name: string
  /** The folder of the project that it was made for, or empty if it serves every project. */
  owner: string
  /** Makers' names. One that is not an article's title is searched for. */
  makers: string[]
  /** The titles that articles on works and their subjects might have. */
  titles: string[]
}

export const plannedTitles = ({ makers, titles }: FetchPlan) => [...makers, ...titles]

/** A round figure for the English edition, to estimate how long fetching all art takes. */
const ESTIMATED_ART_ARTICLES = 70_000
const ESTIMATED_PICTURES_PER_MAKER = 5

function describeDataSent({ shelf: scope, language, makers, titles }: FetchPlan, endpoints: Endpoints): string[] {
  const hostOf = (endpoint: string) => URL.parse(endpoint)?.host ?? endpoint
  const wikipedia = hostOf(endpoints.wikipedia.replace('{language}', language))
  const wikidata = hostOf(endpoints.wikidata)
  const makerCount = formatCount(makers.length, 'maker')
  const titleCount = formatCount(titles.length, 'title')
  return {
    collection: [
      `${wikipedia} will be sent the names of ${makerCount}, and ${titleCount} that articles on your works and their subjects might have.`,
      `${wikidata} will be asked which works by those makers have an article.`,
      'The titles come from each record’s title, subject terms, style and technique.',
      'No picture, identifier or other part of a record leaves this computer.',
    ],
    art: [
      `${wikidata} will be asked which paintings and painters have an article, and ${wikipedia} for those articles. Nothing of yours is sent.`,
    ],
    famous: [
      `${wikipedia} will be asked for ${formatCount(makers.length + titles.length, 'article')} on famous paintings and their painters. Nothing of yours is sent.`,
    ],
  }[scope]
}

export function discloseFetch(plan: FetchPlan, endpoints: Endpoints): FetchDisclosure {
  const { shelf: scope, pictures: withPictures, makers } = plan
  const articleCount = scope === 'art' ? ESTIMATED_ART_ARTICLES : plannedTitles(plan).length
  const availablePictures = scope === 'collection' ? ESTIMATED_PICTURES_PER_MAKER * makers.length : articleCount
  const pictureCount = withPictures ? availablePictures : 0
  // Each batch of articles takes two requests, for page info and for text. A few more go to Wikidata.
  const requestCount = (2 * articleCount + pictureCount) / MAX_TITLES_PER_REQUEST + 3
  const seconds = 60 * (requestCount / REQUESTS_PER_MINUTE + pictureCount / PICTURES_PER_MINUTE)
  const api = URL.parse(endpoints.wikipedia.replace('{language}', plan.language))
  const lacksContact = api !== null && isWikimedia(api) && !endpoints.contact
  const statements = [
    ...describeDataSent(plan, endpoints),
    ...(withPictures ? ['Freely licensed lead pictures come from wikimedia.org, after all the text.'] : []),
    ...(endpoints.contact ? [`Each request carries your contact, ${endpoints.contact}, as Wikimedia requires.`] : []),
    ...(lacksContact ? [CONTACT_REQUIRED] : []),
    `A first fetch may take ${formatDuration(seconds)}. It can be stopped and resumed.`,
  ]
  return { statements, titles: scope === 'art' ? [] : plannedTitles(plan), lacksContact }
}

/**
 * Null when an update sends only what was agreed to before. `current` is the plan made afresh from the project's works,
 * or undefined if the project was not found.
 */
export function discloseUpdate(
  stored: FetchPlan,
  current: FetchPlan | undefined,
  endpoints: Endpoints,
): FetchDisclosure | null {
  if (!current) {
    const cause = `The project that this was fetched for (${stored.owner}) was not found, so works imported since are left out.`
    return { statements: [cause, 'To include them, open that project and update again.'], titles: [] }
  }
  const agreed = new Set(plannedTitles(stored))
  const isNew = (title: string) => !agreed.has(title)
  const additions = { ...current, makers: current.makers.filter(isNew), titles: current.titles.filter(isNew) }
  if (!plannedTitles(additions).length) return null
  const [firstStatement, ...otherStatements] = describeDataSent(additions, endpoints)
  const introduction = `The collection has changed since the last fetch. Besides what was sent then, ${firstStatement}`
  return { statements: [introduction, ...otherStatements], titles: plannedTitles(additions) }
}
