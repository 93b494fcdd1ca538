import {
  isRecogniser,
  MAKERS,
  type Method,
  METHODS,
  QUERY_KINDS,
  type QueryKind,
  RANKER,
  RECOGNISER,
  type RetrieverInfo,
  retrieverName,
} from '#shared/api/retrieve.ts'
import type { Candidate } from '#shared/article.ts'
import { Problem } from '#shared/problem.ts'
import type { Work } from '#shared/work.ts'
import { mapReporting, type Report } from '../../jobs/progress.ts'
import { inThread, startThread, type Thread } from '../../jobs/threads.ts'
import type { Published } from '../../ml/runtime/models.ts'
import type { ModelWorker } from '../../ml/runtime/worker.ts'
import { idInUse, listTrained } from '../../ml/train/trained.ts'
import type { Database } from '../../project/database.ts'
import type { Project } from '../../project/project.ts'
import { readWork } from '../catalogue/works.ts'
import { decodersIn, requireDecoder } from '../explain/decode.ts'
import type { Encoder } from '../recognise/encoder.ts'
import { predictionOf } from '../recognise/stored.ts'
import type { Library } from '../wiki/library.ts'
import { maskedWords, papersQuery, sightingOf } from './from-picture.ts'
import { asCandidates } from './hits.ts'
import { pictureQuery, type Query, recordQuery } from './query.ts'
import { rankerInUse, rankWith } from './ranker/ranker.ts'
import { inLibrary, openRecogniser, recogniserLearnt, recogniseWork } from './recognised.ts'
import { hitsOf, runNames } from './runs.ts'
import type { MatchingTasks } from './thread.ts'

export type Matcher = Thread<MatchingTasks>

/** Starts the thread that matches records with articles. It keeps what it has learnt of the library between calls. */
export function startMatcher(host?: object): Matcher {
  return startThread<MatchingTasks>(new URL('./thread.ts', import.meta.url), host)
}

/** What is known, with or without a project. */
export interface Knowledge {
  project: Project | null
  library: Library
  matcher: Matcher
  /** The id of the encoder whose predictions count. */
  model: string
  worker: ModelWorker
  published: Published
  /** Fails if the picture model is missing, so only what needs it asks. */
  encoder(): Encoder
}

/** Where knowledge of a work comes from. */
export interface Sources extends Knowledge {
  project: Project
}

const TITLES: Record<Method, string> = { linked: 'Docent’s linker', bm25: 'BM25', drqa: 'DrQA' }

const READS: Record<QueryKind, string> = {
  record: 'the record',
  picture: 'the picture',
  'picture+masked': 'the picture and a decoder’s sentences',
}

type BuiltIn = { method: Method; kind: QueryKind }
const BUILT_IN = new Map<string, BuiltIn>(
  QUERY_KINDS.flatMap((kind) => METHODS.map((method) => [retrieverName(method, kind), { method, kind }] as const)),
)

const rankerTitle = (db: Database) =>
  idInUse(db, RANKER) ? 'Your trained ranker' : 'Your trained ranker (not in use, so the linker answers)'

export function listRetrievers(db: Database): RetrieverInfo[] {
  return [
    ...[...BUILT_IN]
      .filter(([, { kind }]) => kind !== 'picture+masked' || decodersIn(db).length)
      .map(([name, { method, kind }]) => ({
        name,
        title: `${TITLES[method]}, from ${READS[kind]}`,
        isImported: false,
      })),
    ...(listTrained(db).some(({ skill }) => skill === RANKER)
      ? [{ name: RANKER, title: rankerTitle(db), isImported: false }]
      : []),
    {
      name: RECOGNISER,
      title: `${idInUse(db, RECOGNISER) ? 'Your trained' : 'The untrained'} recogniser`,
      isImported: false,
    },
    { name: MAKERS, title: 'The makers whom the picture resembles', isImported: false },
    ...runNames(db).map((name) => ({ name, title: name, isImported: true })),
  ]
}

/** Sees that a retriever exists, and builds any index that it lacks, in a thread of its own. */
export async function prepareRetriever(sources: Sources, retriever: string, report: Report): Promise<void> {
  const { project, library } = sources
  const names = listRetrievers(project.db).map(({ name }) => name)
  if (retriever === RANKER && !names.includes(RANKER))
    throw new Problem('No ranker has been trained yet. Train one in Train, or with "docent train PROJECT ranker".')
  if (BUILT_IN.has(retriever) && !names.includes(retriever)) requireDecoder(sources, 'conditional')
  if (!names.includes(retriever))
    throw new Problem(`There is no retriever "${retriever}". Choose one of: ${names.join(', ')}.`, 'usage')
  if (isRecogniser(retriever)) await openRecogniser(sources, { urgency: 'background', split: 'train', report })
  if (BUILT_IN.get(retriever)?.method !== 'drqa') return
  const progress = (done: number, total: number) => report({ stage: 'Indexing for DrQA', done, total, unit: 'items' })
  await inThread(startMatcher({ progress }), (tasks) => tasks.index(library.name))
}

async function queryFor(sources: Sources, work: Work, { method, kind }: BuiltIn): Promise<Omit<Query, 'top'> | null> {
  if (kind === 'record') return recordQuery(work, predictionOf(sources.project, sources.model, work.id)?.subjects)
  const sighting = sightingOf(sources, work.id)
  if (!sighting) return null
  // The linker takes the maker and the subjects as they are, so objects would only cost it time.
  const query =
    method === 'linked' ? pictureQuery(sighting.prediction) : (await papersQuery(sources, sighting, 'background')).query
  return kind === 'picture'
    ? query
    : { ...query, text: `${query.text}, ${await maskedWords(sources, sighting, 'background')}` }
}

/** The articles that a prepared retriever proposes for a work, best first. Judgements play no part. */
export async function retrieve(sources: Sources, id: string, retriever: string, top: number): Promise<Candidate[]> {
  const { project, library, matcher } = sources
  const work = readWork(project.db, id)
  if (retriever === RANKER) return rankWith(sources, rankerInUse(project), work, top)
  if (isRecogniser(retriever)) {
    const answers = sightingOf(sources, id) && (await recogniseWork(sources, id, top))
    const wanted = answers?.filter(({ relation }) => retriever !== MAKERS || relation === 'author')
    return inLibrary(sources, wanted ?? []).slice(0, top)
  }
  const builtIn = BUILT_IN.get(retriever)
  if (!builtIn)
    return asCandidates(library, hitsOf(project.db, retriever, id).slice(0, top), `From the run ${retriever}.`)

  const query = await queryFor(sources, work, builtIn)
  return query ? matcher.tasks.match(library.name, builtIn.method, { ...query, top }) : []
}

/** The works that a figure for these retrievers must leave out, since one of them was trained on them. */
export function trainedOn(project: Project, retrievers: string[], works: string[]): string[] {
  const ranker = retrievers.includes(RANKER) ? rankerInUse(project) : undefined
  const hasSeen = retrievers.some(isRecogniser) ? recogniserLearnt(project) : undefined
  return works.filter((work) => ranker?.hasTrainedOn(readWork(project.db, work)) || hasSeen?.(work))
}

/** A retriever's answer for each of many works. */
export async function retrieveAll(sources: Sources, works: string[], retriever: string, top: number, report: Report) {
  await prepareRetriever(sources, retriever, report)
  const ask = async (work: string) => [work, await retrieve(sources, work, retriever, top)] as const
  return new Map(await mapReporting(works, `Retrieving with ${retriever}`, report, ask))
}
