// Lets a curator preview a topic decoder's description, take its supported sentences in Swap, or adopt a whole topic.
import type { WorkTexts } from '#shared/api/describe.ts'
import { type ExplainRequest, modelsNeededToExplain } from '#shared/api/explain.ts'
import { hasText, PART_NAMES, type Sentence, sentencesOf, type Topic } from '#shared/description.ts'
import { Problem } from '#shared/problem.ts'
import { listTrainedModels } from '#platform/ml/train/trained-models.ts'
import { requireWritable } from '#platform/project/project.ts'
import { mainPicture } from '#data/catalogue/pictures/pictures.ts'
import { readWork } from '#data/catalogue/works.ts'
import type { EngineContext } from '#data/context.ts'
import { readPrediction } from '#methods/embeddings/analysis-cache.ts'
import { activeDecoders, requireDecoder } from '#methods/topic-decoder/decode.ts'
import { explainPainting } from '#methods/topic-decoder/explain.ts'
import { checkProposedTexts } from '../../checks/check.ts'
import { describeWork } from '../../describe.ts'
import { readTexts, saveRevision } from '../../texts.ts'
import { gatherStatedFacts, hasRecord, readKnowledge } from './knowledge.ts'
import { rememberOffers } from './offers.ts'
import { explainWithSupport } from './support.ts'

async function decode(context: EngineContext, request: ExplainRequest) {
  requireDecoder(context, request.writer)
  const stated = await gatherStatedFacts(context, request.work)
  const knowledge = await readKnowledge(context, stated, request, 'now')
  const explain = (stems?: Set<string>) =>
    explainPainting(context, { ...request, ...(stems && { stems }) }, knowledge, 'now')
  return explainWithSupport(context, explain, stated)
}

/** Swap asks for no download and starts no job, so it has a decoder's sentences only if all is at hand. */
function canDecodeAtOnce({ project, published, encoderId }: EngineContext, work: string): boolean {
  const { db } = project
  const hasModels = [...modelsNeededToExplain(listTrainedModels(db)), 'entailment' as const].every((role) =>
    published.has(role),
  )
  const isAnalysed = Boolean(mainPicture(db, work) && readPrediction(project, encoderId, work))
  return hasModels && isAnalysed && hasRecord(readWork(db, work))
}

/** The best decoder's sentences on a topic that the facts support, and that the work's texts do not have yet. */
export async function suggestDecodedSentences(context: EngineContext, work: string, topic: Topic): Promise<Sentence[]> {
  const [writer] = activeDecoders(context.project.db)
  if (!writer || !canDecodeAtOnce(context, work)) return []
  const { supported } = await decode(context, { work, writer })
  rememberOffers(context.project, work, sentencesOf(supported))
  const used = sentencesOf(readTexts(context, work).description)
  return supported[topic].filter(({ text }) => !hasText(used, text))
}

export async function previewDecoderText(context: EngineContext, request: ExplainRequest) {
  const explanation = await decode(context, request)
  return { ...explanation, findings: await checkProposedTexts(context, request.work, explanation.description) }
}

export async function adoptDecoderText(
  context: EngineContext,
  { topic, by, ...request }: ExplainRequest & { topic: Topic; by: string },
): Promise<WorkTexts> {
  const { project } = context
  const { work } = request
  requireWritable(project)
  const sentences = (await decode(context, request)).description[topic]
  if (!sentences.length) throw new Problem(`This writer has nothing to say under ${PART_NAMES[topic]}. Try another.`)
  // Store the sourced writer's draft first, so that the history holds the text that the decoder's replaces.
  await describeWork(context, work)
  return saveRevision(context, work, { [topic]: { state: 'edited', by, sentences } }, 'Edit')
}
