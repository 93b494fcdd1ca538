import { words } from '#shared/text.ts'
import { hasRealTitle } from '#shared/work.ts'
import vocabulary from '../../../../models/subjects.json' with { type: 'json' }
import { type Query, STOP_WORDS } from '../query.ts'
import type { Link } from './link.ts'
import type { Profile } from './profile.ts'
import type { Shelf } from './shelf.ts'
import { titleWords } from './titles.ts'

const LONGEST_NAME = 7

/** Words of a title that name the kind of picture, not its subject. */
const GENRE_WORDS = new Set(titleWords('portrait self study view scene sketch detail composition painting young old'))

/** Our vocabulary knows that "Bacchus" is the article Dionysus, and "sunflowers" Common sunflower. */
const KNOWN_SUBJECTS = new Map(
  Object.entries(vocabulary).flatMap(([group, titles]) =>
    Object.entries(titles).map(
      ([phrase, title]) => [titleWords(phrase).join(' '), { title, isStory: group === 'story' }] as const,
    ),
  ),
)

const PREFERENCE: Profile['kind'][] = ['legend', 'person', 'artist', 'place', 'other']

interface Mention {
  profile: Profile
  start: number
  end: number
  isStory: boolean
}

/** The article that a run of a title's words names, if any. */
function articleFor(shelf: Shelf, run: string[], { date }: Query['work']): Omit<Mention, 'start' | 'end'> | undefined {
  const phrase = run.join(' ').replace(/^(?:st|sts|saints) /, 'saint ')
  const known = KNOWN_SUBJECTS.get(titleWords(phrase).join(' '))
  const [listed] = known ? shelf.titled(known.title).filter(({ kind }) => kind !== 'work') : []
  if (known && listed) return { profile: listed, isStory: known.isStory }

  const forms = new Set([phrase, phrase.replace(/s$/, '')])
  const [profile] = [...forms]
    .flatMap((form) => shelf.named(form))
    // Nobody was painted before their birth. A bracket marks a rarer sense of the word, unless it is a legend's.
    .filter(({ kind, years }) => kind !== 'work' && (years[0]?.[0] ?? -Infinity) < (date.latest ?? Infinity))
    .filter(({ kind, bracket }) => !bracket || kind !== 'other')
    .sort((a, b) => PREFERENCE.indexOf(a.kind) - PREFERENCE.indexOf(b.kind))
  return profile && { profile, isStory: false }
}

/** Every run of words that names an article, the longest first. */
function mentionsIn(shelf: Shelf, title: string[], work: Query['work']): Mention[] {
  const mentions: Mention[] = []
  for (let length = Math.min(LONGEST_NAME, title.length); length > 0; length--) {
    for (let start = 0; start + length <= title.length; start++) {
      const run = title.slice(start, start + length)
      const isBlank = titleWords(run.join(' ')).every(
        (word) => word.length < 3 || GENRE_WORDS.has(word) || /\d/.test(word),
      )
      if (isBlank || STOP_WORDS.has(run[0]!) || STOP_WORDS.has(run.at(-1)!)) continue
      const found = articleFor(shelf, run, work)
      if (found) mentions.push({ ...found, start, end: start + length })
    }
  }
  return mentions
}

/** Named in so many titles that their article says nothing of any one. */
const FAMILIAR = /^(?:christ|jesus|gods?|mary|madonna|virgin|saints?|angels?)$/

/** The article on a common noun writes it in lower case: "a nymph is…". */
function isCommonNoun({ names, lead }: Profile): boolean {
  return lead.includes(` ${names[0]!.toLowerCase()}`)
}

/**
 * A title surely means a legend or a person when the name stands whole, between small words. "Anna" in
 * "Portrait of Anna Ivanova" does not, and neither does "Peter" in "Peter the Great".
 */
function isSure({ profile, start, end, isStory }: Mention, title: string[]): boolean {
  const isEdge = (word: string | undefined) =>
    word === undefined || STOP_WORDS.has(word) || /^(?:st|saints?|\d+)$/.test(word)
  const isOfAnother = title[end] === 'of' && end - start === 1 && !/^(?:christ|jesus)$/.test(title[end + 1] ?? '')
  const continues = title[end] === 'the' || title[end] === 's' || isOfAnother
  const isAddress =
    /^(?:at|in|near|from)$/.test(title[start - 1] ?? '') ||
    title.some((word) => /^(?:church|cathedral|view|street|basilica)$/.test(word))
  if (!isEdge(title[start - 1]) || !isEdge(title[end]) || continues || isAddress) return false
  if (
    end - start === 1 &&
    !isStory &&
    (title[start - 1] === 'the' || FAMILIAR.test(title[start]!) || isCommonNoun(profile))
  )
    return false
  const isPortrait = title.includes('portrait')
  if (isStory || profile.kind === 'legend') return !isPortrait || end - start > 1
  return (profile.kind === 'person' || profile.kind === 'artist') && end - start > 1
}

/** Articles on what the title names, and on what was seen in the picture. */
export function linkThemes(shelf: Shelf, { work, subjects }: Query): Link[] {
  const title = hasRealTitle(work) ? words(work.title).slice(0, 40) : []
  const mentions = mentionsIn(shelf, title, work)
  const named = mentions.map((mention): Link => {
    const { profile, start, end } = mention
    const isInsideAnother = mentions.some(
      (other) => other.end - other.start > end - start && other.start <= start && other.end >= end,
    )
    const isProper = profile.kind !== 'other'
    const score = isInsideAnother ? 0.25 : isSure(mention, title) ? 0.7 : isProper ? 0.45 : 0.35
    return {
      profile,
      score,
      relation: isInsideAnother ? null : 'theme',
      reason: `The title has “${title.slice(start, end).join(' ')}”.`,
    }
  })
  const seen = subjects.flatMap(({ title, phrase, confidence }) =>
    shelf.titled(title).flatMap((profile): Link[] => {
      const reason = `The picture seems to show ${phrase}.`
      return profile.kind === 'work' ? [] : [{ profile, score: 0.2 + 0.25 * confidence, relation: 'theme', reason }]
    }),
  )
  return [...named, ...seen].sort((a, b) => b.score - a.score)
}
