// Looks up in the library the people, places and things that a record's title and subject field name.
import { isGivenName } from '#shared/records/makers/given-names.ts'
import { foldedWords } from '#shared/text.ts'
import { findEntryByArticle } from '#data/handbook/handbook.ts'
import { nounMeaning } from '#methods/language/wordnet.ts'
import { listSubjectTerms, type QueryRecord, STOP_WORDS } from '../query.ts'
import { type ArticleLink, THEME_SCORES } from './link.ts'
import { findByName, findSubjectMentions, isCommonNoun, isInsideAnother, type SubjectMention } from './mentions.ts'
import type { ProfileCache } from './profile-cache.ts'
import { translateTitle } from './translation.ts'

const MAX_TITLE_WORDS = 40

/** Whether a name ends here. "Anna" goes on in "Anna Ivanova", "Peter" in "Peter the Great", and "Monet" in "Monet’s". */
function endsName(next: string | undefined): boolean {
  return next === undefined || /^\d/.test(next) || (STOP_WORDS.has(next) && !['the', 'of', 's'].includes(next))
}

/** "Portrait of Doge Leonardo Loredan" shows him. "The Wife of…", "The House of…" and "Madame…" do not. */
function isPersonShown({ profile, start, end }: SubjectMention, words: string[]): boolean {
  const isRank = foldedWords(profile.firstSentences).includes(words[start - 1] ?? '')
  const earlier = words.slice(0, isRank && !STOP_WORDS.has(words[start - 1] ?? '') ? start - 1 : start)
  const [preposition, noun = ''] = earlier.toReversed()
  const isSitter = preposition === 'of' && noun === 'portrait'
  if (end - start === 1) return isSitter && profile.kind !== 'legend' && !isGivenName(words[start] ?? '')
  // An event, such as a death, has no category: it is not a thing that could be shown instead.
  return isSitter || preposition === undefined || (preposition === 'of' && !nounMeaning(noun).category)
}

function isSurelyShown(mention: SubjectMention, words: string[]): boolean {
  const { profile, start, end, isExact } = mention
  if (!isExact || profile.titleSuffix || !endsName(words[end]) || isCommonNoun(profile)) return false
  if (profile.kind === 'place') return /\b(?:view|panorama) of(?: the)?$/.test(words.slice(0, start).join(' '))
  // Whether a title means one of the handbook's subjects is for the handbook's reader to say.
  return profile.kind !== 'other' && !findEntryByArticle(profile.title) && isPersonShown(mention, words)
}

function linkMentions(cache: ProfileCache, title: string, latestYear: number, { isTranslated = false } = {}) {
  const words = foldedWords(title).slice(0, MAX_TITLE_WORDS)
  const mentions = findSubjectMentions(cache, words, latestYear)
  return mentions.map((mention): ArticleLink => {
    const { profile, start, end } = mention
    const reason = `The title ${isTranslated ? 'seems to mean' : 'has'} “${words.slice(start, end).join(' ')}”.`
    const link = (score: number): ArticleLink => ({ profile, score, relation: 'theme', reason })
    if (isInsideAnother(mention, mentions)) return { ...link(THEME_SCORES.partOfName), relation: null }
    if (!isTranslated && isSurelyShown(mention, words)) return link(THEME_SCORES.surelyNamed)
    if (findEntryByArticle(profile.title)) return link(THEME_SCORES.doubtfulName)
    return link(profile.kind === 'other' || isCommonNoun(profile) ? THEME_SCORES.commonNoun : THEME_SCORES.properName)
  })
}

/** `latestYear` is the latest that the work can have been made. */
export function linkTitleSubjects(cache: ProfileCache, title: string, latestYear: number): ArticleLink[] {
  return [
    ...linkMentions(cache, title, latestYear),
    ...linkMentions(cache, translateTitle(title) ?? '', latestYear, { isTranslated: true }),
  ]
}

/** Only a whole term counts. */
export function linkSubjectTerms(cache: ProfileCache, work: QueryRecord): ArticleLink[] {
  return listSubjectTerms(work).flatMap((term) =>
    findByName(cache, foldedWords(term)).map((profile): ArticleLink => {
      const score = isCommonNoun(profile) ? THEME_SCORES.commonNoun : THEME_SCORES.properName
      return { profile, score, relation: 'theme', reason: `The subject field has “${term}”.` }
    }),
  )
}
