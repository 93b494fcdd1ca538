import { resolve } from 'node:path'
import type { Command } from 'commander'
import { count } from '#shared/text.ts'
import { withSession } from '../session.ts'

export function wiki(program: Command): void {
  const library = program.command('wiki').description('keep the library of articles')

  library
    .command('add')
    .description('read JSON Lines files (title, text, url), plain or gzipped')
    .argument('<paths...>')
    .action((paths: string[], _, command: Command) =>
      withSession(command, async ({ ask, finish, print }) => {
        for (const path of paths) {
          for (const report of await finish(ask('library.add', { paths: [resolve(path)] }))) {
            const skipped = report.skipped ? `, ${count(report.skipped, 'line')} skipped` : ''
            print(
              report,
              [...report.problems, `${report.name}: ${count(report.articles, 'article')}${skipped}.`].join('\n'),
            )
          }
        }
      }),
    )

  library
    .command('list')
    .description('list the sources')
    .action((_, command: Command) =>
      withSession(command, async ({ ask, print }) => {
        for (const source of await ask('library.sources')) {
          const size = count(source.articles, 'article') + (source.complete ? '' : ' (unfinished: add it again)')
          print(source, [source.name, size, source.path].join('\t'))
        }
      }),
    )

  library
    .command('remove')
    .description('remove a source and its articles')
    .argument('<name>')
    .action((name: string, _, command: Command) =>
      withSession(command, async ({ ask, print }) => {
        await ask('library.remove', { name })
        print({ removed: name }, `Removed ${name}.`)
      }),
    )
}
