import { WORK_STATES, type WorkState } from '#shared/api/review.ts'
import { LABEL_STATES } from '#shared/api/sets.ts'
import { languageName } from '#shared/languages.ts'
import { alignColumns } from '#shared/metrics/text-tables.ts'
import { formatCount } from '#shared/text.ts'
import { parsePositiveInteger } from '../options.ts'
import { CliCommand, type CommandSession } from '../session.ts'

async function printSets({ ask, print, printNotice }: CommandSession): Promise<void> {
  const sets = await ask('sets.list')
  if (!sets.length) printNotice('The project has no sets.')
  for (const set of sets) {
    const states = (Object.entries(set.states) as [WorkState, number][]).filter(([, count]) => count)
    const progress = states.map(([state, count]) => `${count} ${WORK_STATES[state].toLowerCase()}`).join(', ')
    print(set, [set.name, formatCount(set.works, 'work'), progress].join('\t'))
  }
}

async function printSet({ ask, print }: CommandSession, name: string): Promise<void> {
  const progress = await ask('sets.progress', { name })
  const { languages, works } = progress
  const rows = works.map(({ id, title, state, labels, comments }, index) => [
    String(index + 1),
    id,
    title,
    WORK_STATES[state],
    ...languages.map((language) => LABEL_STATES[labels[language] ?? 'none']),
    String(comments || ''),
  ])
  const headers = [
    '',
    'Work',
    'Title',
    'Texts',
    ...languages.map((language) => `${languageName(language)} label`),
    'Comments',
  ]
  print(progress, `${progress.name}\n${alignColumns([headers, ...rows])}`)
}

export const setsCommand = new CliCommand('sets').description(
  'keep named, ordered selections of works; other commands take one with --set',
)

const subcommand = (name: string, description: string) =>
  setsCommand.command(name).description(description).argument('<project>').argument('<name>')

setsCommand
  .command('list')
  .description('list the sets, with their progress')
  .argument('<project>')
  .projectAction('read', printSets)

subcommand('show', 'list a set’s works in order, with the state of their labels').projectAction('read', printSet)

subcommand('create', 'make a set of these works, or of those that a search finds')
  .argument('[works...]')
  .option('--search <text>', 'also the works whose record has these words; "" for all')
  .projectAction('write', async (session, name: string, works: string[], { search }: { search?: string }) => {
    const found = search === undefined ? [] : await session.ask('works.find', { search })
    await session.ask('sets.create', { name, works: [...works, ...found] })
    await printSet(session, name)
  })

subcommand('add', 'add works to a set, or move them within it')
  .argument('<works...>')
  .option('--at <position>', 'put them here, counting from 1 (default: at the end)', parsePositiveInteger)
  .projectAction('write', async (session, name: string, works: string[], { at: position }: { at?: number }) => {
    await session.ask('sets.add', { name, works, position })
    await printSet(session, name)
  })

subcommand('remove', 'take works out of a set; they stay in the project')
  .argument('<works...>')
  .projectAction('write', async (session, name: string, works: string[]) => {
    await session.ask('sets.remove', { name, works })
    await printSet(session, name)
  })

subcommand('rename', 'give a set another name')
  .argument('<new-name>')
  .projectAction('write', async (session, name: string, to: string) => {
    await session.ask('sets.rename', { name, to })
    await printSets(session)
  })

subcommand('delete', 'delete a set; its works stay in the project').projectAction(
  'write',
  async (session, name: string) => {
    await session.ask('sets.delete', { name })
    await printSets(session)
  },
)
