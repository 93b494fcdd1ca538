import { InvalidArgumentError, Option } from 'commander'
import { COLUMN_USES, type ColumnUse, type HouseStyle, SPELLINGS } from '#shared/api/review.ts'
import { normaliseSpace } from '#shared/text.ts'
import { parsePositiveInteger } from '../options.ts'
import { CliCommand } from '../session.ts'

type ColumnUses = [header: string, use: string][]
const USE_CHOICES = [...Object.keys(COLUMN_USES), 'none']

function parseColumnUse(text: string, previous: ColumnUses = []): ColumnUses {
  const [, header, use = ''] = /^(.+)=(\w+)$/s.exec(text) ?? []
  if (!header || !USE_CHOICES.includes(use))
    throw new InvalidArgumentError(`Write HEADER=USE, where USE is one of: ${USE_CHOICES.join(', ')}.`)
  return [...previous, [header, use]]
}

type Options = Partial<HouseStyle> & { column?: ColumnUses }

export const styleCommand = new CliCommand('style')
  .description('show or change a project’s house style, and what its other columns are used for')
  .argument('<project>')
  .option('--facts-only', 'draft with no article’s wording')
  .option('--no-facts-only', 'quote articles')
  .option('--alt-words <n>', 'the most in an alt text', parsePositiveInteger)
  .option('--label-least <n>', 'the fewest words in a wall label', parsePositiveInteger)
  .option('--label-words <n>', 'the most in a wall label', parsePositiveInteger)
  .option('--sentence-words <n>', 'the most in one of its sentences', parsePositiveInteger)
  .option('--web-words <n>', 'the most in a web description', parsePositiveInteger)
  .addOption(new Option('--spelling <kind>').choices(Object.keys(SPELLINGS)))
  .option('--voice <text>', 'a few lines of instructions for the language model')
  .option('--licence <text>', 'of your own texts, such as CC0')
  .option('--column <header=use>', `${USE_CHOICES.join(', ')}; may be repeated`, parseColumnUse)
  .sessionAction(async ({ ask, openProject, print }, project: string, { column: newUses, ...changes }: Options) => {
    const isChange = Boolean(newUses) || Object.keys(changes).length > 0
    await openProject(project, isChange ? 'write' : 'read')
    const uses = new Map([...Object.entries((await ask('style.read')).columns), ...(newUses ?? [])])
    const columns = Object.fromEntries([...uses].filter(([, use]) => use !== 'none')) as Record<string, ColumnUse>
    const current = await (isChange ? ask('style.change', { ...changes, columns }) : ask('style.read'))
    const lines = [
      ...Object.entries(current).flatMap(([name, value]) =>
        name === 'columns' ? [] : `${name}\t${normaliseSpace(String(value))}`,
      ),
      ...(await ask('style.columns')).map(({ header }) => `column\t${header}\t${uses.get(header) ?? 'none'}`),
    ]
    print(current, lines.join('\n'))
  })
