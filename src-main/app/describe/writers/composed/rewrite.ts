// Shorten, Fit to length, Plainer and For children. The text's own sentences are the notes, so its sources carry over.
import {
  type Rewrite,
  REWRITE_NAMES,
  type RewriteProposal,
  type RewriteRequest,
  wordLimitOf,
} from '#shared/api/compose.ts'
import type { WorkTexts } from '#shared/api/describe.ts'
import type { HouseStyle } from '#shared/api/review.ts'
import { PART_NAMES, plainText, type Sentence } from '#shared/description.ts'
import { Problem } from '#shared/problem.ts'
import { countWords, formatCount } from '#shared/text.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import type { EngineContext } from '#data/context.ts'
import { type ProjectAndLibrary, readCurrentSources } from '../../current-sources.ts'
import { describeWork } from '../../describe.ts'
import { REWRITE_TASKS } from '../../lang/en/prompts.ts'
import { currentVersions, saveRevision } from '../../texts.ts'
import type { Brief } from './briefs.ts'
import { isConfidential, openComposers } from './composer.ts'
import { writeFromNotes } from './write.ts'

const SHORTENED_SHARE = 0.7

const FREEDOMS: Record<Rewrite, Pick<Brief, 'isParaphrase' | 'mayOmit'>> = {
  shorten: { mayOmit: true },
  fit: { mayOmit: true },
  plainer: { isParaphrase: true, mayOmit: false },
  children: { isParaphrase: true, mayOmit: true },
}

function chooseLength({ part, how, words }: RewriteRequest, wordCount: number, style: HouseStyle): number {
  if (how === 'shorten') return Math.ceil(SHORTENED_SHARE * wordCount)
  if (how !== 'fit') return Infinity
  const limit = words ?? wordLimitOf(part, style)
  if (!limit) throw new Problem(`The house style gives ${PART_NAMES[part]} no length. Give a number of words.`, 'usage')
  return limit
}

export async function proposeRewrite(
  context: EngineContext,
  request: RewriteRequest,
  report: ReportProgress,
  signal: AbortSignal,
): Promise<RewriteProposal> {
  const { work, part, how } = request
  const progress = (soFar: Sentence[]) =>
    report({ stage: 'Rewording', done: 0, total: 0, unit: 'items', writing: { work, part, text: plainText(soFar) } })
  progress([])
  const notes = (await describeWork(context, work)).description[part]
  if (!notes.length) throw new Problem(`${PART_NAMES[part]} is empty. Write or draft it first.`)
  const before = plainText(notes)
  const unchanged = (remark: string) => ({ ...request, before, sentences: notes, remark })
  const sources = readCurrentSources(context, work)
  const maxWords = chooseLength(request, countWords(before), sources.style)
  if (how === 'fit' && countWords(before) <= maxWords) return unchanged(`It fits in ${maxWords} words already.`)

  // Code words the record, and a decoder's prose has no facts to verify against.
  const isOnlyQuoted = (note: Sentence) =>
    note.aspect === 'record' || note.source.kind === 'model' || isConfidential(context, sources, note)
  const composer = (await openComposers(context, signal)).composerFor(sources.work)
  const brief = { task: REWRITE_TASKS[how](maxWords), notes, isOnlyQuoted, maxWords, ...FREEDOMS[how] }
  const { sentences, faults, ranOutOfRoom } = await writeFromNotes(composer, brief, progress)
  const remarks = [
    faults.length && `${formatCount(faults.length, 'sentence')} of the model’s failed the checks.`,
    ranOutOfRoom && `What did not fit in ${maxWords} words is left out.`,
  ]
  const remark = remarks.filter(Boolean).join(' ')
  if (sentences.length && plainText(sentences) !== before) return { ...request, before, sentences, remark }
  return unchanged(`${remark} The model has no other wording to offer.`.trim())
}

export function acceptRewrite(context: ProjectAndLibrary, proposal: RewriteProposal, by: string): WorkTexts {
  const { work, part, how, before, sentences } = proposal
  if (plainText(currentVersions(context, work)[part].sentences) !== before)
    throw new Problem(`${PART_NAMES[part]} has changed meanwhile, so it was left as it is. Reword it again.`)
  const texts = plainText(sentences) === before ? {} : { [part]: { state: 'edited', by, sentences } }
  return saveRevision(context, work, texts, REWRITE_NAMES[how])
}
