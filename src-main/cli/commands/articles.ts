import { type Command, Option } from 'commander'
import { type Retriever, RETRIEVERS } from '#shared/api/retrieve.ts'
import type { Candidate } from '#shared/article.ts'
import { capitalise } from '#shared/text.ts'
import { repeated, wholeNumber, withSession } from '../session.ts'

interface Options {
  work?: string[]
  retriever: Retriever
  top: number
}

const line = ({ title, relation, reason }: Candidate) =>
  `  ${capitalise(relation ?? '-').padEnd(12)} ${title}. ${reason}`

export function articles(program: Command): void {
  program
    .command('articles')
    .description('find the library’s articles on each work')
    .argument('<project>')
    .option('--work <id>', 'only this work; may be repeated', repeated)
    .addOption(new Option('--retriever <name>', 'the method').choices(RETRIEVERS).default('linked'))
    .addOption(new Option('--query <kind>', 'what the method reads').choices(['record']).default('record'))
    .option('--top <n>', 'articles for each work', wholeNumber, 10)
    .action((project: string, { retriever, top, ...options }: Options, command: Command) =>
      withSession(command, async ({ ask, open, worksOf, print, say }) => {
        await open(project, 'read')
        if (!(await ask('library.sources')).length) say('The library is empty. Add articles with "docent wiki add".')
        for (const work of await worksOf(options)) {
          const found = await ask('articles.retrieve', { work, retriever, top })
          print({ work, articles: found }, [work, ...found.map(line)].join('\n'))
        }
      }),
    )
}
