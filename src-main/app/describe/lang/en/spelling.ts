// Puts Docent's own wording into British or American spelling. Quotations are never changed.
import type { HouseStyle } from '#shared/api/review.ts'
import { capitalise } from '#shared/text.ts'
import spellings from './spellings.json' with { type: 'json' }

/** The file has the words of the handbook and of pictures that differ. A test holds the handbook to both dictionaries. */
const PAIRS = Object.entries(spellings)
const RESPELLINGS = {
  american: new Map(PAIRS),
  british: new Map(PAIRS.map(([british, american]) => [american, british])),
}

export function inHouseSpelling(text: string, { spelling }: Pick<HouseStyle, 'spelling'>): string {
  if (spelling === 'off') return text
  return text.replace(/[a-z]+/gi, (word) => {
    const respelt = RESPELLINGS[spelling].get(word.toLowerCase())
    if (!respelt) return word
    return word === word.toLowerCase() ? respelt : capitalise(respelt)
  })
}
