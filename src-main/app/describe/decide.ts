// A person's actions on what is known of a work: to decide on a fact, to accept a thing, and to set the subject. Each is one undo step.
import type { FactDecisionRequest, WorkSubject } from '#shared/api/facts.ts'
import { type ThingAcceptance, thingFactId, titleOfThingFact } from '#shared/api/things.ts'
import { Problem } from '#shared/problem.ts'
import { foldedWords, formatList, toMatchKey } from '#shared/text.ts'
import { displayTitle } from '#shared/work.ts'
import { requireWritable } from '#platform/project/project.ts'
import { performUndoable } from '#platform/project/undo.ts'
import { readWork } from '#data/catalogue/works.ts'
import type { EngineContext } from '#data/context.ts'
import { findEntry, HANDBOOK, isSubject, namesOf, notationsOf } from '#data/handbook/handbook.ts'
import { findCurrentJudgement, MAIN_ROUND, type NewJudgement } from '#data/judgements/judgements.ts'
import { createNameResolver } from '#data/judgements/name-resolver.ts'
import { findArticle } from '#data/library/find-article.ts'
import { readArticle } from '#data/library/library.ts'
import { toTerms } from '#methods/subjects/title-terms.ts'
import { stillNames } from '#methods/things/noun-phrase.ts'
import { findThingTitle } from '#methods/things/titles.ts'
import { toCitation } from '#app/annotate/record-judgements.ts'
import { gatherDraftEvidence } from './evidence.ts'
import { decideFactCommand, listWhoStated, readDecisions, SUBJECT_FACT } from './facts/decisions.ts'
import { gatherFacts } from './facts/gather.ts'
import { toWorkSubject } from './subject.ts'

/** Gives or withdraws a person's Theme label, unless it already stands so. */
function labelTheme(
  { project, library }: EngineContext,
  pair: { work: string; article: string; by: string },
  verdict: 'theme' | null,
): NewJudgement[] {
  const key = { round: MAIN_ROUND, ...pair }
  const previous = findCurrentJudgement(project.db, key)
  if ((previous?.verdict === 'theme') === (verdict === 'theme')) return []
  const { url, passage } = toCitation(readArticle(library, pair.article))
  const address = url || `https://en.wikipedia.org/wiki/${encodeURIComponent(pair.article.replaceAll(' ', '_'))}`
  return [{ ...key, verdict, note: previous?.note ?? '', seconds: previous?.seconds ?? 0, url: address, passage }]
}

/** A thing's Theme label stands for as long as its fact is stated, in words that name it. */
function labelThing(
  context: EngineContext,
  { work, fact, standing, correction, by }: FactDecisionRequest,
): NewJudgement[] {
  const article = titleOfThingFact(fact)
  if (!article) return []
  const { db } = context.project
  const isStated = standing === 'stated' && (!correction || stillNames(correction, article))
  const judges = new Set((isStated ? [by] : listWhoStated(db, work, fact)).map(createNameResolver(db)))
  return [...judges].flatMap((judge) => labelTheme(context, { work, article, by: judge }, isStated ? 'theme' : null))
}

/** `title` must be a thing's: in the library, or in the dictionary. */
export function acceptThing(context: EngineContext, { work: id, title: typed, by }: ThingAcceptance): string {
  const { project, library } = context
  requireWritable(project)
  const work = readWork(project.db, id).id
  const title = findThingTitle(library, typed)
  if (!title)
    throw new Problem(
      `Neither the library nor the dictionary has a thing called "${typed}". Give its title as Docent shows it.`,
    )
  const decision = { work, fact: thingFactId(title), standing: 'stated', correction: '', by } as const
  const change = { ...decision, judgements: labelThing(context, decision) }
  performUndoable(project, decideFactCommand, change, { summary: `Acceptance of “${title}”`, place: { work, by } })
  return title
}

