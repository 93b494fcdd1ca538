// Opens the models that composing needs, reads the house's voice, and decides which sentences a model may see.
import { originalsOf, plainText, type Sentence } from '#shared/description.ts'
import { countWords } from '#shared/text.ts'
import { sql } from '#platform/project/database.ts'
import type { EngineContext } from '#data/context.ts'
import { openEntailmentModel } from '#methods/language/entailment.ts'
import { type CurrentSources, type ProjectAndLibrary, readCurrentSources } from '../../current-sources.ts'
import { findUnquotableSource, listFreeTexts } from '../../document-terms.ts'
import { readHouseStyle } from '../../house-style.ts'
import { currentVersions } from '../../texts.ts'
import type { Composer } from './write.ts'

/** Whether a person's sentence has wording from a private column, or from a document that may not be quoted. */
export function isConfidential({ project }: ProjectAndLibrary, sources: CurrentSources, sentence: Sentence): boolean {
  const isRestricted = (original: Sentence) =>
    ['private', 'unquotable', 'withdrawn'].includes(sources.restrictionOn(original, undefined))
  return (
    originalsOf(sentence).some(isRestricted) || !!findUnquotableSource(project.db, sentence, listFreeTexts(sources))
  )
}

const EXAMPLE_LABELS = 2
const LATEST_LABELS_TRIED = 12
const MAX_EXAMPLE_WORDS = 120

/** The latest approved labels. Those that people had a hand in come first, since they have most of the house's voice. */
function listExampleLabels(context: ProjectAndLibrary): string[] {
  const query = `SELECT work FROM standing_texts WHERE part = 'label' AND state = 'approved' ORDER BY id DESC LIMIT ?`
  const works = sql<string>(context.project.db, query).pluck().all(LATEST_LABELS_TRIED)
  const labels = works.flatMap((work) => {
    const { sentences, changes } = currentVersions(context, work).label
    const sources = readCurrentSources(context, work)
    const isUsable = !changes.length && !sentences.some((sentence) => isConfidential(context, sources, sentence))
    return isUsable && countWords(plainText(sentences)) <= MAX_EXAMPLE_WORDS ? [sentences] : []
  })
  const isByPeople = (label: Sentence[]) => Number(label.some(({ source }) => source.kind === 'person'))
  return labels
    .sort((a, b) => isByPeople(b) - isByPeople(a))
    .slice(0, EXAMPLE_LABELS)
    .map(plainText)
}

export async function openComposer(context: EngineContext, signal: AbortSignal): Promise<Omit<Composer, 'work'>> {
  const style = readHouseStyle(context.project.db)
  const infer = openEntailmentModel(context, 'now')
  const model = await context.languageModels.open(signal)
  return { model, infer, style, voice: { instructions: style.voice, labels: listExampleLabels(context) }, signal }
}
