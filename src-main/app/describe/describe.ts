// Drafts a work's texts with the sourced writer, and stores the drafts.
import { type DescribeResult, type DraftRequest, type Help, isComposedDraft } from '#shared/api/describe.ts'
import type { WorkFacts } from '#shared/api/facts.ts'
import {
  byPart,
  citedArticles,
  type Description,
  hasText,
  type Part,
  PARTS,
  plainText,
  sentencesOf,
  sourcesOf,
  type Topic,
} from '#shared/description.ts'
import { Problem } from '#shared/problem.ts'
import { countWords } from '#shared/text.ts'
import { mapWithProgress, type ReportProgress } from '#platform/jobs/progress.ts'
import { requireWritable, writeTransaction } from '#platform/project/project.ts'
import { isPictureReplaced, readPictures } from '#data/catalogue/pictures/read-pictures.ts'
import type { EngineContext } from '#data/context.ts'
import { readArticle } from '#data/library/library.ts'
import { listUnscored, type LookModels } from '#methods/captions/look.ts'
import { expectationsOf, gatherDraftEvidence, lookAtWork } from './evidence.ts'
import { toSentence } from './facts/fact.ts'
import { gatherFacts, toPublicFacts } from './facts/gather.ts'
import { toWorkSubject } from './subject.ts'
import { attachBasis, currentVersions, dropUnchanged, readTexts, type RevisedTexts, saveRevision } from './texts.ts'
import { appendVersions, EMPTY_DRAFT, isRedrafted, latestVersions, type TextsChange } from './versions.ts'
import { planComposition } from './writers/composed/plan.ts'
import { type Draft, DRAFTED_PARTS, writeSourced } from './writers/sourced/writer.ts'

async function gather(context: EngineContext, work: string) {
  const evidence = await gatherDraftEvidence(context, work)
  return { ...evidence, facts: await gatherFacts(evidence) }
}
type GatheredEvidence = Awaited<ReturnType<typeof gather>>

function toWorkFacts({ work, subject: { subject, setBy, suggestions }, facts }: GatheredEvidence): WorkFacts {
  const suggestedSubjects = suggestions.map((entry) => toWorkSubject(entry, 'The title or the picture hints at it.'))
  return { work: work.id, subject, subjectSetBy: setBy, suggestedSubjects, facts: toPublicFacts(facts) }
}

export const readFacts = async (context: EngineContext, work: string) => toWorkFacts(await gather(context, work))

/** The stored draft's sources that this computer lacks. Empty if that draft is outdated anyway. */
function listMissingSources(context: EngineContext, { work, picture }: GatheredEvidence, parts: Part[]): string[] {
  const current = currentVersions(context, work.id)
  if (parts.some((part) => current[part].changes.length)) return []
  const stored = byPart((part) => (parts.includes(part) ? current[part].sentences : []))
  const lacksLook =
    !picture?.look &&
    sentencesOf(stored, PARTS)
      .flatMap(sourcesOf)
      .some(({ checkedBy }) => checkedBy)
  const titles = citedArticles(stored).flatMap(({ title }) =>
    !title || readArticle(context.library, title) ? [] : `“${title}”`,
  )
  return [...titles, ...(lacksLook ? ['the picture’s analysis'] : [])]
}

/**
 * Whether the new draft adds nothing that matters: it has the same sentences from the record, the museum's texts and the
 * subject's story, and cites no judged article that the stored draft does not.
 */
function isEquivalentDraft(draft: Partial<Description>, stored: Partial<Description>, { related }: GatheredEvidence) {
  const fromRecord = (description: typeof stored) =>
    sentencesOf(description).filter(
      ({ source, aspect }) =>
        ['record', 'document', 'person'].includes(source.kind) || (source.kind === 'handbook' && aspect === 'story'),
    )
  const cites = (description: typeof stored, title: string) =>
    citedArticles(description).some((source) => source.title === title)
  return (
    fromRecord(stored).every(({ text }) => hasText(sentencesOf(draft), text)) &&
    fromRecord(draft).every(({ text, source }) => !source.title || hasText(sentencesOf(stored), text)) &&
    related.every(({ judged, title }) => !judged || !cites(draft, title) || cites(stored, title))
  )
}

const toDraftVersions = (draft: Partial<Description>, parts: Part[]): RevisedTexts =>
  Object.fromEntries(parts.map((part) => [part, { ...EMPTY_DRAFT, sentences: draft[part] ?? [] }]))

/** A short draft is not padded. It says what would give it more to say. */
function listHelps(
  { picture, subject, facts, articles, museumTexts, style }: GatheredEvidence,
  { label }: Description,
): Help[] {
  if (countWords(plainText(label)) >= style.labelLeast) return []
  const helps: Record<Help, unknown> = {
    look: picture && !picture.look,
    suggestions: facts.some(({ standing, aspect }) => standing === 'suggested' && aspect !== 'colour'),
    subject: !subject.subject && !subject.setBy && subject.suggestions.length,
    articles: !style.factsOnly && !articles.some(({ relation }) => relation === 'author' || relation === 'correct'),
    note: !museumTexts.some(({ use }) => use === 'notes'),
  }
  return (Object.keys(helps) as Help[]).filter((help) => helps[help])
}

function toDescribeResult(
  context: EngineContext,
  evidence: GatheredEvidence,
  unsaved?: TextsChange['texts'],
): DescribeResult {
  const { work, related, picture, subject } = evidence
  const texts = readTexts(context, work.id, unsaved)
  const isStillDraft = texts.standing.content.state === 'draft' || texts.standing.alt.state === 'draft'
  const needsLook =
    picture !== undefined && (!picture.look || listUnscored(picture.look, expectationsOf(work, subject)).length > 0)
  return {
    ...texts,
    ...toWorkFacts(evidence),
    articles: related,
    awaitsCaption: needsLook && isStillDraft,
    lacks: [],
    wouldHelp: listHelps(evidence, texts.description),
  }
}

