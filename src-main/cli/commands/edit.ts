import type { Command } from 'commander'
import type { Edit } from '#shared/api/describe.ts'
import { withSession } from '../session.ts'
import { printRevision } from './describe.ts'

type Options = Edit['texts'] & { by?: string; redraft?: boolean }

export function edit(program: Command): void {
  program
    .command('edit')
    .description('save your own text for a work, or go back to a draft')
    .argument('<project>')
    .argument('<work>')
    .option('--content <text>', 'what is shown')
    .option('--form <text>', 'how it is painted')
    .option('--context <text>', 'its history and maker')
    .option('--alt <text>', 'alt text')
    .option('--by <name>', 'who wrote it')
    .option('--redraft', 'replace the text with a new draft')
    .action((project: string, work: string, { by, redraft, ...texts }: Options, command: Command) => {
      const hasText = Object.keys(texts).length > 0
      if (redraft ? hasText : !hasText || !by) command.error('error: give a text and --by, or --redraft alone')
      return withSession(command, async (session) => {
        await session.open(project, 'write')
        const saving =
          hasText && by ? session.ask('describe.edit', { work, by, texts }) : session.ask('describe.redraft', { work })
        await printRevision(session, work, await saving)
      })
    })
}
