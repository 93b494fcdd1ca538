import { type Command, Option } from 'commander'
import type { Revision } from '#shared/api/describe.ts'
import { citedArticles, type Sentence, TOPICS } from '#shared/description.ts'
import { capitalise } from '#shared/text.ts'
import { byline, displayTitle } from '#shared/work.ts'
import { repeated } from '../options.ts'
import { type Session, withSession } from '../session.ts'

export async function printRevision({ ask, print }: Session, work: string, revision: Revision): Promise<void> {
  const { description, state, by } = revision
  const [record] = await ask('works.read', { ids: [work] })
  const cited = citedArticles(description)
  const numberOf = (title: string | null) => cited.findIndex((source) => source.title === title) + 1
  const marked = ({ text, source }: Sentence) =>
    `${text} [${source.kind === 'article' ? numberOf(source.title) : source.kind}]`
  const lines = [
    `${displayTitle(record!)} (${work})`,
    `${byline(record!)} · ${state === 'draft' ? 'Draft, machine-written' : `Edited by ${by}`}`,
    ...TOPICS.map((topic) => `  ${capitalise(topic).padEnd(8)} ${description[topic].map(marked).join(' ')}`),
    `  Alt text ${description.alt}`,
    ...cited.map(({ title, url }) => `  [${numberOf(title)}] ${title} ${url ?? ''}`.trimEnd()),
  ]
  print({ work, state, by, ...description }, `${lines.join('\n')}\n`)
}

export async function printDescriptions(session: Session, works: string[]): Promise<void> {
  for (const work of works) await printRevision(session, work, await session.ask('describe.read', { work }))
}

export function describe(program: Command): void {
  program
    .command('describe')
    .description('print each work’s description: a person’s text where there is one, else a draft')
    .argument('<project>')
    .option('--work <id>', 'only this work; may be repeated', repeated)
    .addOption(new Option('--writer <name>', 'the method').choices(['sourced']).default('sourced'))
    .action((project: string, options: { work?: string[] }, command: Command) =>
      withSession(command, async (session) => {
        await session.open(project, 'write')
        await printDescriptions(session, await session.worksOf(options))
      }),
    )
}
