// A warning stops no approval, so the report of an export names the texts that went out with one.
import type { Finding } from '#shared/api/review.ts'
import { PART_NAMES, PARTS } from '#shared/description.ts'
import { formatCount, formatFirstFew } from '#shared/text.ts'
import { mapWithProgress, type ReportProgress } from '#platform/jobs/progress.ts'
import type { EngineContext } from '#data/context.ts'
import { checkTexts } from '#app/describe/checks/check.ts'
import type { ExportedWork } from './exported-work.ts'

const CHECKS_OF_FACTS: Finding['check'][] = ['source', 'record', 'unsourced', 'doubt', 'life', 'ethnicity', 'article']

/** Sourced sentences pass these checks, so only a work with a person's or a decoder's is checked. */
export async function remarkOnWarnings(context: EngineContext, works: ExportedWork[], report: ReportProgress) {
  const touched = works.filter(({ texts }) =>
    Object.values(texts).some(
      ({ writtenBy, sentences }) => writtenBy !== 'machine' || sentences.some(({ source }) => source.kind === 'model'),
    ),
  )
  const warned = await mapWithProgress(touched, 'Checking texts', report, async ({ id, texts }) => {
    const findings = (await checkTexts(context, id)).filter(({ check }) => CHECKS_OF_FACTS.includes(check))
    const parts = PARTS.filter((part) => texts[part] && findings.some((finding) => finding.part === part))
    return parts.map((part) => `${id} (${PART_NAMES[part]})`)
  })
  const names = warned.flat()
  return names.length
    ? [`${formatCount(names.length, 'text has', 'texts have')} a warning in Checks: ${formatFirstFew(names)}.`]
    : []
}
