import assert from 'node:assert'
import type { AnnotatorProgress, JudgementRequest, ListedJudgement } from '#shared/api/annotate.ts'
import type { Article } from '#shared/article.ts'
import { isLabel, isVerdictAllowed, verdictName } from '#shared/labels.ts'
import { isSamePerson } from '#shared/person-names.ts'
import { Problem } from '#shared/problem.ts'
import { openingSentences } from '#shared/sentences.ts'
import { formatCount } from '#shared/text.ts'
import { type Database, sql } from '#platform/project/database.ts'
import { type Project, writeTransaction } from '#platform/project/project.ts'
import { NO_NAVIGATION, performUndoable } from '#platform/project/undo.ts'
import { readWork } from '#data/catalogue/works.ts'
import { findJudgingCampaign } from '#data/judgements/campaigns.ts'
import { findKnownArticle, resolveTypedArticle, unknownArticleProblem } from '#data/judgements/judged-articles.ts'
import {
  findCurrentJudgement,
  judgementCommand,
  judgementKey,
  listCurrentJudgements,
  MAIN_ROUND,
  nameSpellingsJson,
  type NewJudgement,
  rulingCommand,
  RULING_ROUND,
  storedRoundName,
} from '#data/judgements/judgements.ts'
import { createNameResolver } from '#data/judgements/name-resolver.ts'
import type { Library } from '#data/library/library.ts'
import { poolAndAssignPair } from './campaigns/assignments.ts'

/** Characters of an article's opening that are stored with a judgement, so that it can be read without the library. */
const MAX_PASSAGE_LENGTH = 600

export const toCitation = (article: Article | undefined) => ({
  url: article?.url ?? '',
  passage: openingSentences(article?.text ?? '', MAX_PASSAGE_LENGTH),
})

function undoSummary({ verdict, note, article }: NewJudgement, previous: NewJudgement | undefined): string {
  if (!article) return verdict ? 'No article of its own' : 'Withdrawal of “no article”'
  const isNoteOnly = note !== (previous?.note ?? '') && verdict === (previous?.verdict ?? null)
  if (isNoteOnly) return `Note for “${article}”`
  return `${verdict ? verdictName(verdict) : 'Withdrawal'} for “${article}”`
}

/**
 * One person cannot say both that an article is Correct and that the work has none. For a Correct label, returns the
 * change that withdraws their "no article". For "no article", throws if they have a Correct label.
 */
function reconcileNoArticle(db: Database, { round, work, by, verdict }: NewJudgement): NewJudgement[] {
  if (verdict !== 'correct' && verdict !== 'no-article') return []
  const ownJudgements = listCurrentJudgements(db, work).filter(
    (other) => other.round === round && isSamePerson(other.by, by),
  )
  const correct = ownJudgements.find((other) => other.verdict === 'correct')
  if (verdict === 'no-article' && correct)
    throw new Problem(`“${correct.article}” is labelled Correct for this work. Change that label first.`)
  return ownJudgements.flatMap((other) =>
    other.verdict === 'no-article' ? { ...other, verdict: null, at: undefined } : [],
  )
}

/** Stores a person's judgement as one undo step. In a campaign, a new article is added to the pool. */
export function recordJudgement(project: Project, library: Library, request: JudgementRequest): void {
  const { db } = project
  const { work, isRuling } = request
  readWork(db, work) // Throws for an unknown work.
  const campaign = findJudgingCampaign(db, request)
  const by = createNameResolver(db, campaign)(request.by)
  if (!isVerdictAllowed(request.verdict, request.article)) {
    throw new Problem('A label is for an article, and "no article" is for a work.', 'usage')
  }
  const article = request.article ? resolveTypedArticle(db, library, request.article, campaign, request.url) : undefined
  if (request.article && !article) throw unknownArticleProblem(request.article)

  const key = { round: isRuling ? RULING_ROUND : storedRoundName(campaign), work, article: article?.title ?? '', by }
  const previous = findCurrentJudgement(db, key)
  const { verdict = previous?.verdict ?? null, note = previous?.note ?? '' } = request
  const isUnchanged = verdict === (previous?.verdict ?? null) && note === (previous?.note ?? '')
  if (isUnchanged && !isRuling && !request.replaces.length) return
  const seconds = (previous?.seconds ?? 0) + request.seconds
  const judgement = { ...key, verdict, note, seconds, ...toCitation(article) }
  const undoStep = {
    summary: undoSummary(judgement, previous),
    place: { work, article: key.article, by, campaign: campaign?.id, round: campaign?.round },
  }
  // The articles that this one replaces become Incorrect in the same undo step.
  const replaced = request.replaces.map((title): NewJudgement => {
    const replacedKey = { ...key, article: title }
    const { note = '', seconds = 0 } = findCurrentJudgement(db, replacedKey) ?? {}
    const citation = toCitation(resolveTypedArticle(db, library, title, campaign))
    return { ...replacedKey, verdict: 'incorrect', note, seconds, ...citation }
  })
  const changes = [judgement, ...replaced, ...reconcileNoArticle(db, judgement)]
  writeTransaction(project, () => {
    if (campaign && article && !isRuling) poolAndAssignPair(db, campaign, key, article)
    performUndoable(project, isRuling ? rulingCommand : judgementCommand, changes, undoStep)
  })
}

