import type { Command } from 'commander'
import { withSession } from '../session.ts'
import { printDescriptions } from './describe.ts'

export function demo(program: Command): void {
  program
    .command('demo')
    .description('draft descriptions of the sample, with no network and no model')
    .argument('[project]', 'where to make the sample (default: in your data folder)')
    .action((folder: string | undefined, _, command: Command) =>
      withSession(command, async (session) => {
        const sample = await session.ask('project.openSample', { folder })
        await printDescriptions(session, await session.worksOf({}))
        session.say(`The sample is in ${sample.folder}.`)
      }),
    )
}
