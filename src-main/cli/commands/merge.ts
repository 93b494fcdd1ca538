import { formatTextKeys } from '#shared/text-keys.ts'
import { CliCommand } from '../session.ts'

export const mergeCommand = new CliCommand('merge')
  .description('make one work of two, with the pictures, texts and labels of both; "undo" parts them again')
  .argument('<project>')
  .argument('<work>', 'the one that goes')
  .argument('<into>', 'the one that stays')
  .projectAction('write', async ({ ask, print }, work: string, into: string) => {
    const report = await ask('works.merge', { works: [work], into })
    const parts = formatTextKeys(report.inHistory)
    const remark = parts && ` Both had a person’s ${parts}: that of ${work} is in "docent history".`
    print(report, `${work} is now part of ${into}.${remark}`)
  })
