import { type QueryKind, retrieverName } from '#shared/api/retrieve.ts'
import type { ArticleCandidate } from '#shared/article.ts'
import { capitalise } from '#shared/text.ts'
import { parsePositiveInteger, queryOption, setOption, workOption } from '../options.ts'
import { printRankerNotice, requireRetrieverModels } from '../required-models.ts'
import { CliCommand } from '../session.ts'

interface Options {
  work?: string[]
  retriever: string
  query: QueryKind
  top: number
}

const formatCandidate = ({ title, relation, reason }: ArticleCandidate) =>
  `  ${capitalise(relation ?? '-').padEnd(12)} ${title}. ${reason}`

export const articlesCommand = new CliCommand('articles')
  .description('find the library’s articles on each work')
  .argument('<project>')
  .addOption(workOption())
  .addOption(setOption())
  .option('--retriever <name>', 'linked, bm25, drqa, ranker, recogniser, makers, depicted or an imported run', 'linked')
  .addOption(queryOption().default('record'))
  .option('--top <n>', 'articles for each work', parsePositiveInteger, 10)
  .projectAction('read', async (session, { top, ...options }: Options) => {
    const { ask, selectWorks, waitForJob, print, printNotice } = session
    if (!(await ask('library.sources')).length)
      printNotice('The library is empty. Add articles with "docent wiki fetch" or "docent wiki add".')
    const retriever = retrieverName(options.retriever, options.query)
    await requireRetrieverModels(session, [retriever])
    await waitForJob(ask('retrievers.buildIndex', { retriever }))
    await printRankerNotice(session, [retriever])
    for (const work of await selectWorks(options)) {
      const candidates = await ask('articles.retrieve', { work, retriever, top })
      print({ work, articles: candidates }, [work, ...candidates.map(formatCandidate)].join('\n'))
    }
  })
