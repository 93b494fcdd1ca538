// What may go into a slot: the predicted attributes, and the names in the openings of the retrieved articles.
import { ATTRIBUTE_NAMES, type Guesses } from '#shared/api/recognise.ts'
import type { Article } from '#shared/article.ts'
import type { Filling, SlotType } from '#shared/description.ts'
import { parseMaker } from '#shared/makers.ts'
import { percent } from '#shared/text.ts'
import type { Studio } from '../../../ml/runtime/studio.ts'
import type { Urgency } from '../../../ml/runtime/worker.ts'
import { candidatesFrom } from '../../explain/fill.ts'
import { mask } from '../../explain/masks.ts'
import { keptNames } from '../../language/names.ts'
import { quotationsOf } from '../sourced/quotations.ts'

/** Sentences of each article. Further in, names are mostly of other things. */
const OPENING = 3

function fromAttributes(attributes: Guesses): Filling[] {
  const types = { author: 'author', school: 'misc', timeframe: 'date' } satisfies Record<string, SlotType>
  return (Object.keys(types) as (keyof typeof types)[]).flatMap((attribute) =>
    attributes[attribute].slice(0, 1).flatMap(({ value, confidence }): Filling[] => {
      const text = attribute === 'author' ? parseMaker(value).name : value.replace('-', '–')
      const passage = `Predicted ${ATTRIBUTE_NAMES[attribute].toLowerCase()}: ${value} (${percent(confidence)}).`
      const source = { kind: 'picture', title: null, passage } as const
      return text && !/^other$/i.test(text) ? [{ text, type: types[attribute], source }] : []
    }),
  )
}

export async function candidatesIn(studio: Studio, attributes: Guesses, articles: Article[], urgency: Urgency) {
  const [found, maker] = [fromAttributes(attributes), parseMaker(attributes.author[0]?.value ?? '')]
  for (const { text, source } of articles.flatMap((article) => quotationsOf(article).slice(0, OPENING))) {
    const { mentions } = mask(text, await keptNames(studio, text, urgency), maker)
    found.push(...mentions.map((mention) => ({ ...mention, source })))
  }
  return candidatesFrom(found)
}
