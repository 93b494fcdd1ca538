// Names the story or figure that a cataloguer's notation stands for.
import { type Iconclass, isSubjectNotation, lineageOf, withoutVariant } from '#data/iconclass/iconclass.ts'
import { isCapitalised, shortName, withoutBrackets } from '#data/iconclass/short-names.ts'
import { nounMeaning } from '#methods/language/wordnet.ts'
import type { Subject } from './entry-index.ts'

/** A shorter notation, such as `73D`, is a whole book or cycle. */
const MIN_STORY_LENGTH = 4

/** Myth also has stock figures, things and settings: "cupids", "Cornucopia", "cave of winds". */
function isStoryOrFigure({ name, notation }: Subject, text: string | undefined): boolean {
  if (text?.startsWith('(story of)')) return true
  if (notation.length < MIN_STORY_LENGTH) return false
  if (!notation.startsWith('9')) return true
  const [opening = ''] = withoutBrackets(text ?? name).split(/[:;]/)
  return opening.split(' ').some(isCapitalised) && !nounMeaning(name.toLowerCase()).isKnown
}

/** Goes up from a heading, or from a text that is too long, to the narrowest entry that has a short name. */
export function readNotation(iconclass: Iconclass, written: string): Subject | undefined {
  const isListed = iconclass.has(lineageOf(written)[0] ?? '')
  const lineage = lineageOf(isListed ? written : withoutVariant(written)).filter(isSubjectNotation)
  for (const notation of lineage) {
    const text = iconclass.get(notation)
    // A god's attribute may be there without the god.
    if (text?.startsWith('attributes of')) return undefined
    const name = shortName(iconclass, notation)
    if (name) return isStoryOrFigure({ name, notation }, text) ? { name, notation } : undefined
  }
  return undefined
}
