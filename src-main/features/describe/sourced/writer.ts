import type { RelatedArticle } from '#shared/api/describe.ts'
import type { Description, Sentence } from '#shared/description.ts'
import type { Label } from '#shared/labels.ts'
import { isOwnHand } from '#shared/makers.ts'
import type { Work } from '#shared/work.ts'
import { fromAuthorArticle, fromOwnArticle, fromThemeArticle } from './from-articles.ts'
import { altText, bestGuess, colourOf, type Seen, shapeOf, whatIsShown } from './from-picture.ts'
import { mediumOf, schoolOf, styleOf, subjectOf, whoAndWhen } from './from-record.ts'

/** All that a draft may rest on. */
export interface Evidence {
  work: Work
  picture: Seen | undefined
  /** Best first. */
  articles: (RelatedArticle & { text: string })[]
}

/** Most predicted themes are ordinary words, and to define "river" would be padding. */
const SURE_THEME = 0.6

/** The first of these that has anything to say. */
const firstOf = (...choices: Sentence[][]) => choices.find((sentences) => sentences.length) ?? []

/** Writes a description in which every sentence has a source. Where there is little to go on, it says little. */
export function writeSourced({ work, picture, articles }: Evidence): Description {
  const labelled = (label: Label) => articles.filter(({ relation }) => relation === label)
  const seen = (say: (picture: Seen) => Sentence[]) => (picture ? say(picture) : [])

  const own = labelled('correct').map(fromOwnArticle)[0] ?? { content: [], form: [], context: [] }
  const followsName = !own.context.length && isOwnHand(work.maker) && !work.maker.others.length
  const maker = labelled('author')
    .slice(0, 1)
    .flatMap((article) => fromAuthorArticle(article, work, followsName))
  const themes = labelled('theme')
    .filter(({ score }) => score >= SURE_THEME)
    .sort((a, b) => b.score - a.score)
    .flatMap(fromThemeArticle)
  const shown = firstOf(own.content, seen(whatIsShown), subjectOf(work), seen(bestGuess))

  return {
    content: [...shown, ...themes.slice(0, 2)],
    form: [...mediumOf(work), ...seen(shapeOf), ...seen(colourOf), ...firstOf(own.form, styleOf(work))],
    context: [...whoAndWhen(work), ...firstOf([...own.context, ...maker].slice(0, 3), schoolOf(work))],
    alt: picture ? altText(picture) : '',
  }
}
