// Explain Me the Painting for one work: decode masked sentences, and fill their slots from knowledge.
import {
  type DecodedSentence,
  type DecodedWord,
  type DecoderKind,
  type Explanation,
  UNSOURCED_WARNING,
} from '#shared/api/explain.ts'
import { byTopic, type Sentence, type SlotFilling } from '#shared/description.ts'
import { itemAt } from '#shared/lists.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import type { EngineContext } from '#data/context.ts'
import { findNamesCached } from '#methods/language/named-entities.ts'
import { sentenceEncoderIfInstalled } from '#methods/language/sentence-encoder.ts'
import { activeTopicClassifier } from '#methods/language/topic-classifier.ts'
import { decodeMaskedSentences, requireDecoder } from './decode.ts'
import { activeFiller, countCandidates } from './fill-slots.ts'
import { guideWords } from './guide.ts'
import { type Knowledge, requireAnalysedPicture } from './knowledge.ts'
import { detokenize, slotOf } from './masking.ts'
import { listCandidates, withoutCues, withoutRoles } from './slot-candidates.ts'

/** The paper's decoder on the paper's retrieval takes any name of the right type. Otherwise a name needs a role or a cue. */
async function chooseCandidates(context: EngineContext, writer: DecoderKind, knowledge: Knowledge, urgency: Urgency) {
  const { outline, sentences, filledFrom } = knowledge
  const { confident, uncued } = await listCandidates(outline, sentences, (text) =>
    findNamesCached(context, text, urgency),
  )
  if (requireDecoder(context, writer).model.notes.writes === 'sentences') return countCandidates(confident)
  return countCandidates(filledFrom === 'facts' ? withoutRoles(confident) : withoutCues([...confident, ...uncued]))
}

function attachFillings(words: DecodedWord[], fillings: (SlotFilling | undefined)[]): DecodedWord[] {
  const remaining = [...fillings]
  return words.map((word) => {
    const slot = slotOf(word.text)
    if (!slot) return word
    const chosen = remaining.shift()
    return {
      ...word,
      slot: { ...slot, filling: chosen ? { ...slot, text: chosen.text, source: chosen.source } : null },
    }
  })
}

/** Returns null if a slot is empty, so that a reader never sees a mask. */
function toFilledSentence(words: DecodedWord[], modelId: string): Sentence | null {
  if (words.some(({ slot }) => slot && !slot.filling)) return null
  const fillings = words.flatMap(({ slot }) => slot?.filling ?? [])
  const tokens = words.map(({ text, slot }) => slot?.filling?.text ?? text)
  // A century from an article needs "the" in a slot that expected a year: "in the 17th century".
  const text = detokenize(tokens).replace(/\b(in|to|from|of|around) (?=\d+\w\w century)/gi, '$1 the ')
  return { text, source: { kind: 'model', title: null, passage: UNSOURCED_WARNING, model: modelId, fillings } }
}

/** `writer` is the kind of decoder to use. With `stems`, a decoder of sentences keeps to the words that have them. */
export async function explainPainting(
  context: EngineContext,
  { work, writer, stems }: { work: string; writer: DecoderKind; stems?: Set<string> },
  knowledge: Knowledge,
  urgency: Urgency,
): Promise<Explanation> {
  const { picture, prediction } = requireAnalysedPicture(context, work)
  const { filledFrom, query, objects, articles, outline } = knowledge
  const candidates = await chooseCandidates(context, writer, knowledge, urgency)
  const bounds = {
    guide: guideWords(outline),
    stems,
    candidates: candidates.map(({ source: _, ...eligible }) => eligible),
  }
  const decoded = await decodeMaskedSentences(context, writer, picture, bounds, urgency)
  const filler = activeFiller(context, urgency)
  const classify = activeTopicClassifier(context.project, sentenceEncoderIfInstalled(context))

  const sentences: DecodedSentence[] = []
  for (const { topic: requestedTopic, words: masked } of decoded.sentences) {
    const tokens = masked.map(({ text }) => text)
    const words = attachFillings(masked, await filler.fill(tokens, candidates))
    const filled = toFilledSentence(words, decoded.modelId)
    const topic = requestedTopic ?? itemAt(await classify([filled?.text ?? detokenize(tokens)]), 0).topic
    sentences.push({ topic, words, filled })
  }
  return {
    work,
    writer,
    models: { decoder: decoded.modelId, filler: filler.id },
    filledFrom,
    attributes: prediction.attributes,
    objects,
    query,
    articles,
    sentences,
    description: byTopic((topic) =>
      sentences.filter((sentence) => sentence.topic === topic).flatMap(({ filled }) => filled ?? []),
    ),
  }
}
