import type { Support } from '#shared/api/review.ts'
import { formatCount } from '#shared/text.ts'
import { displayTitle } from '#shared/work.ts'
import { setOption, workOption } from '../options.ts'
import { CliCommand } from '../session.ts'

/** `A source says otherwise. “The dog lies on the left.” (Catalogue.pdf, page 12)` */
export function formatSupport({ reason, source }: Support): string {
  const place = source && [source.title ?? source.kind, source.page && `page ${source.page}`].filter(Boolean).join(', ')
  return source ? `${reason} “${source.passage}” (${place})` : reason
}

export const auditCommand = new CliCommand('audit')
  .description('check the descriptions that came with the catalogue against each work’s documents and other sources')
  .argument('<project>')
  .addOption(workOption())
  .addOption(setOption())
  .projectAction('write', async (session, options: { work?: string[] }) => {
    const { ask, print, printNotice, waitForJob } = session
    const works = await session.selectWorks(options)
    await session.requireModel('entailment')
    const audited = await waitForJob(ask('review.audit', { works }))
    if (!audited.length) printNotice('No work has an earlier description.')
    for (const result of audited) {
      const flagged = result.sentences.filter(({ verdict }) => verdict !== 'supported')
      const summary = `${result.sentences.length - flagged.length} of ${formatCount(result.sentences.length, 'sentence')} supported`
      const heading = `${displayTitle(await session.readWork(result.work))} (${result.work}): ${result.isEnglish ? summary : 'not in English'}`
      const lines = flagged.map((sentence) => `  ${sentence.verdict}: ${sentence.text}\n    ${formatSupport(sentence)}`)
      print(result, [heading, ...lines].join('\n'))
    }
  })
