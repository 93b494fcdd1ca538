import { Problem } from '#shared/problem.ts'
import { CliCommand } from '../session.ts'

interface Options {
  work?: string
  by?: string
}

export const noteCommand = new CliCommand('note')
  .description('show or write the note on a maker or on a work, which drafts draw on first')
  .argument('<project>')
  .argument('[maker]', 'left out with --work')
  .argument('[text]', 'an empty one removes the note')
  .option('--work <id>', 'the note is on this work')
  .option('--by <name>', 'who wrote it')
  .sessionAction(
    async (session, project: string, first: string | undefined, second: string | undefined, { work, by }: Options) => {
      const { ask, openProject, print } = session
      const [maker, text] = work === undefined ? [first, second] : [second, first]
      if ((maker === undefined) === (work === undefined)) throw new Problem('Name a maker, or give --work.', 'usage')
      if (text !== undefined && !by) throw new Problem('To write a note, give --by.', 'usage')
      await openProject(project, text === undefined ? 'read' : 'write')
      if (work !== undefined) {
        if (text !== undefined && by) await ask('works.writeNote', { work, text, by })
        const note = await ask('works.readNote', { work })
        print({ work, note }, note || `There is no note on ${work}.`)
      } else if (maker !== undefined) {
        if (text !== undefined && by) await ask('makers.writeNote', { maker, text, by })
        const note = await ask('makers.readNote', { maker })
        print({ maker, note }, note || `There is no note on ${maker}.`)
      }
    },
  )
