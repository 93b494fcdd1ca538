// The titles to ask Wikipedia for, so that the linker finds a collection's makers, works and subjects.
import { baseTitle } from '#shared/article.ts'
import { capitalise } from '#shared/text.ts'
import { hasRealTitle, type Work } from '#shared/work.ts'
import { mapWithProgress } from '#platform/jobs/progress.ts'
import type { Project } from '#platform/project/project.ts'
import { allWorks } from '#data/catalogue/works.ts'
import { isValidTitle } from '#data/library/fetch/wikipedia.ts'
import { readPrediction } from '#methods/embeddings/analysis-cache.ts'
import { listKnownArticles } from './linker/known-articles.ts'
import { listSubjectTerms, searchableMakerName, STOP_WORDS } from './query.ts'

const staysLowerCase = (word: string) => STOP_WORDS.has(word) || /^(?:van|von|der|den|d[aeiu]|del|della)$/.test(word)

/** Wikipedia's titles are case-sensitive, and a catalogue may be all in upper or lower case. Mixed case is left alone. */
function toTitleCase(text: string): string {
  if (text !== text.toLowerCase() && text !== text.toUpperCase()) return text
  return capitalise(
    text.toLowerCase().replace(/(?<=^|[ -])\p{L}+/gu, (word) => (staysLowerCase(word) ? word : capitalise(word))),
  )
}

/** "Portrait of Doge Leonardo Loredan" and "View of Delft" name a person or a place after a word such as "of". */
const NAME_AFTER_PREPOSITION =
  /(?<= (?:of|at|in|near|and|with) (?:the )?)\p{Lu}[\p{L}.'’-]+(?: (?:(?:van|von|d[aei]) )?\p{Lu}[\p{L}.'’-]*)*/gu

const extractProperNames = (title: string) =>
  Array.from(title.matchAll(NAME_AFTER_PREPOSITION), ([name]) => name.replace(/^St\.? /, 'Saint '))

export async function listTitlesToFetch(project: Project, encoderId: string) {
  const works = allWorks(project.db)

  function titlesForWork(work: Work): string[] {
    const title = hasRealTitle(work) ? toTitleCase(baseTitle(work.title)) : ''
    const subjects = readPrediction(project, encoderId, work.id)?.subjects ?? []
    const known = listKnownArticles({ work, subjects }).map((article) => article.title)
    return [title, ...extractProperNames(title), ...known, ...listSubjectTerms(work).map(toTitleCase)]
  }

  const ignoreProgress = () => {}
  // `mapWithProgress` is used only to let the engine answer other calls between works.
  const titles = await mapWithProgress(works, 'Listing titles', ignoreProgress, titlesForWork)
  const makers = works.map(searchableMakerName).map(toTitleCase)
  const uniqueValidTitles = (names: string[]) => [...new Set(names)].filter(isValidTitle).sort()
  return { makers: uniqueValidTitles(makers), titles: uniqueValidTitles(titles.flat()) }
}
