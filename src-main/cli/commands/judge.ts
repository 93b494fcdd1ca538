import { resolve } from 'node:path'
import { type Command, InvalidArgumentError } from 'commander'
import { type Label, LABELS, parseLabel } from '#shared/labels.ts'
import { capitalise, count, listOf } from '#shared/text.ts'
import { type Session, withSession } from '../session.ts'

const ALLOWED = listOf(LABELS.map(capitalise), 'disjunction')

function label(text: string): Label {
  const parsed = parseLabel(text)
  if (!parsed) throw new InvalidArgumentError(`Use ${ALLOWED}.`)
  return parsed
}

async function judgeFromFile({ ask, print }: Session, path: string, by: string | undefined): Promise<void> {
  const report = await ask('judgements.import', { path: resolve(path), by })
  const summary = `${count(report.added, 'judgement')} added, ${report.unchanged} unchanged.`
  print(report, [...report.problems, summary].join('\n'))
  if (report.problems.length && !report.added && !report.unchanged) process.exitCode = 1
}

export function judge(program: Command): void {
  const command = program
    .command('judge')
    .description('label an article against a work, or add a file of labels')
    .argument('<project>')
    .argument('[work]')
    .argument('[article]', 'its title in the library')
    .argument('[label]', ALLOWED, label)
    .option('--by <name>', 'who judged')
    .option('--from <file>', 'a CSV file with the columns work, article, label and by')

  command.action((project: string, work?: string, article?: string, label?: Label) => {
    const { by, from } = command.opts<{ by?: string; from?: string }>()
    const answer = work && article && label && by ? { work, article, label, by } : undefined
    if (from ? work : !answer) command.error('error: give WORK ARTICLE LABEL --by NAME, or --from FILE')
    return withSession(command, async (session) => {
      await session.open(project, 'write')
      if (!answer) return judgeFromFile(session, from!, by)
      await session.ask('judgements.add', answer)
      session.print(answer, `Saved: “${answer.article}” is ${capitalise(answer.label)} for ${answer.work}.`)
    })
  })
}

export function judgements(program: Command): void {
  program
    .command('judgements')
    .description('list the judgements that stand')
    .argument('<project>')
    .action((project: string, _, command: Command) =>
      withSession(command, async ({ ask, open, print }) => {
        await open(project, 'read')
        for (const judgement of await ask('judgements.list')) {
          print(judgement, [judgement.work, judgement.article, capitalise(judgement.label), judgement.by].join('\t'))
        }
      }),
    )
}
