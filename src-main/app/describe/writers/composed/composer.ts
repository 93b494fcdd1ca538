// Opens the models that composing needs, reads the house's voice, and decides which sentences a model may see.
import { originalsOf, plainText, type Sentence } from '#shared/description.ts'
import { ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { countWords } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import { sql } from '#platform/project/database.ts'
import type { EngineContext } from '#data/context.ts'
import { openEntailmentModel } from '#methods/language/entailment.ts'
import { type CurrentSources, type ProjectAndLibrary, readCurrentSources } from '../../current-sources.ts'
import { findUnquotableSource, listFreeTexts } from '../../document-terms.ts'
import { readHouseStyle } from '../../house-style.ts'
import { currentVersions } from '../../texts.ts'
import { hasApproval } from '../../versions.ts'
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
function listExampleLabels(context: ProjectAndLibrary, works: string[]): string[] {
  const labels = works.flatMap((work) => {
    const { state, sentences, changes } = currentVersions(context, work).label
    const sources = readCurrentSources(context, work)
    const isUsable =
      state === 'approved' &&
      !changes.length &&
      !sentences.some((sentence) => isConfidential(context, sources, sentence))
    return isUsable && countWords(plainText(sentences)) <= MAX_EXAMPLE_WORDS ? [sentences] : []
  })
  const isByPeople = (label: Sentence[]) => Number(label.some(({ source }) => source.kind === 'person'))
  return labels
    .sort((a, b) => isByPeople(b) - isByPeople(a))
    .slice(0, EXAMPLE_LABELS)
    .map(plainText)
}

/** The style and the examples are read again for each text, since a source may be made private while a batch runs. */
export async function openComposers(context: EngineContext, signal: AbortSignal) {
  const { db } = context.project
  const infer = openEntailmentModel(context, 'now')
  const model = await context.languageModels.open(signal)
  const query = `SELECT work FROM standing_texts WHERE part = 'label' AND language = ? AND state = 'approved' ORDER BY id DESC LIMIT ?`
  const lastApproved = sql<string>(db, query).pluck().all(ORIGINAL_LANGUAGE, LATEST_LABELS_TRIED)

  function composerFor(work: Work): Composer {
    const style = readHouseStyle(db)
    const labels = listExampleLabels(
      context,
      lastApproved.filter((id) => hasApproval(db, id)),
    )
    return { model, infer, work, style, voice: { instructions: style.voice, labels }, signal }
  }
  return { slots: model.slots, composerFor }
}
