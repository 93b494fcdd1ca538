import type { Edit } from '#shared/api/describe.ts'
import { type Description, type Sentence, sentencesOf, TOPICS } from '#shared/description.ts'
import { sentences } from '#shared/sentences.ts'
import { tidy } from '#shared/text.ts'

/** A sentence left word for word keeps its source, even under another topic. Any other is the person's own. */
function resource(text: string, known: Sentence[], by: string): Sentence[] {
  const pieces = sentences(tidy(text))
  const result: Sentence[] = []
  while (pieces.length) {
    // A known sentence may span several pieces: a title such as "Fine Wind. Clear Morning" has a stop in it.
    const spanned = (sentence: Sentence) => sentences(tidy(sentence.text)).length
    const same = known.find((sentence) => tidy(sentence.text) === pieces.slice(0, spanned(sentence)).join(' '))
    const taken = pieces.splice(0, same ? spanned(same) : 1).join(' ')
    result.push(same ?? { text: taken, source: { kind: 'person', title: by, passage: '' } })
  }
  return result
}

export function applyEdit(
  description: Description,
  { texts, by }: Pick<Edit, 'texts' | 'by'>,
  earlier: Description[] = [],
): Description {
  const edited = { ...description, alt: tidy(texts.alt ?? description.alt) }
  // A sentence that was cut, saved and pasted back is still its source's.
  const known = [description, ...earlier].flatMap(sentencesOf)
  for (const topic of TOPICS) {
    if (texts[topic] !== undefined) edited[topic] = resource(texts[topic], known, by)
  }
  return edited
}
