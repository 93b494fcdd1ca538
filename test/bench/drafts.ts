import { sentencesOf, TOPICS } from '#shared/description.ts'
import { openLibrary, readArticle } from '../../src-main/features/wiki/library.ts'
import { docent, library, printTable, project, share } from './setting.ts'

async function measure(set, articles) {
  const folder = await project(set, { analysed: true })
  const descriptions = await docent('describe', folder)
  const own = new Map(
    (await docent('articles', folder, '--top', '1')).map(({ work, articles: [first] }) => [work, first]),
  )
  const quoted = descriptions.flatMap((description) =>
    sentencesOf(description).flatMap((sentence) =>
      sentence.source.kind === 'article' ? { ...sentence, own: own.get(description.work) } : [],
    ),
  )
  const isInPassage = ({ text, source }) =>
    source.passage.includes(text) && readArticle(articles, source.title).text.includes(source.passage)
  const ofThePainting = quoted.filter(({ text }) => /\bth(e|is) (painting|picture|canvas)\b/i.test(text))
  return {
    Set: set,
    'All three topics': share(descriptions, (description) => TOPICS.every((topic) => description[topic].length)),
    'Quotes an article': share(descriptions, (description) =>
      sentencesOf(description).some(({ source }) => source.kind === 'article'),
    ),
    'Quotation is in its passage': share(quoted, isInPassage),
    '“The painting” is from the own article': share(
      ofThePainting,
      ({ source, own }) => own.relation === 'correct' && own.title === source.title,
    ),
  }
}

export async function drafts() {
  const articles = openLibrary(await library())
  printTable([await measure('paintings', articles), await measure('semart', articles)])
}
