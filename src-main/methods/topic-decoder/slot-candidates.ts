// Collects the candidates for slots: the predicted attributes, and the names in the openings of the retrieved articles.
import { type Attribute, ATTRIBUTE_NAMES, type AttributeScores } from '#shared/api/analyse.ts'
import type { Article } from '#shared/article.ts'
import type { SlotFilling, SlotType } from '#shared/description.ts'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { formatPercent } from '#shared/text.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import type { EngineContext } from '#data/context.ts'
import { findNamesCached } from '#methods/language/named-entities.ts'
import { withoutGlosses } from '#methods/language/glosses.ts'
import { extractQuotations } from '#methods/language/quotations.ts'
import { countCandidates } from './fill-slots.ts'
import { maskEntities } from './masking.ts'

/** Names further into an article are mostly unrelated to the work. */
const SENTENCES_PER_ARTICLE = 3

const ORDINAL_SUFFIXES: Record<number, string> = { 1: 'st', 2: 'nd', 3: 'rd', 21: 'st' }

/** A timeframe such as `1601-1650` is a category, not the work's date, so only its century is used: `17th century`. */
function centuryOf(timeframe: string): string | undefined {
  const [century, endCentury] = timeframe.match(/\d{3,4}/g)?.map((year) => Math.ceil(Number(year) / 100)) ?? []
  if (!century || century !== endCentury) return undefined
  return `${century}${ORDINAL_SUFFIXES[century] ?? 'th'} century`
}

const ATTRIBUTE_SLOTS: [Attribute, SlotType, (value: string) => string | null | undefined][] = [
  ['author', 'author', (value) => parseMaker(value).name],
  ['school', 'misc', (value) => (/^other$/i.test(value) ? undefined : value)],
  ['timeframe', 'date', centuryOf],
]

function attributeFillings(attributes: AttributeScores): SlotFilling[] {
  return ATTRIBUTE_SLOTS.flatMap(([attribute, type, toSlotText]): SlotFilling[] => {
    const [best] = attributes[attribute]
    const text = best && toSlotText(best.value)
    if (!text) return []
    const passage = `Predicted ${ATTRIBUTE_NAMES[attribute].toLowerCase()}: ${best.value} (${formatPercent(best.confidence)}).`
    return [{ text, type, source: { kind: 'picture', title: null, passage } }]
  })
}

export async function extractCandidates(
  context: EngineContext,
  attributes: AttributeScores,
  articles: Article[],
  urgency: Urgency,
) {
  const fillings = attributeFillings(attributes)
  const maker = parseMaker(attributes.author[0]?.value ?? '')
  const sentences = articles.flatMap((article) => extractQuotations(article).slice(0, SENTENCES_PER_ARTICLE))
  for (const { original, source } of sentences) {
    const text = withoutGlosses(original)
    const { mentions } = maskEntities(text, await findNamesCached(context, text, urgency), maker)
    fillings.push(...mentions.map((mention) => ({ ...mention, source })))
  }
  return countCandidates(fillings)
}
