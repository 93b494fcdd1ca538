import { Problem } from '#shared/problem.ts'
import { CliCommand } from '../session.ts'
import { formatSubject } from './facts.ts'

interface Options {
  none?: boolean
  reset?: boolean
  by?: string
}

export const subjectCommand = new CliCommand('subject')
  .description('show or set a work’s subject; setting it also labels its article Theme')
  .argument('<project>')
  .argument('<work>')
  .argument('[name]', 'a subject of the handbook, in any of its languages, or an article’s title')
  .option('--none', 'say that the work has no subject')
  .option('--reset', 'let Docent find the subject again')
  .option('--by <name>', 'who sets it')
  .sessionAction(
    async ({ ask, openProject, print }, project: string, work: string, name: string | undefined, options: Options) => {
      const changes = [
        ...(name === undefined ? [] : [name]),
        ...(options.none ? [''] : []),
        ...(options.reset ? [null] : []),
      ]
      const { by } = options
      if (changes.length > 1) throw new Problem('Give a name, --none or --reset, and not two of them.', 'usage')
      if (changes.length && !by) throw new Problem('To set the subject, give --by.', 'usage')
      await openProject(project, changes.length ? 'write' : 'read')
      if (by) for (const change of changes) await ask('subject.set', { work, name: change, by })
      const known = await ask('facts.read', { work })
      print({ work, subject: known.subject, suggestedSubjects: known.suggestedSubjects }, formatSubject(known))
    },
  )
