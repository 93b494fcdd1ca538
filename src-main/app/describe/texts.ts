// Reads a work's texts, refreshed against the current facts, and saves revisions. No model runs, so it is synchronous.
import { isDeepStrictEqual } from 'node:util'
import type { WorkTexts } from '#shared/api/describe.ts'
import { byPart, type Part, PART_NAMES, plainText, type Sentence } from '#shared/description.ts'
import { displayTitle } from '#shared/work.ts'
import type { Database } from '#platform/project/database.ts'
import { type Project, writeTransaction } from '#platform/project/project.ts'
import { addUndoStep } from '#platform/project/undo.ts'
import { readWork } from '#data/catalogue/works.ts'
import { type Basis, buildBasis, listChangesSince, parseBasis } from './basis.ts'
import { carryOverCorrections } from './corrections.ts'
import { type CurrentSources, type ProjectAndLibrary, readCurrentSources } from './current-sources.ts'
import { refreshSentences } from './refresh.ts'
import {
  appendVersions,
  applyRevision,
  countVersions,
  EMPTY_DRAFT,
  isRedrafted,
  latestVersions,
  type NewVersion,
  readAllVersions,
  reviseTextsCommand,
  type StoredVersion,
  type TextsChange,
} from './versions.ts'
import { draftWallLabel, draftWebDescription } from './writers/sourced/readers.ts'

interface CurrentVersion extends NewVersion {
  at?: string
  /** One message for each fact that has changed since the text was saved. */
  changes: string[]
  /** The text as it was saved, if refreshing has altered it. */
  was?: string
}

const correctionMessage = (part: Part) => `A sentence that it shares was corrected in ${PART_NAMES[part]}.`

function refreshVersion(
  part: Part,
  version: NewVersion,
  sources: CurrentSources,
  history: StoredVersion[],
): CurrentVersion {
  const basis = parseBasis(version.basis)
  // A draft follows every correction silently. A person's text follows those made since it was saved, and says so.
  const isDraft = version.state === 'draft'
  const versionCountAtSave = isDraft ? 0 : (basis.seen ?? Infinity)
  const corrected = carryOverCorrections(part, version.sentences, history, versionCountAtSave)
  const sentences = refreshSentences(corrected.sentences, sources, basis)
  const changes = listChangesSince(basis, version.sentences, sources)
  if (!isDraft) changes.push(...corrected.correctedIn.map(correctionMessage))
  const previousText = plainText(isDraft ? corrected.sentences : version.sentences)
  const isRefreshed = plainText(sentences) !== previousText
  if (isRefreshed && !changes.length) changes.push('It no longer agreed with the record or its sources.')
  if (version.state === 'approved' && !basis.record) changes.push('What it was approved against is not known.')
  return {
    ...version,
    sentences,
    changes: version.sentences.length ? changes : [],
    ...(isRefreshed && { was: previousText }),
  }
}

/**
 * The latest version of each text, refreshed. Until a person edits them, or the label is composed, the wall label and
 * the web description are chosen from the topics on each read, and are not stored.
 */
export function currentVersions(
  context: ProjectAndLibrary,
  work: string,
  unsaved: TextsChange['texts'] = {},
): Record<Part, CurrentVersion> {
  const { db } = context.project
  const sources = readCurrentSources(context, work)
  const latest = { ...latestVersions(db, work), ...unsaved }
  const history = readAllVersions(db, work)
  const current = byPart((part) => refreshVersion(part, latest[part] ?? EMPTY_DRAFT, sources, history))
  const topics = byPart((part) => current[part].sentences)
  const asDraft = (sentences: Sentence[]) => ({ ...EMPTY_DRAFT, sentences, changes: [] })
  if (isRedrafted(current.label)) current.label = asDraft(draftWallLabel(topics, sources.style))
  if (current.web.state === 'draft') current.web = asDraft(draftWebDescription(topics, sources.style))
  return current
}

