// What passes between a campaign's lead and an annotator, as plain data. `exchange/` makes files of it.
import type { Campaign } from '#shared/api/campaigns.ts'
import type { Article } from '#shared/article.ts'
import { isLabel } from '#shared/labels.ts'
import { type Database, sql } from '../../project/database.ts'
import { findArticle } from '../wiki/address.ts'
import type { Library } from '../wiki/library.ts'
import { addEntry, entriesBy, type Entry, MAIN, roundOf } from './answers.ts'
import { keptArticle } from './articles.ts'
import { admitPair, assign, assignmentsOf, poolPair, unassign } from './assignments.ts'
import { addWork, saveCampaign, worksOfCampaign } from './campaigns.ts'

/** The head of a pack. It holds no rank, no prediction, and nothing of a colleague's. */
export interface Brief {
  campaign: Pick<Campaign, 'id' | 'name' | 'guidelines' | 'round'>
  person: string
  /** Counts the packs written for this person, so that an old one cannot undo a newer. */
  number: number
  /** All their open pairs, as work and article, whichever pack carries them. */
  open: [string, string][]
}

/** One work of a pack. */
export interface Parcel {
  work: string
  position: number
  articles: Article[]
  /** The person's own earlier answers on it. */
  entries: Entry[]
}

export function packNumber(db: Database, campaign: string, person: string): number {
  return (
    sql<number>(db, 'SELECT number FROM packs WHERE campaign = ? AND person = ?').pluck().get(campaign, person) ?? 0
  )
}

function setPackNumber(db: Database, { campaign, person, number }: Brief): void {
  sql(db, 'REPLACE INTO packs VALUES (?, ?, ?)').run(campaign.id, person, number)
}

/** What a pack for someone would hold. A top-up holds only open pairs that no pack has carried. */
export function planPack(db: Database, campaign: Campaign, person: string, isTopUp: boolean) {
  const { id, name, guidelines, round } = campaign
  const all = assignmentsOf(db, id, roundOf(campaign), person)
  const open = all.filter(({ verdict }) => !isLabel(verdict))
  const positions = new Map(worksOfCampaign(db, id).map((work, position) => [work, position]))
  const entries = Map.groupBy(
    entriesBy(db, person).filter((entry) => entry.round === roundOf(campaign)),
    ({ work }) => work,
  )

  const number = packNumber(db, id, person) + 1
  const brief: Brief = {
    campaign: { id, name, guidelines, round },
    person,
    number,
    open: open.map(({ work, article }) => [work, article]),
  }
  const carried = Map.groupBy(isTopUp ? open.filter(({ sent }) => !sent) : all, ({ work }) => work)
  const parcels = Array.from(carried, ([work, pairs]): Parcel => {
    const articles = pairs.map(({ article }) => keptArticle(db, id, article)!)
    return { work, position: positions.get(work)!, articles, entries: entries.get(work) ?? [] }
  })
  return { brief, parcels }
}

export function markSent(db: Database, brief: Brief, parcels: Parcel[]): void {
  setPackNumber(db, brief)
  const update = sql(
    db,
    'UPDATE assignments SET sent = 1 WHERE (campaign, round, person, work, article) = (?, ?, ?, ?, ?)',
  )
  for (const { work, articles } of parcels) {
    for (const { title } of articles) update.run(brief.campaign.id, roundOf(brief.campaign), brief.person, work, title)
  }
}

/** On the annotator's side: takes in a work whose record is there already. Returns how many pairs were new. */
export function takeParcel(db: Database, brief: Brief, { work, position, articles, entries }: Parcel): number {
  const { campaign, person: by } = brief
  const round = roundOf(campaign)
  addWork(db, campaign.id, work, position, [])
  for (const entry of entries) if (entry.work === work && entry.by === by) addEntry(db, entry)
  return articles.filter((article) => {
    poolPair(db, campaign.id, work, article)
    return assign(db, campaign.id, { round, by, work, article: article.title })
  }).length
}

/**
 * The newest pack sets the guidelines and the round, and takes back the untouched pairs
 * that went to someone else. Returns how many open pairs are in an earlier pack that has not been opened.
 */
export function takeBrief(db: Database, brief: Brief): number {
  const { campaign, person: by } = brief
  if (brief.number < packNumber(db, campaign.id, by)) return 0
  saveCampaign(db, { ...campaign, people: [by], judges: 1, blind: true, poolings: [], packFor: by })
  setPackNumber(db, brief)
  const round = roundOf(campaign)
  const due = new Set(brief.open.map((pair) => pair.join('\n')))
  for (const { work, article, verdict } of assignmentsOf(db, campaign.id, round, by)) {
    if (!due.delete(`${work}\n${article}`) && !isLabel(verdict)) unassign(db, campaign.id, { round, by, work, article })
  }
  return due.size
}

/**
 * On the lead's side: adds the rows that are new, and counts them. An article that the annotator named without a
 * library takes the library's title, and goes to the others who judge that work.
 */
export function mergeEntries(db: Database, library: Library, campaign: Campaign | undefined, entries: Entry[]): number {
  const works = new Set(campaign ? worksOfCampaign(db, campaign.id) : [])
  const rounds = campaign ? [MAIN, roundOf({ ...campaign, round: 'pilot' })] : []
  return entries.filter((entry) => {
    if (!entry.article) return addEntry(db, entry)
    const kept = campaign && keptArticle(db, campaign.id, entry.article)
    const article = kept?.text
      ? kept
      : (findArticle(library, entry.article) ?? { title: entry.article, url: entry.url, text: '' })
    const merged = { ...entry, article: article.title, url: article.url }
    const isNew = addEntry(db, merged)
    if (isNew && campaign && isLabel(entry.verdict) && works.has(entry.work) && rounds.includes(entry.round))
      admitPair(db, campaign, merged, article)
    return isNew
  }).length
}
