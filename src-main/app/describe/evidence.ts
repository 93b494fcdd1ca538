// Gathers everything that a work's facts come from.
import type { RelatedArticle } from '#shared/api/describe.ts'
import { thingFactId } from '#shared/api/things.ts'
import { isPositiveLabel } from '#shared/labels.ts'
import { hasRealTitle, type Work } from '#shared/work.ts'
import { mainPicture } from '#data/catalogue/pictures/pictures.ts'
import { readWork } from '#data/catalogue/works.ts'
import type { EngineContext } from '#data/context.ts'
import { readWorkPassages } from '#data/documents/passages.ts'
import { readArticle } from '#data/library/library.ts'
import { loadPalette } from '#methods/attributes/palette.ts'
import { loadTones } from '#methods/attributes/tones.ts'
import { type LookModels, readLook, updateLook } from '#methods/captions/look.ts'
import type { Expectations } from '#methods/captions/proposals.ts'
import { verifyClaims } from '#methods/captions/verifier.ts'
import { readPrediction } from '#methods/embeddings/analysis-cache.ts'
import { sentenceEncoderIfInstalled } from '#methods/language/sentence-encoder.ts'
import { activeTopicClassifier } from '#methods/language/topic-classifier.ts'
import { relatedArticles } from '#methods/retrieval/related-articles.ts'
import { updateLinks } from '#app/documents/update-links.ts'
import { readDecisions } from './facts/decisions.ts'
import type { DraftEvidence, PictureEvidence } from './facts/fact.ts'
import { readHouseStyle } from './house-style.ts'
import { readMuseumTexts } from './museum-texts.ts'
import { readSubject, type SubjectReading } from './subject.ts'

const MAX_EXPECTED_THINGS = 10

/** What to look for in a work's picture. */
export function expectationsOf(work: Pick<Work, 'title'>, { entries }: Pick<SubjectReading, 'entries'>): Expectations {
  const things = new Set(entries.flatMap((entry) => Object.keys(entry.things ?? {})))
  return { title: hasRealTitle(work) ? work.title : '', things: [...things].slice(0, MAX_EXPECTED_THINGS) }
}

function readSubjectWithAids({ project, published, encoderId }: EngineContext, work: Work): SubjectReading {
  const iconclassFolder = published.has('iconclass') ? published.require('iconclass').folder : undefined
  return readSubject(project.db, work, { prediction: readPrediction(project, encoderId, work.id), iconclassFolder })
}

/** Looks at a work's main picture, for whatever has not been looked for already. */
export async function lookAtWork(context: EngineContext, models: LookModels, workId: string): Promise<void> {
  const { project } = context
  const work = readWork(project.db, workId)
  const picture = mainPicture(project.db, workId)
  if (picture) await updateLook(project, models, picture, expectationsOf(work, readSubjectWithAids(context, work)))
}

async function gatherPictureEvidence(
  { project }: EngineContext,
  work: Work,
  subject: SubjectReading,
): Promise<PictureEvidence | undefined> {
  const picture = mainPicture(project.db, work.id)
  if (!picture) return undefined
  const look = readLook(project, picture.hash)
  return {
    hash: picture.hash,
    size: { width: picture.width, height: picture.height },
    palette: await loadPalette(project, picture),
    tones: await loadTones(project, picture),
    look,
    claims: look ? verifyClaims(look, expectationsOf(work, subject)) : [],
  }
}

export async function gatherDraftEvidence(
  context: EngineContext,
  workId: string,
  findRelatedArticles = relatedArticles,
): Promise<DraftEvidence & { related: RelatedArticle[] }> {
  const { project, library } = context
  const { db } = project
  await updateLinks(project)
  // The imported description is the reference in evaluations and never a source, so it is hidden from the writer.
  const work = { ...readWork(db, workId), description: '' }
  const style = readHouseStyle(db)
  const subject = readSubjectWithAids(context, work)
  const related = await findRelatedArticles(context, workId)
  const decisions = readDecisions(db, workId)
  // The article on a thing defines it, which tells a visitor nothing of the painting.
  const quotable = style.factsOnly ? [] : related.filter(({ title }) => !decisions.has(thingFactId(title)))
  const articles = quotable.flatMap((candidate) => {
    const article = isPositiveLabel(candidate.relation) && readArticle(library, candidate.title)
    return article ? [{ ...candidate, text: article.text }] : []
  })
  const sentenceEncoder = sentenceEncoderIfInstalled(context)
  return {
    work,
    style,
    subject,
    picture: await gatherPictureEvidence(context, work, subject),
    articles,
    related,
    museumTexts: readMuseumTexts(db, work, style),
    passages: readWorkPassages(db, workId),
    decisions,
    sentenceEncoder,
    classifyTopics: activeTopicClassifier(project, sentenceEncoder),
  }
}
