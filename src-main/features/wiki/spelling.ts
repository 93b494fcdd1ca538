import { type Library, titleFrequency } from './library.ts'

const LATIN = 'abcdefghijklmnopqrstuvwxyz'
const SHORTEST = 4
const LONGEST = 30

/** Every word one slip away: a letter dropped, added, changed, or swapped with the next. */
function slips(word: string): Set<string> {
  const alphabet = new Set(LATIN + word)
  const found = new Set<string>()
  for (let at = 0; at <= word.length; at++) {
    const [head, tail] = [word.slice(0, at), word.slice(at)]
    found.add(head + tail.slice(1))
    found.add(head + tail.charAt(1) + tail.charAt(0) + tail.slice(2))
    for (const letter of alphabet) found.add(head + letter + tail).add(head + letter + tail.slice(1))
  }
  found.delete(word)
  return found
}

/** The words of the library's titles that are one slip from a folded word. The cost does not grow with the library. */
export function nearWords(library: Library, word: string): string[] {
  if (word.length < SHORTEST || word.length > LONGEST) return []
  return [...slips(word)].filter((slip) => titleFrequency(library, slip) > 0)
}
