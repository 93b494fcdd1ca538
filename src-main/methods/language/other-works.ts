// Whether a sentence of a catalogue speaks of the work in hand, of some other work, or of a painter's life.
import { foldedWords } from '#shared/text.ts'
import { hasTerm, toTerms } from './terms.ts'

const WORK_NOUNS =
  toTerms(`painting, picture, work, artwork, canvas, panel, portrait, piece, composition, scene, drawing, study, sketch,
  altarpiece, landscape, print, scroll, screen, poem, calligraphy, example, subject, group, view, miniature, mural, fresco, object`)
const IN_THE_PICTURE =
  toTerms(`here, foreground, background, the left, the right, the distance, the centre, the center, before us, the sitter,
  the spectator, the viewer, the present, the museum s, our picture, our painting`)

/** Words in `titleWords` count as the work's nouns: "this knotted plum". */
export function pointsAtTheWork(sentence: string, titleWords: string[] = []): boolean {
  const words = foldedWords(sentence)
  const isNoun = (word: string) => [...WORK_NOUNS, ...titleWords].some((noun) => word === noun || word === `${noun}s`)
  const points = (word: string, index: number) =>
    ((word === 'this' || word === 'these') &&
      (words.slice(index + 1, index + 5).some(isNoun) || words[index - 1] === 'as')) ||
    (word === 'the' &&
      WORK_NOUNS.includes(words[index + 1] ?? '') &&
      !['of', 'by', 'in', 'at'].includes(words[index + 2] ?? ''))
  return words.some(points) || hasTerm(words, IN_THE_PICTURE)
}

const COMPARISONS =
  toTerms(`compar-, cf, see no, see also, see under, by contrast, in contrast, unlike, similar-, resembl-, recalls, pendant,
  companion, replica-, version, versions, variant-, counterpart-`)

export function isComparison(sentence: string): boolean {
  const words = foldedWords(sentence)
  const namesAnother = (word: string, index: number) =>
    ['another', 'other', 'earlier', 'later', 'next', 'last', 'both'].includes(word) &&
    !['any', 'no'].includes(words[index - 1] ?? '') &&
    words.slice(index + 1, index + 3).some((next) => WORK_NOUNS.some((noun) => next.startsWith(noun)))
  return hasTerm(words, COMPARISONS) || words.some(namesAnother)
}

/** `(Louvre, Paris)`, `in the Prado`, `at the Royal Gallery`, `No. 1172`, `(807)`, `(1975.10)`: this is how another work is cited. */
const WHEREABOUTS =
  /\b(?:in|at) the (?:\p{Lu}\S+ ){0,3}(?:Museum|Gallery|Collection|Palace|Academy|Louvre|Prado|Uffizi|Hermitage|Vatican|Tate)|\(\p{Lu}[^()]{0,40}(?:Mus[eé]|Galer|Galler|Collection)|\b[Nn]os?\. ?\d|\((?:\d{1,3}|[^()]{0,12}\d\.\w[\w.-]*|[A-Z]{1,3} ?\d+)\)/u

/** `Titian’s Bacchus`, `his "Transfiguration"`. */
const POSSESSED_TITLE =
  /(?:\p{Lu}\p{L}+['’]s|\b[Hh](?:is|er)) (?:\p{Ll}+ )?(?:["“‘]\p{Lu}[^"”’]+|(?:\p{Lu}\p{L}+ (?:\p{Ll}{1,4} ){0,2})+\p{Lu}\p{L}+)/gu

/** `(fig. 3)`, `(see No. 20)`, `(Vasari, vol. ii, p. 3)`, and the brackets that a note's call or a citation has left. */
const REFERENCE =
  /\s*\((?:\s*|(?:see|cf|figs?|plates?|cat|nos?)\b[^()]*|[^()]*\b(?:pp?|vol|ch|§)\. ?[\divxl][^()]*)\)|[,;] see (?:No\. ?)?\d+(?=\))|\s*\[\d+\]/gi

export const withoutReferences = (sentence: string) => sentence.replace(REFERENCE, '')

/** `isOwnTitle` says whether some words are from the title of the work in hand. */
export function citesAnotherWork(sentence: string, isOwnTitle: (words: string) => boolean): boolean {
  const titles = sentence.match(POSSESSED_TITLE) ?? []
  const isPlacedElsewhere = WHEREABOUTS.test(sentence) && !isOwnTitle(sentence) && !pointsAtTheWork(sentence)
  return isComparison(sentence) || isPlacedElsewhere || titles.some((title) => !isOwnTitle(title))
}

const LIFE =
  toTerms(`born, birth, died, death, pupil, pupils, studied, trained, apprentice-, son of, daughter of, married, career, lived, settled,
  native of, school, influence-, his works, her works, his pictures, his paintings, her paintings, his style, his art, her art, his life,
  her life, painter, painters, artist, master, masters, patron-, academy, guild, nacque, mori, allievo, eleve, geboren, starb`)

export const tellsOfLife = (sentence: string) => hasTerm(foldedWords(sentence), LIFE)