/** On a computer that lacks their sources, composed drafts can be neither judged nor composed again. */
export function listLackedByComposed(context: EngineContext, evidence: GatheredEvidence): string[] {
  const composed = Object.values(latestVersions(context.project.db, evidence.work.id)).filter(isComposedDraft)
  return listMissingSources(
    context,
    evidence,
    composed.map(({ part }) => part),
  )
}

/** A composed draft is not replaced when its facts change. It is marked, which holds it back from exports. */
function markOutdatedCompositions(
  context: EngineContext,
  result: DescribeResult,
  evidence: GatheredEvidence,
  draft: Draft,
) {
  const composed = PARTS.filter((part) => isComposedDraft(result.standing[part]) && !result.standing[part].isOutdated)
  if (!composed.length || listLackedByComposed(context, evidence).length) return
  for (const { part, isDone } of planComposition(context, evidence, draft))
    if (composed.includes(part) && !isDone)
      Object.assign(result.standing[part], {
        isOutdated: true,
        changes: ['Its facts have changed since it was composed.'],
      })
}

/**
 * Redrafts the texts that no person has edited or approved, and no language model has composed. A draft that differs from
 * the stored one becomes a new version, unless it differs only because this computer lacks some of its sources.
 */
export async function draftWork(context: EngineContext, work: string) {
  const { project } = context
  if (!project.readOnly && (await isPictureReplaced(project.db, work))) await readPictures(project, [work], () => {})
  const evidence = await gather(context, work)
  const draft = writeSourced(evidence.facts, evidence)
  // Read after the awaits above, so that an edit saved while drafting is not overwritten.
  const latest = latestVersions(project.db, work)
  const draftParts = DRAFTED_PARTS.filter((part) => isRedrafted(latest[part]))
  const stored = Object.fromEntries(draftParts.map((part) => [part, latest[part]?.sentences]))
  const redrafted = Object.fromEntries(draftParts.map((part) => [part, draft[part]]))
  const missingSources = listMissingSources(context, evidence, draftParts)
  const keepsStoredDraft = missingSources.length > 0 && isEquivalentDraft(redrafted, stored, evidence)

  const versions = toDraftVersions(keepsStoredDraft ? stored : draft, draftParts)
  const change = dropUnchanged(project.db, attachBasis(context, work, versions))
  if (!project.readOnly && Object.keys(change.texts).length)
    writeTransaction(project, () => appendVersions(project.db, change))
  return {
    evidence,
    draft,
    unsaved: project.readOnly ? change.texts : {},
    lacks: keepsStoredDraft ? missingSources : [],
  }
}

/** A work's texts, after `draftWork`. */
export async function describeWork(context: EngineContext, work: string): Promise<DescribeResult> {
  const { evidence, draft, unsaved, lacks } = await draftWork(context, work)
  const result = { ...toDescribeResult(context, evidence, unsaved), lacks }
  markOutdatedCompositions(context, result, evidence, draft)
  return result
}

/** Replaces a person's text only if it is listed in `discard` and was not saved again while drafting. */
export async function redraftWork(context: EngineContext, work: string, discard: Part[]): Promise<DescribeResult> {
  const { project } = context
  requireWritable(project)
  const before = latestVersions(project.db, work)
  const evidence = await gather(context, work)
  const draft = writeSourced(evidence.facts, evidence)
  const latest = latestVersions(project.db, work)
  const isDraft = (part: Part) => (latest[part] ?? EMPTY_DRAFT).state === 'draft'
  const parts = PARTS.filter((part) =>
    isDraft(part)
      ? part in draft || !isRedrafted(latest[part])
      : discard.includes(part) && latest[part]?.id === before[part]?.id,
  )
  saveRevision(context, work, toDraftVersions(draft, parts), 'Redraft')
  return toDescribeResult(context, evidence)
}

const MAX_ALTERNATIVES_PER_SOURCE = 4

/** The best few unused sentences of each source, with the most trusted source first. */
export async function suggestSentences(context: EngineContext, work: string, topic: Topic) {
  const used = sentencesOf(readTexts(context, work).description)
  const candidates = (await gather(context, work)).facts.filter(
    (fact) =>
      fact.topic === topic &&
      fact.standing === 'stated' &&
      !fact.claim &&
      fact.source.title !== null &&
      !hasText(used, fact.text),
  )
  return [...Map.groupBy(candidates, ({ source }) => source.title).values()].flatMap((ofOneSource) =>
    ofOneSource
      .sort((a, b) => b.interest - a.interest)
      .slice(0, MAX_ALTERNATIVES_PER_SOURCE)
      .map(toSentence),
  )
}

/** A `Problem` with no code, such as an unreadable picture, is reported without stopping the job. */
function toProblemMessages(error: unknown): string[] {
  if (error instanceof Problem && !error.code) return [error.message]
  throw error
}

/** Looks are cached, so a restarted job catches up quickly. */
export async function draftWorks(
  context: EngineContext,
  loadLookModels: () => Promise<LookModels>,
  { works, look: captionsFirst }: DraftRequest,
  report: ReportProgress,
) {
  const problems = await mapWithProgress(works, 'Drafting', report, async (work) => {
    const captionProblems = captionsFirst
      ? await lookAtWork(context, await loadLookModels(), work).then(() => [], toProblemMessages)
      : []
    await describeWork(context, work)
    return captionProblems
  })
  return { drafted: works.length, problems: problems.flat() }
}
