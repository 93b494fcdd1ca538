import { isDeepStrictEqual } from 'node:util'
import type { Described, Edit, RelatedArticle, Revision } from '#shared/api/describe.ts'
import { citedArticles, type Description, sentencesOf } from '#shared/description.ts'
import { isPositive } from '#shared/labels.ts'
import { displayTitle } from '#shared/work.ts'
import { type Project, requireWritable, write } from '../../project/project.ts'
import { perform } from '../../project/undo.ts'
import { relatedArticles } from '../annotate/related.ts'
import { mainPicture } from '../catalogue/pictures.ts'
import { readWork } from '../catalogue/works.ts'
import { paletteOf } from '../recognise/palette.ts'
import { predictionOf } from '../recognise/stored.ts'
import type { Sources } from '../retrieve/retrieve.ts'
import { readArticle } from '../wiki/library.ts'
import { applyEdit } from './edit.ts'
import { appendRevision, descriptionsOf, latestRevision, type NewRevision, revising } from './revisions.ts'
import { type Evidence, writeSourced } from './sourced/writer.ts'

async function gather(sources: Sources, id: string): Promise<{ evidence: Evidence; related: RelatedArticle[] }> {
  const { project, library, model } = sources
  // The museum's earlier text is never a source, so the writer is not even given it.
  const work = { ...readWork(project.db, id), description: '' }
  const related = await relatedArticles(sources, id)
  const picture = mainPicture(project.db, id)
  const articles = related.flatMap((candidate) => {
    const article = isPositive(candidate.relation) && readArticle(library, candidate.title)
    return article ? [{ ...candidate, text: article.text }] : []
  })
  const seen = picture && {
    ...picture,
    palette: await paletteOf(project, picture),
    prediction: predictionOf(project, model, id),
  }
  return { evidence: { work, picture: seen, articles }, related }
}

function draftFrom(evidence: Evidence): NewRevision {
  return { work: evidence.work.id, state: 'draft', description: writeSourced(evidence), by: 'sourced' }
}

/** Whether a draft rests on an article or an analysis that this computer lacks, and that nobody has ruled out. */
function hasAbsentSource({ library }: Sources, draft: Description, evidence: Evidence, related: RelatedArticle[]) {
  const cited = sentencesOf(draft).map((sentence) => sentence.source)
  const ruledOut = related.filter(({ judged, relation }) => judged && !isPositive(relation)).map(({ title }) => title)
  const titles = cited.flatMap(({ kind, title }) => (kind === 'article' && title ? title : []))
  if (titles.some((title) => ruledOut.includes(title))) return false
  return (
    titles.some((title) => !readArticle(library, title)) ||
    (cited.some(({ model }) => model) && !evidence.picture?.prediction)
  )
}

/** Whether a new draft says all that the old one took from the record, and quotes no newly judged article. */
function bringsNoNews(draft: Description, old: Description, related: RelatedArticle[]): boolean {
  const said = sentencesOf(draft).map(({ text }) => text)
  const quotes = (description: Description, title: string) =>
    citedArticles(description).some((source) => source.title === title)
  return (
    sentencesOf(old).every(({ text, source }) => source.kind !== 'record' || said.includes(text)) &&
    related.every(({ judged, title }) => !judged || !quotes(draft, title) || quotes(old, title))
  )
}

/**
 * A person's text where there is one, else a draft. An untouched draft follows the record, the analysis and the
 * judgements, and each version is kept. It stays as it is when making it again would only lose a source.
 */
export async function describe(sources: Sources, work: string): Promise<Described> {
  const { project } = sources
  const { evidence, related } = await gather(sources, work)
  const latest = latestRevision(project.db, work)
  const draft = draftFrom(evidence)
  const wouldOnlyLose = (old: Description) =>
    hasAbsentSource(sources, old, evidence, related) && bringsNoNews(draft.description, old, related)
  if (latest && (latest.state === 'edited' || wouldOnlyLose(latest.description)))
    return { work, ...latest, articles: related }
  if (project.readOnly) return { ...draft, at: new Date().toISOString(), articles: related }
  if (!isDeepStrictEqual(draft.description, latest?.description))
    write(project, () => appendRevision(project.db, draft))
  return { work, ...latestRevision(project.db, work)!, articles: related }
}

function revise(project: Project, revision: NewRevision, action: string): Revision {
  const { work, description } = revision
  if (!isDeepStrictEqual(description, latestRevision(project.db, work)?.description)) {
    const summary = `${action} of “${displayTitle(readWork(project.db, work))}”`
    perform(project, revising, revision, { summary, place: { work } })
  }
  return latestRevision(project.db, work)!
}

export async function editDescription(sources: Sources, edit: Edit): Promise<Revision> {
  const { project } = sources
  requireWritable(project)
  const { description } = latestRevision(project.db, edit.work) ?? (await describe(sources, edit.work))
  return revise(
    project,
    {
      work: edit.work,
      state: 'edited',
      description: applyEdit(description, edit, descriptionsOf(project.db, edit.work)),
      by: edit.by,
    },
    'Edit',
  )
}

export async function redraft(sources: Sources, work: string): Promise<Described> {
  const { project } = sources
  requireWritable(project)
  const before = latestRevision(project.db, work)
  const { evidence, related } = await gather(sources, work)
  // What a person saved while the draft was being made outranks it.
  const isOvertaken = !isDeepStrictEqual(before, latestRevision(project.db, work))
  if (!before || isOvertaken) return describe(sources, work)
  return { work, ...revise(project, draftFrom(evidence), 'Redraft'), articles: related }
}
