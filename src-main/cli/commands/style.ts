import { type Command, InvalidArgumentError, Option } from 'commander'
import { COLUMN_USES, type ColumnUse, type HouseStyle, SPELLINGS } from '#shared/api/review.ts'
import { Problem } from '#shared/problem.ts'
import { wholeNumber } from '../options.ts'
import { withSession } from '../session.ts'

type Marked = [header: string, use: string][]
const USES = [...Object.keys(COLUMN_USES), 'none']

function column(text: string, earlier: Marked = []): Marked {
  const [, header, use = ''] = /^(.+)=(\w+)$/s.exec(text) ?? []
  if (!header || !USES.includes(use))
    throw new InvalidArgumentError(`Write HEADER=USE, where USE is one of: ${USES.join(', ')}.`)
  return [...earlier, [header, use]]
}

export function style(program: Command): void {
  program
    .command('style')
    .description('show or change a project’s house style, and what its other columns are used for')
    .argument('<project>')
    .option('--facts-only', 'draft with no article’s wording')
    .option('--no-facts-only', 'quote articles')
    .option('--alt-words <n>', 'the most in an alt text', wholeNumber)
    .option('--label-least <n>', 'the fewest words in a wall label', wholeNumber)
    .option('--label-words <n>', 'the most in a wall label', wholeNumber)
    .option('--sentence-words <n>', 'the most in one of its sentences', wholeNumber)
    .option('--web-words <n>', 'the most in a web description', wholeNumber)
    .addOption(new Option('--spelling <kind>').choices(Object.keys(SPELLINGS)))
    .option('--licence <text>', 'of your own texts, such as CC0')
    .option('--column <header=use>', `${USES.join(', ')}; may be repeated`, column)
    .action(
      (project: string, { column: marked, ...changes }: Partial<HouseStyle> & { column?: Marked }, command: Command) =>
        withSession(command, async ({ ask, open, print }) => {
          const isChange = Boolean(marked) || Object.keys(changes).length > 0
          await open(project, isChange ? 'write' : 'read')
          const uses = new Map([...Object.entries((await ask('style.read')).columns), ...(marked ?? [])])
          const columns = Object.fromEntries([...uses].filter(([, use]) => use !== 'none')) as Record<string, ColumnUse>
          const now = await (isChange ? ask('style.change', { ...changes, columns }) : ask('style.read'))
          const lines = [
            ...Object.entries(now).flatMap(([name, value]) => (name === 'columns' ? [] : `${name}\t${value}`)),
            ...(await ask('style.columns')).map(({ header }) => `column\t${header}\t${uses.get(header) ?? 'none'}`),
          ]
          print(now, lines.join('\n'))
        }),
    )
}

export function note(program: Command): void {
  program
    .command('note')
    .description('show or write the note on a maker, which the drafts of all their works draw on')
    .argument('<project>')
    .argument('<maker>')
    .argument('[text]', 'an empty one removes the note')
    .option('--by <name>', 'who wrote it')
    .action((project: string, maker: string, text: string | undefined, { by }: { by?: string }, command: Command) =>
      withSession(command, async ({ ask, open, print }) => {
        if (text !== undefined && !by) throw new Problem('To write a note, give --by.', 'usage')
        await open(project, text === undefined ? 'read' : 'write')
        if (text !== undefined) await ask('makers.writeNote', { maker, text, by: by! })
        const kept = await ask('makers.readNote', { maker })
        print({ maker, note: kept }, kept || `There is no note on ${maker}.`)
      }),
    )
}
