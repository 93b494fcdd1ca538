import { CliCommand } from '../session.ts'

export const undoCommand = new CliCommand('undo')
  .description(
    'take back the last import, label, edit, removal, merge, crop, approval, note, change to a set, decision on a fact or answer',
  )
  .argument('<project>')
  .option('--redo', 'do again what was last taken back')
  .projectAction('write', async ({ ask, print }, { redo }: { redo?: boolean }) => {
    const step = await ask(redo ? 'project.redo' : 'project.undo', {})
    const message = step && `${redo ? 'Redone' : 'Undone'}: ${step.summary}.`
    print({ step }, message ?? `There is nothing to ${redo ? 'redo' : 'undo'}.`)
  })
