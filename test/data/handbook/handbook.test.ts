import { createHunspellFromFiles } from 'hunspell-wasm'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { baseTitle } from '#shared/article.ts'
import { foldedWords } from '#shared/text.ts'
import { findEntry, findEntryByArticle, HANDBOOK, isSubject, namesOf } from '#data/handbook/handbook.ts'
import { englishDictionary } from '#methods/language/spelling.ts'
import { inHouseSpelling } from '#app/describe/lang/en/spelling.ts'

const text = z.string().regex(/^\S(.*\S)?$/)
const sentence = z.string().regex(/^["'‘“]?\p{Lu}.*[.?]["'’”]?$/u)

const entrySchema = z.strictObject({
  name: text,
  kind: z.enum(['story', 'theme', 'figure', 'genre', 'movement', 'technique']),
  article: text,
  notation: text.optional(),
  names: z.strictObject({ en: text, fr: text, de: text, it: text, es: text, pt: text, nl: text }),
  figures: z.array(text).optional(),
  related: z.array(text).optional(),
  told: text.optional(),
  sentences: z.array(sentence).min(1).max(2),
  alt: text.optional(),
  things: z.record(text, sentence).optional(),
  prompt: text.optional(),
  adjective: text.optional(),
})

test('every entry has the form that the code relies on, with names in all seven languages', () => {
  const problems = HANDBOOK.flatMap((entry) =>
    (entrySchema.safeParse(entry).error?.issues ?? []).map(
      ({ path, message }) => `${entry.name}, ${path.join('.')}: ${message}`,
    ),
  )
  expect(problems).toEqual([])
  expect(HANDBOOK.filter(isSubject).length).toBeGreaterThanOrEqual(400)
})

test('no two entries share a name, since projects store a subject by it', () => {
  const names = HANDBOOK.map(({ name }) => name)
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([])
})

test('each figure of a story has an entry, or else is someone whom the story itself names', () => {
  const strangers = HANDBOOK.flatMap((entry) => {
    const words = foldedWords([...namesOf(entry), ...entry.sentences, entry.alt].join(' '))
    const isNamed = (article) => foldedWords(baseTitle(article)).some((word) => word.length > 3 && words.includes(word))
    return (entry.figures ?? [])
      .filter((article) => !findEntryByArticle(article) && !isNamed(article))
      .map((article) => `${entry.name}: ${article}`)
  })
  // These two are called "the devil" and the king's mother.
  expect(strangers).toEqual(['Temptation of Christ: Satan', 'Family of Darius before Alexander: Sisygambis'])
})

test('a figure who has an entry is always listed by that entry’s article', () => {
  const listed = new Set(HANDBOOK.flatMap(({ figures = [] }) => figures))
  expect(
    [...listed].filter((article) => findEntry(article)?.kind === 'figure' && !findEntryByArticle(article)),
  ).toEqual([])
})

/** Right on both sides of the Atlantic, though one dictionary lacks them. */
const EITHER = ['axe', 'onwards', 'prized']

test('in either house spelling, no word is spelt the other way', async () => {
  const open = ({ affixes, words }) => createHunspellFromFiles(affixes, words)
  const dictionaries = {
    british: await open(englishDictionary('british')),
    american: await open(englishDictionary('american')),
  }
  const prose = HANDBOOK.flatMap(({ sentences, alt = '', things = {} }) => [
    ...sentences,
    alt,
    ...Object.entries(things).flat(),
  ]).join(' ')
  function listMisspelt(spelling, other) {
    const words = new Set(inHouseSpelling(prose, { spelling }).match(/(?<![\p{L}'’])\p{Ll}+/gu))
    return [...words].filter(
      (word) =>
        !EITHER.includes(word) && !dictionaries[spelling].testSpelling(word) && dictionaries[other].testSpelling(word),
    )
  }
  expect({ british: listMisspelt('british', 'american'), american: listMisspelt('american', 'british') }).toEqual({
    british: [],
    american: [],
  })
})