/** A judgement read from a file. An optional field that the file omits keeps its stored value. */
export type ImportedJudgement = Pick<NewJudgement, 'round' | 'work' | 'article' | 'by' | 'verdict'> &
  Partial<Pick<NewJudgement, 'note' | 'seconds' | 'url' | 'at'>>

/** A judgement with no time counts as the newest. */
function sortOldestFirst(imported: ImportedJudgement[]): ImportedJudgement[] {
  const timeOf = ({ at }: ImportedJudgement) => (at ? Date.parse(at) : Number.MAX_SAFE_INTEGER)
  return imported.toSorted((a, b) => timeOf(a) - timeOf(b))
}

/**
 * Stores judgements as one undo step, even those on articles that the library lacks. Returns how many were `added`, and
 * how many were skipped as `outdated` because the same person has judged the pair differently since.
 */
export function recordImportedJudgements(project: Project, library: Library, imported: ImportedJudgement[]) {
  const { db } = project
  const resolveName = createNameResolver(db)
  const changes = new Map<string, NewJudgement>()
  let outdated = 0
  for (const { round, work, by, verdict, at, ...fields } of sortOldestFirst(imported)) {
    const article = fields.article ? findKnownArticle(db, library, fields.article) : undefined
    const key = { round, work, article: article?.title ?? fields.article, by: resolveName(by) }
    const previous = findCurrentJudgement(db, key)
    const { note = previous?.note ?? '', seconds = previous?.seconds ?? 0 } = fields
    const citation = article ? toCitation(article) : { url: fields.url ?? '', passage: '' }
    if (previous?.verdict === verdict && previous.note === note) changes.delete(judgementKey(key))
    else if (at && previous?.verdict && at < previous.at) outdated++
    else changes.set(judgementKey(key), { ...key, verdict, note, seconds, at, ...citation })
  }
  const summary = `Import of ${formatCount(imported.length, 'judgement')}`
  if (changes.size) performUndoable(project, judgementCommand, [...changes.values()], { summary, place: NO_NAVIGATION })
  return { added: changes.size, outdated }
}

export function listJudgements(db: Database): ListedJudgement[] {
  const resolveName = createNameResolver(db)
  return listCurrentJudgements(db).flatMap(({ round, verdict, work, article, url, passage, by, note, seconds }) =>
    round === MAIN_ROUND && isLabel(verdict)
      ? { work, article, url, passage, label: verdict, by: resolveName(by), note, seconds }
      : [],
  )
}

export function readAnnotatorProgress(db: Database, by: string): AnnotatorProgress {
  // The view `standing` holds the current judgements. With max(), SQLite takes the other columns from the maximal row.
  const query = `SELECT count(*) AS labels, count(DISTINCT work) AS works, work AS lastWork, max(id) FROM (
      SELECT id, work, verdict, max(revision) FROM standing
      WHERE by IN (SELECT value FROM json_each(?)) AND round = ? GROUP BY work, article
    ) WHERE verdict NOT IN ('skipped', 'no-article')`
  const progress = sql<AnnotatorProgress>(db, query).get(nameSpellingsJson(db, by), MAIN_ROUND)
  assert(progress, 'An aggregate query always returns a row.')
  const { labels, works, lastWork } = progress
  return { labels, works, lastWork }
}
