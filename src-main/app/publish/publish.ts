// Exports descriptions: checks the request, gathers the texts, and hands them to the format's writer.
import {
  formatHeldBack,
  type HeldBack,
  needsAddress,
  PUBLICATION_FORMATS,
  type PublicationScope,
  type PublishReport,
  type PublishRequest,
} from '#shared/api/publish.ts'
import { MAIN_PARTS, PARTS } from '#shared/description.ts'
import { extensionOf } from '#shared/files.ts'
import { Problem } from '#shared/problem.ts'
import { formatCount } from '#shared/text.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import { requireEmptyFolder } from '#platform/project/atomic-write.ts'
import type { Home } from '#platform/project/home.ts'
import { type OutputFile, requireReplaceable } from '#platform/project/outputs.ts'
import { type Project, requireWritable } from '#platform/project/project.ts'
import { countWorks } from '#data/catalogue/works.ts'
import type { EngineContext } from '#data/context.ts'
import { describeWork } from '#app/describe/describe.ts'
import { readTexts } from '#app/describe/texts.ts'
import { allTexts } from './exported-work.ts'
import { loadWriter } from './format-writer.ts'
import { type GatheredTexts, gatherTexts } from './gather-texts.ts'
import { LACKS_A_LANGUAGE } from './labels/printable.ts'
import { remarkOnWarnings } from './open-warnings.ts'
import { listHeadedTexts, resolveReturnColumns } from './return-file.ts'

/** Counts approved texts only, because counting unapproved ones would mean drafting them. */
export async function countPublishable(context: EngineContext, scope: PublicationScope) {
  const columns = resolveReturnColumns(context.project.db, scope.returnColumns)
  // A return file that has no headers yet is counted like a JSON export, with every kind of text.
  const format = scope.format === 'return' && !listHeadedTexts(columns).length ? 'json' : scope.format
  const approvedScope = { ...scope, format, unapproved: false }
  const { works, workCount, heldBack } = await gatherTexts(context, approvedScope, {
    readWorkTexts: (id) => readTexts(context, id),
  })
  // A label that lacks an approval in one language is printed all the same, if unapproved texts are wanted.
  const stillHeldBack = heldBack.filter(({ reason }) => !(scope.unapproved && reason === LACKS_A_LANGUAGE))
  return { works: workCount, texts: allTexts(works).length, heldBack: stillHeldBack }
}

/** Warns of exported texts that are unapproved, outdated, or under another licence than the museum's. */
function buildRemarks({ works, style: { licence } }: GatheredTexts): string[] {
  const texts = allTexts(works)
  const otherwiseLicensed = texts.filter((text) => text.licence !== licence)
  const warnings: [count: number, warning: string][] = [
    [texts.filter(({ approvedBy }) => !approvedBy).length, 'not approved, and marked so'],
    [texts.filter(({ isOutdated }) => isOutdated).length, 'edited, and older than a change to its facts'],
    [otherwiseLicensed.length, `not under “${licence}” alone, because of a source’s wording. Keep the credits`],
  ]
  return warnings.flatMap(([count, warning]) =>
    count ? `${formatCount(count, 'text is', 'texts are')} ${warning}.` : [],
  )
}

function emptyExportProblem({ format, path, unapproved, again }: PublishRequest, heldBack: HeldBack[]): Problem {
  if (heldBack.length) {
    const summary = `Every text is held back, so ${path} was not written.`
    return new Problem([summary, ...formatHeldBack(heldBack).slice(0, 10)].join('\n'))
  }
  if (format === 'return' && !again)
    return new Problem(
      `Nothing has been approved since the last return file, so ${path} was not written. Use --again for all that is approved.`,
    )
  const nextStep = unapproved
    ? 'Draft some first'
    : 'Approve some first, or include those that are not approved (--unapproved)'
  return new Problem(
    `There is no ${unapproved ? '' : 'approved '}text to publish, so ${path} was not written. ${nextStep}.`,
  )
}

/** A key for what an export holds. It is stored with the file's path, so that no other kind of export overwrites the file. */
function exportKind(
  { db }: Project,
  { format, parts, languages = [], layout, ownColumns, works }: PublishRequest,
): string {
  const scope = works.length < countWorks(db) ? 'selection' : 'collection'
  // An export of all texts keeps one key, however many kinds of text there are.
  const texts = parts.length === PARTS.length ? MAIN_PARTS : parts
  const options = [...(ownColumns ? ['own columns'] : []), ...languages, ...(format === 'wall-labels' ? [layout] : [])]
  return [format, scope, ...texts.toSorted(), ...options].join(' ')
}

/** Checks that the export may be written to its path, so that a refusal comes before any slow work. */
export async function requirePublicationOutput(home: Home, project: Project, request: PublishRequest) {
  const { path, format, replace } = request
  if (['return', 'csv', 'xlsx'].includes(format) && extensionOf(path) === 'xls')
    throw new Problem(`Docent does not write the old Excel format. End the name of ${path} in .xlsx or .csv.`, 'usage')
  const output: OutputFile = { home, project, path, kind: exportKind(project, request), replace }
  const isSingleFile = Boolean(PUBLICATION_FORMATS[format].extension)
  await (isSingleFile ? requireReplaceable(output) : requireEmptyFolder(path))
  return output
}

export async function publish(
  context: EngineContext,
  home: Home,
  request: PublishRequest,
  report: ReportProgress,
): Promise<PublishReport> {
  const { project } = context
  const { path, format, base: baseAddress = '' } = request
  const output = await requirePublicationOutput(home, project, request)
  if (needsAddress(format) && !baseAddress)
    throw new Problem('Give the web address that the folder will have, with --base.', 'usage')
  if (format === 'return') requireWritable(project)
  const readWorkTexts = (id: string) => (request.unapproved ? describeWork(context, id) : readTexts(context, id))
  const gathered = await gatherTexts(context, request, { readWorkTexts, report })
  const { works, workCount, heldBack } = gathered
  if (!workCount) throw emptyExportProblem(request, heldBack)

  const remarks = [...(await remarkOnWarnings(context, works, report)), ...buildRemarks(gathered)]
  const write = await loadWriter(format)
  await write({
    ...gathered,
    project,
    threads: context.threads,
    request,
    output,
    baseAddress: baseAddress.replace(/\/+$/, ''),
    remarks,
    report,
  })
  return { path, works: workCount, texts: allTexts(works).length, heldBack, remarks }
}
