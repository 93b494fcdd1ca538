// The sitter whom a portrait's title names.
import { countWords } from '#shared/text.ts'

const OPENING = 'Portrait of '
const PARTICLES = ['de', 'di', 'da', 'del', 'della', 'van', 'von', 'der', 'den', 'le', 'la', 'of', 'the']
const MAX_WORDS = 7

/** In a title's capitals, a participle or a possessive cannot be told from part of a name, so none is taken. */
const mayStartPhrase = (word: string) => /(?<!\bK)ing$|['’]s$/.test(word)

/** "Portrait of Emperor Rudolf II" names one. "Portrait of a Lady" and "Portrait of Anna and Her Son" do not. */
export function findSitter(title: string): string | undefined {
  if (!title.startsWith(OPENING) || title.includes('?')) return undefined
  const [name = ''] = title.slice(OPENING.length).split(/ ?[(,]/)
  const words = name.split(' ')
  const isCapitalised = (word: string) => word.charAt(0) !== word.charAt(0).toLowerCase()
  const isName = words.every((word, index) => isCapitalised(word) || (index > 0 && PARTICLES.includes(word)))
  const isDescription = ['A', 'An', 'The', 'Two', 'Three', 'Unknown', 'Young', 'Old', 'Man', 'Woman'].includes(
    words[0] ?? '',
  )
  return isName && !isDescription && !words.some(mayStartPhrase) && countWords(name) <= MAX_WORDS ? name : undefined
}
