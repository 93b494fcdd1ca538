import { parsePositiveInteger, setOption, workOption } from '../options.ts'
import { formatComment } from '../returned-edits.ts'
import { CliCommand } from '../session.ts'

type Options = { work?: string[]; set?: string; resolve?: number[]; take?: number }

export const commentsCommand = new CliCommand('comments')
  .description('list the comments and conflicts that came back from editors, or resolve them')
  .argument('<project>')
  .addOption(workOption())
  .addOption(setOption())
  .option(
    '--resolve <number>',
    'close this comment, and leave the text as it is; may be repeated',
    (text, previous?: number[]) => [...(previous ?? []), parsePositiveInteger(text)],
  )
  .option('--take <number>', 'close this conflict, and take the editor’s version', parsePositiveInteger)
  .sessionAction(async ({ ask, openProject, selectWorks, print, printNotice }, project: string, options: Options) => {
    const { resolve: resolved = [], take } = options
    await openProject(project, resolved.length || take ? 'write' : 'read')
    if (take) await ask('comments.resolve', { id: take, takesVersion: true })
    for (const id of resolved) await ask('comments.resolve', { id })
    const comments = await ask('comments.list', { works: await selectWorks(options) })
    if (!comments.length) printNotice('No comment is open.')
    for (const comment of comments)
      print(comment, `${comment.id}\t${comment.isConflict ? 'conflict' : 'comment'}\t${formatComment(comment)}`)
  })
