// The composed writer's job: composes works' drafts, several at once on a server, and stores each text as it is finished.
import pLimit from 'p-limit'
import type { ComposeReport, ComposeRequest } from '#shared/api/compose.ts'
import { COMPOSED_WRITER, isComposedDraft } from '#shared/api/describe.ts'
import type { Progress } from '#shared/api/jobs.ts'
import { type Part, plainText } from '#shared/description.ts'
import { Problem } from '#shared/problem.ts'
import { formatList } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import { writeTransaction } from '#platform/project/project.ts'
import type { EngineContext } from '#data/context.ts'
import { draftWork, listLackedByComposed } from '../../describe.ts'
import { attachBasis, currentVersions, type RevisedText } from '../../texts.ts'
import { appendVersions, EMPTY_DRAFT, latestVersions } from '../../versions.ts'
import { openComposers } from './composer.ts'
import { planComposition, type PlannedText } from './plan.ts'
import { type Composer, writeFromNotes } from './write.ts'

/** After so many works in a row have failed, the fault is the model's or the server's, and the job stops. */
const MAX_FAILURES_IN_A_ROW = 3

async function composeWork(
  context: EngineContext,
  composerFor: (work: Work) => Composer,
  { work, parts }: { work: string; parts: Part[] },
  outcome: ComposeReport,
  onWriting: (writing: Progress['writing']) => void,
): Promise<void> {
  const { project } = context
  const { evidence, draft, lacks } = await draftWork(context, work)
  const lacking = [...new Set([...lacks, ...listLackedByComposed(context, evidence)])]
  if (lacking.length)
    return void outcome.problems.push(`${work}: It keeps its drafts, since this computer lacks ${formatList(lacking)}.`)
  const latestOf = (part: Part) => latestVersions(project.db, work)[part] ?? EMPTY_DRAFT

  /** A person may have edited or approved the text while it was being composed. */
  function storeDraft(part: Part, text: RevisedText): boolean {
    if (latestOf(part).state !== 'draft') return false
    writeTransaction(project, () => appendVersions(project.db, attachBasis(context, work, { [part]: text })))
    return true
  }

  // The web description is chosen from the topics.
  const isWanted = ({ part }: PlannedText) => parts.includes(part) || (part !== 'label' && parts.includes('web'))
  for (const { part, brief, digest, isDone } of planComposition(context, evidence, draft).filter(isWanted)) {
    if (!brief && isComposedDraft(latestOf(part)))
      storeDraft(part, { ...EMPTY_DRAFT, sentences: { label: [], web: [], ...draft }[part] })
    if (!brief || isDone) continue
    const composer = composerFor(evidence.work)
    onWriting({ work, part, text: '' })
    const { sentences, faults } = await writeFromNotes(composer, brief, (soFar) =>
      onWriting({ work, part, text: plainText(soFar) }),
    )
    composer.signal.throwIfAborted()
    outcome.verified += sentences.filter(({ composed }) => composed).length
    outcome.failed += faults.length
    // A sourced draft that the model has not changed goes on following its facts.
    const current = currentVersions(context, work)[part]
    if (!isComposedDraft(current) && plainText(current.sentences) === plainText(sentences)) continue
    if (storeDraft(part, { state: 'draft', by: COMPOSED_WRITER, sentences, composedFrom: digest })) outcome.texts++
  }
}

/** A text that is composed already is passed over, so a restarted job catches up quickly. */
export async function composeWorks(
  context: EngineContext,
  { works, parts }: ComposeRequest,
  report: ReportProgress,
  signal: AbortSignal,
): Promise<ComposeReport> {
  const outcome: ComposeReport = { texts: 0, verified: 0, failed: 0, problems: [] }
  let done = 0
  const progress = (writing?: Progress['writing']) =>
    report({ stage: 'Composing', done, total: works.length, unit: 'items', writing })
  progress()
  const { slots, composerFor } = await openComposers(context, signal)
  const bugs: unknown[] = []
  let failuresInARow = 0

  await pLimit(slots).map(works, async (work) => {
    if (signal.aborted || bugs.length || failuresInARow >= MAX_FAILURES_IN_A_ROW) return
    try {
      let hasAsked = false
      await composeWork(context, composerFor, { work, parts }, outcome, (writing) => {
        hasAsked = true
        progress(writing)
      })
      if (hasAsked) failuresInARow = 0
      done++
      progress()
    } catch (error) {
      if (!(error instanceof Problem)) return void bugs.push(error)
      failuresInARow++
      outcome.problems.push(`${work}: ${error.message}`)
    }
  })
  // Every work has ended by now, so none writes to the project after the job.
  if (bugs.length) throw bugs[0]
  if (failuresInARow >= MAX_FAILURES_IN_A_ROW && works.length > failuresInARow)
    outcome.problems.push('Composing has stopped. What was composed is stored, and composing again goes on from there.')
  return outcome
}
