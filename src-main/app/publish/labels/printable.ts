// Decides which wall labels can be printed whole. No text is ever cut or set smaller, so the others are held back.
import type { HeldBack } from '#shared/api/publish.ts'
import { ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { zip } from '#shared/lists.ts'
import { Problem } from '#shared/problem.ts'
import { formatCount } from '#shared/text.ts'
import type { EngineContext } from '#data/context.ts'
import { type ExportedWork, textsIn } from '../exported-work.ts'
import { toHeldBack } from '../hold-back.ts'
import { type LabelOptions, layOutLabels, typesetter } from './label-document.ts'
import type { Fit } from './typesetting-thread.ts'

const MAX_LABELS = 2000

export const LACKS_A_LANGUAGE = 'It is missing or not approved, so the label would lack a language.'

function describeMisfit({ linesOver, hasOverlongWord, hasFonts }: Fit): string | undefined {
  if (!hasFonts) return 'No font on this computer has all its letters. Install one that has, such as a Noto font.'
  if (hasOverlongWord)
    return 'It does not fit: one of its words is wider than the label. Break that word, or choose a larger size.'
  if (linesOver)
    return `It does not fit: the label is ${formatCount(linesOver, 'line')} too long. Shorten it, or choose a larger size.`
  return undefined
}

export async function keepPrintable(context: EngineContext, candidates: ExportedWork[], options: LabelOptions) {
  const { languages } = options
  if (candidates.length > MAX_LABELS)
    throw new Problem(
      `One PDF holds ${MAX_LABELS.toLocaleString('en')} labels at most. Choose a set, or fewer works.`,
      'usage',
    )
  const lackedBy = (work: ExportedWork) => languages.filter((language) => !textsIn(work, language).label)
  const heldBack: HeldBack[] = candidates.flatMap((work) =>
    lackedBy(work).map((language) => toHeldBack(work.id, { part: 'label', language }, LACKS_A_LANGUAGE)),
  )
  const complete = candidates.filter((work) => !lackedBy(work).length)
  const fits = complete.length
    ? await typesetter(context).tryLabels(layOutLabels(context.project, complete, options))
    : []
  const works: ExportedWork[] = []
  for (const [work, fit] of zip(complete, fits)) {
    const reason = describeMisfit(fit)
    if (reason) heldBack.push(toHeldBack(work.id, { part: 'label', language: ORIGINAL_LANGUAGE }, reason))
    else works.push(work)
  }
  return { works, heldBack }
}