export async function decideFact(context: EngineContext, request: FactDecisionRequest): Promise<void> {
  const { work, standing } = request
  requireWritable(context.project)
  const fact = (await gatherFacts(await gatherDraftEvidence(context, work))).find(({ id }) => id === request.fact)
  if (!fact) throw new Problem(`The work ${work} has no fact ${request.fact}. "docent facts" lists them.`)
  if (fact.aspect === 'record')
    throw new Problem('That fact is written from the record. Change the record instead.', 'usage')
  if (fact.isBarred && standing)
    throw new Problem(`That fact is only shown, and cannot be drafted. ${fact.reason}`, 'usage')
  const correction = standing === 'stated' && request.correction !== (fact.was ?? fact.text) ? request.correction : ''
  const action = correction
    ? 'Correction'
    : { stated: 'Acceptance', rejected: 'Rejection', none: 'Reset' }[standing ?? 'none']
  const step = { summary: `${action} of “${fact.text}”`, place: { work } }
  const decision = { ...request, correction }
  performUndoable(context.project, decideFactCommand, { ...decision, judgements: labelThing(context, decision) }, step)
}

const MAX_FOUND = 12

/** Entries that have every word of the query at the start of a word. An exact name comes first, then the shortest. */
export function searchSubjects(query: string): WorkSubject[] {
  const key = foldedWords(query)
    .map((word) => (word === 'st' ? 'saint' : word))
    .join(' ')
  if (!key) return []
  const found = HANDBOOK.filter(isSubject).flatMap((entry) => {
    const names = [entry.name, ...namesOf(entry), ...notationsOf(entry)].map(toMatchKey)
    const matching = names.filter((name) => key.split(' ').every((word) => ` ${name}`.includes(` ${word}`)))
    return matching.length
      ? { entry, rank: names[0] === key ? 0 : Math.min(...matching.map(({ length }) => length)) }
      : []
  })
  return found
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MAX_FOUND)
    .map(({ entry }) => toWorkSubject(entry, entry.sentences[0] ?? ''))
}

/** The handbook's name for a subject, or else the title of an article in the library. */
function resolveSubjectName({ library }: EngineContext, typed: string): string {
  const keyOf = (name: string) => String(toTerms(name).map(({ key }) => key))
  const isCalled = (name: string) => keyOf(name) === keyOf(typed)
  const subjects = HANDBOOK.filter(isSubject)
  const named = subjects.filter((entry) => namesOf(entry).some(isCalled))
  const name =
    subjects.find((entry) => isCalled(entry.name))?.name ??
    (named.length === 1 ? named[0]?.name : findArticle(library, typed)?.title)
  if (name) return name
  const near = searchSubjects(typed)
    .slice(0, 4)
    .map((subject) => `"${subject.name}"`)
  const nextStep = near.length
    ? `Did you mean ${formatList(near, 'disjunction')}?`
    : 'Fetch its article first, or write a note on the work.'
  throw new Problem(`Neither the handbook nor the library has one subject called "${typed}". ${nextStep}`)
}

export function setSubject(context: EngineContext, request: { work: string; name: string | null; by: string }): void {
  const { project } = context
  const { db } = project
  const { work } = request
  const title = displayTitle(readWork(db, work))
  const by = createNameResolver(db)(request.by)
  const name = request.name && resolveSubjectName(context, request.name)
  const articleOf = (subject: string) => findEntry(subject)?.article ?? subject

  // The Theme label that came with the subject goes with it.
  const earlier = readDecisions(db, work).get(SUBJECT_FACT)
  const isReplaced = earlier?.correction && (!name || articleOf(name) !== articleOf(earlier.correction))
  const judgements = [
    ...(isReplaced ? labelTheme(context, { work, article: articleOf(earlier.correction), by: earlier.by }, null) : []),
    ...(name ? labelTheme(context, { work, article: articleOf(name), by }, 'theme') : []),
  ]
  const standing = name === null ? null : name ? 'stated' : 'rejected'
  const change = { work, fact: SUBJECT_FACT, standing, correction: name ?? '', by, judgements } as const
  performUndoable(project, decideFactCommand, change, { summary: `Subject of “${title}”`, place: { work } })
}
