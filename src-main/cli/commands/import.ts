import { resolve } from 'node:path'
import { type Command, InvalidArgumentError } from 'commander'
import { FIELDS, type ImportReport, type ImportRequest, type TablePreview } from '#shared/api/catalogue.ts'
import { count } from '#shared/text.ts'
import { withSession } from '../session.ts'

interface Options {
  pictures?: string
  column?: ImportRequest['columns']
  dryRun?: boolean
}

function column(text: string, earlier: Options['column']): Options['column'] {
  const [, name, header] = /^([^=]*)=(.*)$/s.exec(text) ?? []
  const field = FIELDS.find((known) => known === name)
  if (!field) throw new InvalidArgumentError(`Write FIELD=HEADER, where FIELD is one of: ${FIELDS.join(', ')}.`)
  return { ...earlier, [field]: header || null }
}

function summary({ added, updated, unchanged, problems }: ImportReport): string[] {
  const counts = `${count(added, 'work')} added, ${updated} updated, ${unchanged} unchanged`
  return [...problems, `${counts}, ${count(problems.length, 'problem')}.`]
}

function columnsOf({ path, columns, headers, rows }: TablePreview): string[] {
  const example = (header: string) => rows[0]?.[headers.indexOf(header)]?.slice(0, 50) ?? ''
  const lines = Object.entries(columns).map(([field, header]) => `  ${field.padEnd(12)} ${header}: ${example(header)}`)
  return [path, ...lines]
}

export function importWorks(program: Command): void {
  program
    .command('import')
    .description('add or update works from CSV files, pictures or folders of pictures, or attach topic sentences')
    .argument('<project>')
    .argument('<paths...>')
    .option('--pictures <dir>', 'where to look for the pictures that a table names')
    .option('--column <field=header>', 'correct a guessed column; an empty header leaves the field out', column)
    .option('--dry-run', 'show the columns and what would change, and change nothing')
    .action((project: string, paths: string[], options: Options, command: Command) =>
      withSession(command, async ({ ask, open, finish, print }) => {
        await open(project, options.dryRun ? 'read' : 'write')
        const pictures = options.pictures && resolve(options.pictures)
        const request = { paths: paths.map((path) => resolve(path)), pictures, columns: options.column }
        if (!options.dryRun) {
          const report = await finish(ask('import.start', request))
          return print(report, summary(report).join('\n'))
        }
        const preview = await ask('import.preview', request)
        print(preview, [...preview.tables.flatMap(columnsOf), ...summary(preview), 'Nothing was changed.'].join('\n'))
      }),
    )
}
