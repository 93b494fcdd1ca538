import type { Entry } from '#shared/api/lookup.ts'
import { baseTitle } from '#shared/article.ts'
import { opening } from '#shared/sentences.ts'
import { keyOf, words } from '#shared/text.ts'
import { ftsTerm } from '../../project/database.ts'
import { STOP_WORDS } from '../retrieve/query.ts'
import { type Library, readArticle, searchArticles, searchTitles, titlesNamed } from '../wiki/library.ts'
import { nearWords } from '../wiki/spelling.ts'

const SUMMARY = 400
const MOST_WORDS = 12
const POOL = 200

export function entryFor(library: Library, title: string): Entry {
  const article = readArticle(library, title)
  return { title, summary: opening(article?.text ?? '', SUMMARY), url: article?.url ?? '' }
}

const contentWords = (text: string) => words(text).filter((word) => !STOP_WORDS.has(word))

/** Articles by name, whatever the accents and word order, and with one slip in each word. */
export function lookUpName(library: Library, text: string, top: number): Entry[] {
  const typed = (contentWords(text).length ? contentWords(text) : words(text)).slice(0, MOST_WORDS)
  if (!typed.length) return []
  const spellings = typed.map((word) => [word, ...nearWords(library, word)])

  /** The share of a title that was typed. A corrected word counts for less, and a bracket for little. */
  function closeness(title: string): number {
    const [all, base] = [words(title), contentWords(baseTitle(title))]
    const exact = typed.filter((word) => all.includes(word)).length / typed.length
    const covered = base.filter((word) => spellings.flat().includes(word)).length / (base.length || 1)
    return exact + covered + (keyOf(title) === keyOf(text) ? 1 : 0) - all.length / 100
  }

  const exactly = typed.map(ftsTerm).join(' ')
  const nearly = spellings.map((forms) => `(${forms.map(ftsTerm).join(' OR ')})`).join(' AND ')
  const hits = [exactly, `${exactly}*`, nearly].flatMap((match) => searchTitles(library, match, POOL))
  const named = [...new Set([...titlesNamed(library, text), ...hits.map((hit) => hit.title)])]
  const fame = (title: string) => Math.log10(readArticle(library, title)?.text.length ?? 1) / 20
  const ranked = named
    .map((title) => ({ title, score: closeness(title) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, top + 20)
    // Of two titles that fit about equally, the longer article is the likelier to be meant.
    .map(({ title, score }) => ({ title, score: score + fame(title) }))
    .sort((a, b) => b.score - a.score)
  // Other names, such as "Tiziano" or "La Gioconda", are in an article's opening.
  const opened = ranked.length < top ? searchArticles(library, `{title lead}: (${exactly})`, top) : []
  const titles = new Set([...ranked, ...opened].map(({ title }) => title))
  return [...titles].slice(0, top).map((title) => entryFor(library, title))
}
