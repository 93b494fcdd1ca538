// A decoder's guide is a few words on the work, which it reads beside the picture and may copy from.
import { middleYear } from '#shared/records/dates/date.ts'
import { countWords, foldedWords } from '#shared/text.ts'
import { hasRealTitle } from '#shared/work.ts'
import { contentWords } from '#methods/retrieval/query.ts'
import { maskToken } from './masking.ts'
import type { WorkOutline } from './roles.ts'

/** The most words that are taken from the record's cells for type and technique. */
const MAX_CELL_WORDS = 2

/** The most telling words come first, since a long guide is cut. Names are left to the slots. */
export function guideWords({ record, subject, roleNames }: WorkOutline): string[] {
  const shown = roleNames.filter(({ role }) => role === 'sitter' || role === 'figure' || role === 'place')
  const nameWords = shown.flatMap(({ text }) => foldedWords(text))
  const year = middleYear(record.date)
  const lettered = (text: string) => contentWords(text).filter((word) => /^\p{L}{3,}$/u.test(word))
  const words = [
    ...shown.map(({ role }) => maskToken(role)),
    ...lettered(record.type).slice(0, MAX_CELL_WORDS),
    ...(countWords(record.school) === 1 ? lettered(record.school) : []),
    ...(year === null ? [] : [`${Math.floor(year / 100)}00s`]),
    ...lettered(hasRealTitle(record) ? record.title : '').filter((word) => !nameWords.includes(word)),
    ...lettered(subject[0]?.name ?? ''),
    ...lettered(record.technique).slice(0, MAX_CELL_WORDS),
    ...subject.flatMap(({ things = {} }) => Object.keys(things).flatMap(lettered)),
  ]
  return [...new Set(words)]
}
