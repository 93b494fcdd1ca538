// "Check my text": compares each sentence of a work's texts, or of its earlier description, with all of its sources.
import type { TextEdit } from '#shared/api/describe.ts'
import type { AuditedWork, CheckedSentence, Support } from '#shared/api/review.ts'
import { PROSE_PARTS, type Sentence } from '#shared/description.ts'
import { splitParagraphs, splitSentences } from '#shared/sentences.ts'
import { normaliseSpace } from '#shared/text.ts'
import { mapWithProgress, type ReportProgress } from '#platform/jobs/progress.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import { readWork } from '#data/catalogue/works.ts'
import type { EngineContext } from '#data/context.ts'
import { ENGLISH, withLanguages } from '#data/documents/language.ts'
import { openEntailmentModel } from '#methods/language/entailment.ts'
import { isByPersonOrDecoder, sentenceSpan, withPositions } from '../checks/check-input.ts'
import { versionsFromTyping } from '../edit.ts'
import { gatherDraftEvidence } from '../evidence.ts'
import { gatherFacts } from '../facts/gather.ts'
import { currentVersions } from '../texts.ts'
import { listStatements } from './statements.ts'
import { createVerifier } from './verify.ts'

async function openVerifiers(context: EngineContext, work: string, urgency: Urgency) {
  const infer = openEntailmentModel(context, urgency)
  const evidence = await gatherDraftEvidence(context, work)
  const facts = await gatherFacts(evidence)
  const statements = listStatements(evidence, facts)
  const inDocuments = statements.filter(({ source }) => source.kind === 'document')
  return {
    articles: evidence.articles.map(({ title }) => title),
    conflicts: new Set(
      facts.flatMap(({ id, isConflict, standing }) => (isConflict && standing === 'rejected' ? id : [])),
    ),
    verify: createVerifier(evidence.work, statements, infer),
    verifyByDocuments: createVerifier(evidence.work, inDocuments, infer),
  }
}

export async function checkSupport(
  context: EngineContext,
  work: string,
  typed: TextEdit['texts'],
): Promise<CheckedSentence[]> {
  const { articles, conflicts, verify, verifyByDocuments } = await openVerifiers(context, work, 'now')
  const current = {
    ...currentVersions(context, work),
    ...versionsFromTyping(context, { work, texts: typed, articles, by: '' }),
  }

  /** A sentence that Docent quoted has its source, but the museum's documents outrank an article, the handbook and the look. */
  async function check(sentence: Sentence): Promise<Support> {
    const { text, source } = sentence
    if (isByPersonOrDecoder(sentence) || conflicts.has(source.fact ?? '')) return verify(text)
    const byDocuments =
      source.kind === 'document' || source.kind === 'record' ? undefined : await verifyByDocuments(text)
    return byDocuments?.verdict === 'contradicted' ? byDocuments : { verdict: 'supported', reason: '', source }
  }

  const checked: CheckedSentence[] = []
  for (const part of PROSE_PARTS)
    for (const sentence of withPositions(current[part].sentences))
      checked.push({ part, text: sentence.text, ...sentenceSpan(sentence), ...(await check(sentence)) })
  return checked
}

/** Checks the descriptions that came with the catalogue. The model reads English only, so others are passed over. */
export async function auditDescriptions(
  context: EngineContext,
  works: string[],
  report: ReportProgress,
): Promise<AuditedWork[]> {
  const described = works.map((id) => readWork(context.project.db, id)).filter(({ description }) => description.trim())
  return mapWithProgress(described, 'Checking descriptions', report, async ({ id: work, description }) => {
    if (withLanguages([{ text: description }])[0]?.language !== ENGLISH)
      return { work, isEnglish: false, sentences: [] }
    const { verify } = await openVerifiers(context, work, 'background')
    const sentences: AuditedWork['sentences'] = []
    for (const text of splitParagraphs(description).map(normaliseSpace).flatMap(splitSentences))
      sentences.push({ text, ...(await verify(text)) })
    return { work, isEnglish: true, sentences }
  })
}
