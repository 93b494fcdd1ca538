import { Check, CircleHelp, TriangleAlert } from '@lucide/vue'
import type { Support } from '#shared/api/review.ts'

/** How each verdict is shown. The gravest has the lowest `rank`. */
export const VERDICTS = {
  contradicted: { rank: 0, icon: TriangleAlert, name: 'Contradicted', colour: 'var(--accent)' },
  'not found': { rank: 1, icon: CircleHelp, name: 'Not found', colour: 'var(--warning)' },
  supported: { rank: 2, icon: Check, name: 'Supported', colour: 'var(--success)' },
}

export const gravestFirst = <Sentence extends Support>(sentences: Sentence[]) =>
  sentences.toSorted((a, b) => VERDICTS[a.verdict].rank - VERDICTS[b.verdict].rank)

/** `1 contradicted, 2 not found, 9 supported`. */
export function summariseVerdicts(sentences: Support[]): string {
  const groups = Map.groupBy(gravestFirst(sentences), ({ verdict }) => verdict)
  return Array.from(groups, ([verdict, { length }]) => `${length} ${verdict}`).join(', ')
}
