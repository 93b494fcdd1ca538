// What the writers in ./formats are given, and the steps that several of them share.
import type { PublicationFormat, PublishRequest } from '#shared/api/publish.ts'
import { toFileName } from '#shared/files.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import { digestOf } from '#platform/project/digest.ts'
import type { OutputFile } from '#platform/project/outputs.ts'
import type { EngineContext } from '#data/context.ts'
import type { PublishedWork } from '#data/formats/published-work.ts'
import { type ExportedWork, toPublishedWork } from './exported-work.ts'
import type { GatheredTexts } from './gather-texts.ts'

export interface ExportJob extends GatheredTexts, Pick<EngineContext, 'project' | 'threads'> {
  request: PublishRequest
  output: OutputFile
  /** The web address at which the exported folder will be served, without a trailing slash. */
  baseAddress: string
  /** Notes for the user, shown after the export. A writer may add to them. */
  remarks: string[]
  report: ReportProgress
}

/** Each file in ./formats exports one of these, as `write`. */
export type FormatWriter = (job: ExportJob) => Promise<void>

export async function loadWriter(format: PublicationFormat): Promise<FormatWriter> {
  const module: { write: FormatWriter } = await import(`./formats/${format}.ts`)
  return module.write
}

export const titleOf = ({ request, project }: ExportJob) => request.title ?? project.name

export const toJsonFile = (value: object) => `${JSON.stringify(value, null, 2)}\n`

export function* worksWithProgress({ works, report }: ExportJob): Generator<ExportedWork> {
  for (const [done, work] of works.entries()) {
    report({ stage: 'Writing', done, total: works.length, unit: 'items' })
    yield work
  }
}

/** The works in the shape that the serialisers in `data/formats` take. Reports progress. */
export function* publishedWorks(job: ExportJob): Generator<PublishedWork> {
  for (const work of worksWithProgress(job)) yield toPublishedWork(job.project.db, work)
}

/** A name for a work that is safe in a path and in a URL, is unique, and is the same in every export. */
export function toSlug(id: string): string {
  // An accession number such as 1975.1 is safe already. Any other identifier gets a hash to keep it unique.
  const isSafe = /^\d[\d.-]{0,60}\d$/.test(id)
  return isSafe ? id : `${toFileName(id).replace(/[^\w-]/g, '')}-${digestOf(id).slice(0, 8)}`
}