export function readTexts(context: ProjectAndLibrary, work: string, unsaved?: TextsChange['texts']): WorkTexts {
  const current = currentVersions(context, work, unsaved)
  return {
    work,
    description: byPart((part) => current[part].sentences),
    standing: byPart((part) => {
      const { state, by, at = current.content.at ?? '', changes, was } = current[part]
      return { state, by, at, isOutdated: changes.length > 0, changes, was }
    }),
  }
}

/** A change of library id or version count (`seen`) alone does not make a new version, so both are blanked. */
const comparableForm = ({ state, sentences, basis }: NewVersion) => [
  state,
  sentences,
  { ...parseBasis(basis), library: null, seen: null },
]

/** Keeps only the texts that differ from their latest stored version. */
export function dropUnchanged(db: Database, { work, texts }: TextsChange): TextsChange {
  const latest = latestVersions(db, work)
  const isSame = (part: Part, text: NewVersion) =>
    latest[part] && isDeepStrictEqual(comparableForm(latest[part]), comparableForm(text))
  const changed = Object.entries(texts).filter(([part, text]) => !isSame(part as Part, text))
  return { work, texts: Object.fromEntries(changed) }
}

export type RevisedText = Omit<NewVersion, 'basis'> & Pick<Basis, 'composedFrom'>
export type RevisedTexts = Partial<Record<Part, RevisedText>>

/** Gives each text a basis: a snapshot of the current facts. */
export function attachBasis(context: ProjectAndLibrary, work: string, texts: RevisedTexts): TextsChange {
  const { db } = context.project
  const sources = readCurrentSources(context, work)
  const libraryIds = Object.values(latestVersions(db, work)).map(({ basis }) => parseBasis(basis).library)
  const colleaguesLibraryId = libraryIds.find((library) => library && library !== sources.libraryId)
  const versions = Object.entries(texts).map(([part, { state, by, sentences, composedFrom }]) => {
    const versionCount = state === 'draft' ? undefined : countVersions(db, work)
    const basis = { ...buildBasis(sources, sentences, colleaguesLibraryId), seen: versionCount, composedFrom }
    return [part, { state, by, sentences, basis: JSON.stringify(basis) }]
  })
  return { work, texts: Object.fromEntries(versions) as TextsChange['texts'] }
}

/** Stores a person's change, and returns its reversal if anything differs. A replaced draft is stored first, so that the history keeps it. */
export function storeRevision(context: ProjectAndLibrary, work: string, texts: RevisedTexts): TextsChange[] {
  const { db } = context.project
  const current = currentVersions(context, work)
  const withBasis = attachBasis(context, work, texts)
  const differing = dropUnchanged(db, withBasis).texts
  const parts = (Object.keys(texts) as Part[]).filter((part) => differing[part] ?? current[part].changes.length)
  if (!parts.length) return []
  const drafts = parts.filter((part) => current[part].state === 'draft').map((part) => [part, current[part]] as const)
  appendVersions(db, dropUnchanged(db, { work, texts: Object.fromEntries(drafts) }))
  return [applyRevision(db, { work, texts: Object.fromEntries(parts.map((part) => [part, withBasis.texts[part]])) })]
}

/** Runs `store`, which returns the reversals of what it stored, as one transaction and one undo step. */
export function saveAsOneStep(project: Project, summary: string, store: () => TextsChange[]): void {
  writeTransaction(project, () => {
    const reversals = store()
    const [first] = reversals
    if (first)
      addUndoStep(project.db, { kind: reviseTextsCommand.kind, summary, place: { work: first.work } }, reversals)
  })
}

export const stepSummary = ({ db }: Project, work: string, actionName: string) =>
  `${actionName} of “${displayTitle(readWork(db, work))}”`

export function saveRevision(
  context: ProjectAndLibrary,
  work: string,
  texts: RevisedTexts,
  actionName: string,
): WorkTexts {
  const { project } = context
  saveAsOneStep(project, stepSummary(project, work, actionName), () => storeRevision(context, work, texts))
  return readTexts(context, work)
}
