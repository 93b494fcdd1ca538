import { z } from 'zod'
import type { Article } from '../article.ts'
import { formatCount, formatDuration, formatFileSize } from '../text.ts'
import { outputSchema, takes } from './contract.ts'
import type { Job } from './jobs.ts'

/** A file or fetch that articles came from. `complete` is false while its import is running or was interrupted. */
export interface LibrarySource {
  name: string
  /** A file, a folder, or the URL that was fetched. */
  path: string
  format: string
  /** Such as `English Wikipedia`. `edition`, `date` and `licence` are empty when the source does not state them. */
  edition: string
  date: string
  licence: string
  articles: number
  /** How many titles have no text of their own: redirects, namesakes and bare titles. */
  names: number
  pictures: number
  /** The size of its text and pictures, without the indexes. */
  bytes: number
  artOnly: boolean
  /** ISO time. */
  added: string
  complete: boolean
  /** `fetched` for a source from the network. Otherwise, the state of its file since the import. */
  state: 'fetched' | 'unchanged' | 'changed' | 'missing'
}

export const SOURCE_STATE_NOTES: Record<LibrarySource['state'], string> = {
  fetched: '',
  unchanged: '',
  changed: 'its file has changed',
  missing: 'its file was not found',
}

export function describeContents({
  articles,
  names,
  pictures,
}: Pick<LibrarySource, 'articles' | 'names' | 'pictures'>): string {
  const parts = [
    (articles || !names) && formatCount(articles, 'article'),
    names && formatCount(names, articles ? 'other name' : 'title'),
    pictures && formatCount(pictures, 'picture'),
  ]
  return parts.filter(Boolean).join(', ')
}

export interface SourceReport extends Pick<LibrarySource, 'name' | 'articles' | 'names' | 'pictures'> {
  /** How many items could not be read. `problems` names the first hundred. */
  skipped: number
  problems: string[]
}

export interface FetchReport extends SourceReport {
  /** How many articles were new or had changed. */
  fetched: number
  unchanged: number
}

export interface ImportCost {
  bytes: number
  seconds: number
}

export const describeCost = ({ bytes, seconds }: ImportCost) =>
  `about ${formatFileSize(bytes)} and ${formatDuration(seconds)}`

/** The cost of importing a dump, whole or art only, extrapolated from a short sample on this computer. */
export interface DumpEstimate extends Pick<LibrarySource, 'path' | 'format' | 'edition'> {
  all: ImportCost
  art: ImportCost
}

/** Which articles to fetch: those on the project's collection, on all art, or on two dozen famous paintings. */
export const FETCH_SCOPES = ['collection', 'art', 'famous'] as const
export type FetchScope = (typeof FETCH_SCOPES)[number]

const fetchSchema = z.object({
  /** The scope, under the name that stored fetch plans give it. */
  shelf: z.enum(FETCH_SCOPES),
  language: z
    .string()
    .regex(/^(?:simple|[a-z]{2,3}(?:-[a-z]+)*)$/, 'Give an edition’s code, such as en or de.')
    .default('en'),
  pictures: z.boolean().default(true),
})
export type FetchRequest = z.infer<typeof fetchSchema>

/** What a fetch would send, and to whom. */
export interface FetchDisclosure {
  statements: string[]
  /** Every word of the project that would leave the computer. */
  titles: string[]
  /** Set if the fetch would be refused until the user gives a contact. */
  lacksContact?: boolean
}

export interface ArticlePictureInfo {
  /** A `data:` URL. */
  image: string
  credit: string
  licence: string
  url: string
}

/** An article, laid out for reading. */
export interface ArticleView extends Omit<Article, 'text'> {
  /** A heading has a `level`, from 2. A `link` is the title of an article that the library has. */
  blocks: { level?: number; parts: { text: string; link?: string }[] }[]
  picture: ArticlePictureInfo | null
  /** Its Wikidata id. */
  qid: string | null
  revision: number | null
  /** Why only part of the article is shown, or null if it is complete. */
  notice: string | null
}

export interface BundleContents {
  parts: { name: string; bytes: number }[]
  /** Names of the sources in the user's library. A project's own library is never included. */
  sources: string[]
  /** Standard models that are not on this computer, and so are left out. */
  lacking: string[]
}

/** A library that a bundle replaced. It is stored in the data folder, and can be restored. */
export interface ReplacedLibrary {
  file: string
  /** When it was replaced. */
  replaced: string
  sources: string[]
  articles: number
  bytes: number
}

const paths = z.array(z.string()).min(1)
const nameSchema = z.object({ name: z.string() })
const titleSchema = z.object({ title: z.string() })

export const libraryCalls = {
  'library.sources': takes(z.void()).returns<LibrarySource[]>(),
  'library.estimate': takes(z.object({ paths })).returns<DumpEstimate[]>(),
  'library.add': takes(z.object({ paths, artOnly: z.boolean().default(false) })).returns<Job<SourceReport[]>>(),
  'library.disclose': takes(fetchSchema).returns<FetchDisclosure>(),
  'library.fetch': takes(fetchSchema).returns<Job<FetchReport>>(),
  /** What an update would send beyond the source's previous fetch, or null if nothing. */
  'library.discloseUpdate': takes(nameSchema).returns<FetchDisclosure | null>(),
  /** Resumes an interrupted import, imports a changed file again, or fetches changed articles. */
  'library.update': takes(nameSchema).returns<Job<SourceReport[] | FetchReport>>(),
  'library.remove': takes(nameSchema).returns(),
  'library.article': takes(titleSchema).returns<Article | null>(),
  'library.read': takes(titleSchema).returns<ArticleView | null>(),
  /** Counts the article pictures that are not embedded yet, which Look up therefore cannot match. */
  'library.countUnindexed': takes(z.void()).returns<number>(),
  'library.indexPictures': takes(z.void()).returns<Job>(),

  'bundle.contents': takes(z.void()).returns<BundleContents>(),
  'bundle.write': takes(outputSchema).returns<Job<{ bytes: number }>>(),
  'bundle.open': takes(z.object({ path: z.string(), replace: z.boolean().default(false) })).returns<
    Job<{ models: string[]; sources: string[] }>
  >(),
  /** The sources that opening a bundle would replace. */
  'bundle.wouldReplace': takes(z.void()).returns<LibrarySource[]>(),
  'bundle.replaced': takes(z.void()).returns<ReplacedLibrary[]>(),
  'bundle.bringBack': takes(z.object({ file: z.string() })).returns<Job<{ sources: string[] }>>(),
  'bundle.discard': takes(z.object({ file: z.string() })).returns(),
}
