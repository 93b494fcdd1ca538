import { baseTitle } from '#shared/article.ts'
import { isOwnHand } from '#shared/makers.ts'
import { fold, keyOf, words } from '#shared/text.ts'
import { hasRealTitle } from '#shared/work.ts'
import { ftsTerm } from '../../../project/database.ts'
import { type Query, STOP_WORDS } from '../query.ts'
import type { Link } from './link.ts'
import { isSamePart, type Name, nameOf } from './names.ts'
import type { Profile, Years } from './profile.ts'
import type { Shelf } from './shelf.ts'
import { titleForms, titleLikeness, titleWords } from './titles.ts'

type Work = Query['work']

/** How an article on a work compares with the record. */
interface Comparison {
  profile: Profile
  /** From 0 to 1. */
  title: number
  /** `related`: the article names the painter, but one of the two is only after them, or from their workshop. */
  maker: 'same' | 'related' | 'other'
  /** Years between the two dates, or undefined if either has none. */
  gap: number | undefined
}

const NOT_OWN_HAND =
  /\b(after|workshop|studio|circle|school|follower|manner|style|imitator|copy|pupil|student)(?: of)?(?: the)?(?: \S+){0,3} $/
const CALLINGS = /^(?:painter|artist|master|by|of|to|and|a|an|the|is|with|or|\d+)$/

/** The words that the makers of works go by: the last of a name, or the first of "Leonardo da Vinci". */
function surnamesOf(written: string): string[] {
  const { parts } = nameOf(written)
  const first = / (?:d[aie]|del|della|van Rijn)\b/.test(written) ? parts.slice(0, 1) : []
  return [...parts.slice(-1), ...first].filter((part) => part.length > 2)
}

/** The names that the maker goes by: the record's, and those in their article. */
function makerNames({ maker }: Work, author: Profile | undefined) {
  const written = [maker.name ?? '', baseTitle(author?.title ?? '')]
  const all = [...written, ...(author?.names ?? [])].map(nameOf)
  const generation: Name['generation'] = all.find((name) => name.generation)?.generation ?? null
  return { surnames: [...new Set(written.flatMap(surnamesOf))], parts: all.flatMap((name) => name.parts), generation }
}

function compareMaker(profile: Profile, work: Work, names: ReturnType<typeof makerNames>): Comparison['maker'] {
  const hasMaker = /\bby\b/.test(profile.definition)
  const text = `${hasMaker ? profile.definition : profile.lead.replace(profile.names[0]!, '')} ; ${profile.bracket}`
  const isOurs = (word: string) => names.parts.some((part) => isSamePart(part, fold(word)))
  const mention = [...text.matchAll(/[\p{L}]+/gu)].find(({ 0: word }) =>
    names.surnames.some((surname) => isSamePart(surname, fold(word))),
  )
  if (!mention) return 'other'

  const [before, after] = [text.slice(0, mention.index), text.slice(mention.index + mention[0].length)]
  // Orazio Gentileschi is not Artemisia, nor Cranach the Younger the Elder.
  const [, ahead = '', given = ''] = /(\S+) (\p{Lu}\p{Ll}+)(?: \p{Ll}{2,3})* $/u.exec(before) ?? []
  const isAnother =
    nameOf(given).parts.length &&
    CALLINGS.test(ahead) &&
    !isOurs(given) &&
    names.parts.length > 1 &&
    !/(?:ist|ish|an|ch|er)$/.test(given)
  const generation = /^ the (Elder|Younger)/.exec(after)?.[1]?.toLowerCase()
  if (isAnother || (generation && names.generation && generation !== names.generation)) return 'other'

  const said = NOT_OWN_HAND.exec(before.replace(/ (?:painting|by) .*\bby\b/, ''))?.[1]
  const recorded = isOwnHand(work.maker) ? undefined : work.maker.qualifier?.split(' ')[0]
  return said === recorded ? 'same' : 'related'
}

function gapBetween(profile: Profile, { date }: Work, life: Years | undefined): number | undefined {
  // A year outside the painter's life is that of the scene, of a sale, or an inventory number.
  const years = profile.years.filter(([first, last]) => !life || (last >= life[0] && first <= life[1]))
  if (!years.length || (date.earliest === null && date.latest === null)) return undefined
  const [from, to] = [date.earliest ?? -Infinity, date.latest ?? Infinity]
  return Math.min(...years.map(([first, last]) => Math.max(0, first - to, from - last)))
}

function compareTitle(profile: Profile, title: string): number {
  const [own, ...others] = [profile.names[0]!, profile.title, ...profile.names.slice(1)].map(titleWords)
  const likenesses = titleForms(title)
    .map(titleWords)
    .flatMap((form, at) => {
      const discount = at ? 0.97 : 1
      return [
        titleLikeness(form, own!) * discount,
        ...others.map((other) => 0.96 * discount * titleLikeness(form, other)),
      ]
    })
  return Math.max(...likenesses) - (keyOf(baseTitle(profile.title)) === keyOf(title) ? 0 : 0.01)
}

