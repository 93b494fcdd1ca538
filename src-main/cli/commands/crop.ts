import { formatCount } from '#shared/text.ts'
import { setOption, workOption } from '../options.ts'
import { CliCommand } from '../session.ts'

export const cropCommand = new CliCommand('crop')
  .description('crop the backdrop, colour target and frame out of main pictures; "undo" takes it back')
  .argument('<project>')
  .addOption(workOption())
  .addOption(setOption())
  .projectAction('write', async ({ ask, waitForJob, print, selectWorks }, options: { work?: string[] }) => {
    const report = await waitForJob(ask('pictures.cropAll', { works: await selectWorks(options) }))
    print(report, [...report.problems, `${formatCount(report.cropped, 'picture')} cropped.`].join('\n'))
  })
