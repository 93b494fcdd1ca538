import { resolve } from 'node:path'
import { Argument, type Command } from 'commander'
import type { Scope } from '#shared/api/evaluate.ts'
import { type ExportFormat, EXPORTS } from '#shared/api/exchange.ts'
import { type Publication, PUBLICATIONS } from '#shared/api/review.ts'
import type { Part } from '#shared/description.ts'
import { aligned, scoreText } from '#shared/metrics/tables.ts'
import { Problem } from '#shared/problem.ts'
import { count } from '#shared/text.ts'
import { repeated, type RetrieverOptions, retrieversOf, withRetrievers, withScope } from '../options.ts'
import { type Session, withSession } from '../session.ts'
import { textOption } from './edit.ts'

type Options = Scope & RetrieverOptions & { work?: string[]; text?: Part[]; unapproved?: boolean }

const FORMATS = { ...PUBLICATIONS, ...EXPORTS }
const isPublication = (format: string): format is Publication => format in PUBLICATIONS

async function publish({ ask, worksOf, finish, print }: Session, format: Publication, path: string, options: Options) {
  if (options.campaign || options.split || options.retriever)
    throw new Problem(
      `--campaign, --split and --retriever are for judgements. For ${format}, choose with --work.`,
      'usage',
    )
  const scope = { works: await worksOf(options), parts: options.text, unapproved: options.unapproved }
  const report = await finish(ask('publish.start', { ...scope, format, path }))
  print(
    report,
    [`${path}: ${count(report.texts, 'text')} on ${count(report.works, 'work')}.`, ...report.remarks].join('\n'),
  )
}

async function exportStudy({ ask, finish, print }: Session, format: ExportFormat, path: string, options: Options) {
  if (options.work || options.text || options.unapproved)
    throw new Problem(`--work, --text and --unapproved are for descriptions, and ${format} holds judgements.`, 'usage')
  const { campaign, split } = options
  const retrievers = options.retriever || options.query ? retrieversOf(options) : undefined
  const report = await finish(ask('export.start', { format, path, campaign, split, retrievers }))
  const summary = `${report.path}: ${count(report.works, 'work')}, ${count(report.pairs, 'labelled pair')}.`
  print(report, [summary, ...report.remarks].join('\n'))
}

export function exportFiles(program: Command): void {
  withRetrievers(withScope(program.command('export')), 'the campaign’s, or linked')
    .description('publish approved descriptions, write judgements for another tool, or freeze a release')
    .argument('<project>')
    .addArgument(new Argument('<format>').choices(Object.keys(FORMATS)))
    .argument('<out>', 'a file, or for trec, beir and release a new folder')
    .optionsGroup('For csv, json and html:')
    .option('--work <id>', 'only this work; may be repeated', repeated)
    .addOption(textOption('only these texts'))
    .option('--unapproved', 'also the texts that nobody has approved, marked as such')
    .addHelpText(
      'after',
      `\nFormats:\n${aligned(Object.entries(FORMATS).map(([format, { text }]) => [`  ${format}`, text]))}`,
    )
    .action((project: string, format: ExportFormat | Publication, out: string, options: Options, command: Command) =>
      withSession(command, async (session) => {
        await session.open(project, 'read')
        if (isPublication(format)) await publish(session, format, resolve(out), options)
        else await exportStudy(session, format, resolve(out), options)
      }),
    )
}

export function reproduce(program: Command): void {
  program
    .command('reproduce')
    .description('check a frozen release, and compute its tables again')
    .argument('<release>')
    .action((path: string, _, command: Command) =>
      withSession(command, async ({ ask, print, say }) => {
        const { problems, scores } = await ask('release.reproduce', { path: resolve(path) })
        if (problems.length) throw new Problem(problems.join('\n'))
        for (const score of scores) print(score, `${scoreText(score, scores[0]!.retriever)}\n`)
        say('Every checksum holds, and the tables follow from the raw labels and the runs.')
      }),
    )
}