const SAME_TITLE = 0.9
/** The record is of a part of the work, or of a step towards it. */
const PART = /\([^)]*\b(?:detail|panel|wing|fragment|study|sketch|copy|replica|verso)\b/i

/** Titles that a painter may use many times over, so that only the date can tell the works apart. */
const STOCK_WORDS = new Set(
  titleWords(`self portrait man woman young old girl boy madonna child saint holy family landscape still life flowers nude
    study head view untitled composition christ cross crucifixion annunciation adoration magi shepherds pieta bathers`),
)

/** Whether the date is close enough. How close depends on how likely the painter is to have used the title twice. */
function isOwnArticle({ profile, title, maker, gap }: Comparison, work: Work): boolean {
  if (title < SAME_TITLE || maker !== 'same' || profile.isSeries || PART.test(work.title)) return false
  const isStock = titleWords(baseTitle(work.title)).every((word) => STOCK_WORDS.has(word))
  // A bracket such as "(Rubens, Antwerp)" is there because Wikipedia knows of other versions.
  const namesMaker = words(profile.bracket).some(
    (word) => word === 'painting' || words(work.maker.name ?? '').includes(word),
  )
  const hasVersions = /[,\d]/.test(profile.bracket) || (isStock && profile.bracket !== '' && !namesMaker)
  if (isStock || hasVersions)
    return gap === 0 && !(isStock && hasVersions && !profile.years.some(([first, last]) => first === last))
  if (gap === undefined) return titleWords(work.title).length > 1 || !profile.bracket || work.date.latest !== null
  const isOld = (work.date.latest ?? Infinity) < 1700
  return gap <= (isOld ? 8 : work.date.qualifier ? 3 : 1)
}

function strength({ title, maker, gap }: Comparison): number {
  const dating = gap === undefined ? 0.12 : 0.25 / (1 + gap / 3)
  return 0.75 * title + dating - (maker === 'same' ? 0 : maker === 'related' ? 0.25 : 0.5)
}

function linkOf(comparison: Comparison, isOwn: boolean): Link | undefined {
  const { profile, title, maker, gap } = comparison
  const link = (relation: Link['relation'], score: number, reason: string) => ({ profile, relation, score, reason })
  const score = strength(comparison)
  if (isOwn)
    return link(
      'correct',
      score,
      gap === undefined ? 'The title and the maker agree.' : 'The title, the maker and the date agree.',
    )
  if (title < SAME_TITLE) {
    const isNear = maker === 'same' && (title >= 0.5 || gap === 0) && (gap ?? 0) <= 10
    return isNear
      ? link(null, score / 2, `A work by the same maker, ${title >= 0.5 ? 'with a like title' : 'of the same date'}.`)
      : undefined
  }
  if (maker === 'other') return link('ambiguation', 0.3, 'A work of the same name by another painter.')
  if (maker === 'related') return link('ambiguation', 0.45, 'A work of the same name, but not from the same hand.')
  if (profile.isSeries) return link(null, score / 2, 'The maker’s series of this name, rather than one work.')
  if ((gap ?? 0) > 10)
    return link('ambiguation', score / 2, 'The same title and maker, but another date: probably another version.')
  return link(null, score / 2, 'The same title and maker, but the record does not settle which version this is.')
}

/** The articles on works that bear on a record: its own, other versions, and namesakes. The likeliest comes first. */
export function linkWorks(shelf: Shelf, work: Work, author: Profile | undefined): Link[] {
  if (!hasRealTitle(work)) return []
  const names = makerNames(work, author)
  const terms = words(work.title)
    .filter((word) => !STOP_WORDS.has(word))
    .slice(0, 20)
  const clues = [...terms, String(work.date.earliest ?? '')].filter(Boolean).map(ftsTerm).join(' OR ')
  const bare = titleForms(work.title).map((form) => form.replace(/^(?:the|an?) /i, ''))
  const found = new Set([
    ...bare.flatMap((form) => [form, `the ${form}`, `a ${form}`].flatMap((name) => shelf.named(name))),
    ...(terms.length ? shelf.inTitles(terms.map(ftsTerm).join(' '), 20) : []),
    ...(names.surnames.length && clues
      ? shelf.inOpenings(`(${names.surnames.map(ftsTerm).join(' OR ')}) AND (${clues})`, 15)
      : []),
  ])

  const life = isOwnHand(work.maker) ? author?.years[0] : undefined
  const compared = [...found]
    .filter((profile) => profile.kind === 'work')
    .map((profile): Comparison => {
      return {
        profile,
        title: compareTitle(profile, work.title),
        maker: compareMaker(profile, work, names),
        gap: gapBetween(profile, work, life),
      }
    })
    .sort((a, b) => strength(b) - strength(a))
  const [best, rival] = compared
  const isClear = best && isOwnArticle(best, work) && (!rival || strength(best) - strength(rival) > 0.03)
  return compared
    .flatMap((comparison) => linkOf(comparison, !!isClear && comparison === best) ?? [])
    .sort((a, b) => b.score - a.score)
}
