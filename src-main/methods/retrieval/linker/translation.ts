// Translates a work's title roughly into English, word by word, from a small glossary.
import { foldedWords } from '#shared/text.ts'
import glossary from '#models/title-words.json' with { type: 'json' }

/** Each foreign word with its English translation. A foreign word that ends in `*` is a stem. */
const GLOSSARY_ENTRIES = Object.entries(glossary).flatMap(([english, foreign]) =>
  foreign.split(', ').map((word) => ({ word, english })),
)
const ENGLISH_BY_WORD = new Map(GLOSSARY_ENTRIES.map(({ word, english }) => [word, english]))
const STEMS = GLOSSARY_ENTRIES.filter(({ word }) => word.endsWith('*'))

const FOREIGN_STOP_WORDS = new Set(
  `le la les l un une de du des d au aux et en sur dans avec il lo gli i di del della dei delle con e el los las y der
   die das ein eine und mit im am von vom bei het een van met op и в во на с со у из к о об под при за`.split(/\s+/),
)

/** Each item is a folded Cyrillic or Greek letter, followed by its spelling in Roman letters. */
const ROMAN_LETTERS: Record<string, string> = Object.fromEntries(
  `аa бb вv гg дd еe жzh зz иi кk лl мm нn оo пp рr сs тt уu фf хh цts чch шsh щshch ъ ыy ь эe юyu яya іi єye ґg
   αa βv γg δd εe ζz ηi θth ιi κk λl μm νn ξx οo πp ρr σs ςs τt υy φf χch ψps ωo`
    .split(/\s+/)
    .map((pair) => [pair[0], pair.slice(1)]),
)

export const romanise = (word: string) => word.replace(/[^a-z]/g, (letter) => ROMAN_LETTERS[letter] ?? letter)

const lookUpWord = (word: string) =>
  ENGLISH_BY_WORD.get(word) ?? STEMS.find((stem) => word.startsWith(stem.word.slice(0, -1)))?.english

export const isGlossaryWord = (english: string) => Object.hasOwn(glossary, english)

const translateWord = (word: string) => lookUpWord(word) ?? romanise(word)

/** The part of a foreign title that its English title should also have: words in the glossary, names and numbers. */
export function translateKnownWords(title: string): string {
  const names = title.match(/(?<= )[\p{Lu}\d][\p{L}\d]*/gu)?.flatMap(foldedWords) ?? []
  const known = foldedWords(title).filter((word) => lookUpWord(word) || names.includes(word))
  return known.map(translateWord).join(' ')
}

/**
 * Handles the commonest words of titles in French, Italian, Spanish, German, Dutch and Russian. Other words are only
 * romanised. Returns undefined for a title that shows no sign of being foreign.
 */
export function translateTitle(title: string): string | undefined {
  const titleWords = foldedWords(title)
  const english = titleWords.filter((word) => !FOREIGN_STOP_WORDS.has(word)).map(translateWord)
  const isEnglish = titleWords.some((word) => /^(?:the|of|and|with)$/.test(word))
  return !isEnglish && english.some((word) => !titleWords.includes(word)) ? english.join(' ') : undefined
}
