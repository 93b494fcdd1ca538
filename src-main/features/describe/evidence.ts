// Gathers all that a work's draft may rest on.
import type { RelatedArticle } from '#shared/api/describe.ts'
import { isPositive } from '#shared/labels.ts'
import { relatedArticles } from '../annotate/related.ts'
import { mainPicture } from '../catalogue/pictures.ts'
import { readWork } from '../catalogue/works.ts'
import type { Reader } from '../language/reader.ts'
import { sorterIn } from '../language/topics.ts'
import { storedLook } from '../recognise/looking/look.ts'
import { paletteOf } from '../recognise/palette.ts'
import { predictionOf } from '../recognise/stored.ts'
import { tonesOf } from '../recognise/tones.ts'
import type { Sources } from '../retrieve/retrieve.ts'
import { readArticle } from '../wiki/library.ts'
import { readStyle } from './house-style.ts'
import { ownWritingOn } from './own-writing.ts'
import type { Evidence } from './sourced/writer.ts'

export interface Study extends Sources {
  /** Undefined while that model is missing. */
  reader(): Reader | undefined
}

export async function gather(
  study: Study,
  id: string,
  relate = relatedArticles,
): Promise<Evidence & { related: RelatedArticle[] }> {
  const { project, library, model } = study
  // The museum's earlier text is never a source, so the writer is not even given it.
  const work = { ...readWork(project.db, id), description: '' }
  const [style, picture] = [readStyle(project.db), mainPicture(project.db, id)]
  const related = await relate(study, id)
  const articles = (style.factsOnly ? [] : related).flatMap((candidate) => {
    const article = isPositive(candidate.relation) && readArticle(library, candidate.title)
    return article ? [{ ...candidate, text: article.text }] : []
  })
  const seen = picture && {
    ...picture,
    palette: await paletteOf(project, picture),
    tones: await tonesOf(project, picture),
    prediction: predictionOf(project, model, id),
    look: storedLook(project, picture.hash),
  }
  const writing = ownWritingOn(project.db, work, style)
  return { work, style, picture: seen, articles, writing, related, sort: sorterIn(project, study.reader()) }
}
