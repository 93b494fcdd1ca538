import { resolve } from 'node:path'
import { Argument, type Command } from 'commander'
import type { Scope } from '#shared/api/evaluate.ts'
import { EXPORT_FORMATS, type ExportFormat, EXPORTS } from '#shared/api/exchange.ts'
import { aligned, scoreText } from '#shared/metrics/tables.ts'
import { Problem } from '#shared/problem.ts'
import { count } from '#shared/text.ts'
import { type RetrieverOptions, retrieversOf, withRetrievers, withScope } from '../options.ts'
import { withSession } from '../session.ts'

export function exportStudy(program: Command): void {
  withRetrievers(withScope(program.command('export')), 'the campaign’s, or linked')
    .description('write judgements for another tool, or freeze a release')
    .argument('<project>')
    .addArgument(new Argument('<format>').choices(EXPORT_FORMATS))
    .argument('<out>', 'a file, or for trec, beir and release a new folder')
    .addHelpText(
      'after',
      `\nFormats:\n${aligned(EXPORT_FORMATS.map((format) => [`  ${format}`, EXPORTS[format].text]))}`,
    )
    .action((project: string, format: ExportFormat, out: string, options: Scope & RetrieverOptions, command: Command) =>
      withSession(command, async ({ ask, open, finish, print }) => {
        await open(project, 'read')
        const { campaign, split } = options
        const retrievers = options.retriever || options.query !== 'record' ? retrieversOf(options) : undefined
        const report = await finish(ask('export.start', { format, path: resolve(out), campaign, split, retrievers }))
        const summary = `${report.path}: ${count(report.works, 'work')}, ${count(report.pairs, 'labelled pair')}.`
        print(report, [summary, ...report.remarks].join('\n'))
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
