// Decides what is to be composed for a work, and whether a stored composed draft is still of those facts.
import { byTopic, type Part, type Sentence, toldIn, TOPICS } from '#shared/description.ts'
import { digestOf } from '#platform/project/digest.ts'
import { parseBasis } from '../../basis.ts'
import type { ProjectAndLibrary } from '../../current-sources.ts'
import type { DraftEvidence } from '../../facts/fact.ts'
import { currentVersions } from '../../texts.ts'
import { EMPTY_DRAFT } from '../../versions.ts'
import type { Draft } from '../sourced/writer.ts'
import { type Brief, labelBrief, topicBrief } from './briefs.ts'

export interface PlannedText {
  part: Part
  /** Undefined if the sourced draft is to stay. */
  brief: Brief | undefined
  /** Of all that the brief was made from. */
  digest: string
  /** Whether the stored draft was composed from this brief, and its sources still stand. */
  isDone: boolean
}

/** The label first, since a curator waits for that. The web description is chosen from the topics, composed or not. */
export function planComposition(
  context: ProjectAndLibrary,
  { work, style }: Pick<DraftEvidence, 'work' | 'style'>,
  sourced: Draft,
): PlannedText[] {
  const stored = currentVersions(context, work.id)
  const isDraft = (part: Part) => stored[part].state === 'draft'
  const drafts = TOPICS.filter(isDraft).map((topic) => [topic, { ...EMPTY_DRAFT, sentences: sourced[topic] }])
  const current = currentVersions(context, work.id, Object.fromEntries(drafts))
  const withoutRepeats = (sentences: Sentence[]) => [...new Map(sentences.map((one) => [one.text, one])).values()]
  const topics = byTopic((topic) => withoutRepeats(current[topic].sentences.flatMap(toldIn)))

  return (['label', ...TOPICS] as const).filter(isDraft).map((part) => {
    const brief = part === 'label' ? labelBrief(topics, work, style) : topicBrief(topics[part], work, style)
    const notes = [...(brief?.notes ?? []), ...(brief?.background ?? [])].map(({ text }) => text)
    const digest = digestOf([notes.sort(), brief?.maxWords, work.title, work.maker, work.date])
    const { basis, changes } = stored[part]
    return { part, brief, digest, isDone: parseBasis(basis).composedFrom === digest && !changes.length }
  })
}
