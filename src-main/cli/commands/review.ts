import { Option } from 'commander'
import { isComposedDraft } from '#shared/api/describe.ts'
import {
  type CheckedSentence,
  type Finding,
  overallTextStatus,
  REVIEW_QUEUE_KINDS,
  type ReviewQueueKind,
} from '#shared/api/review.ts'
import { PART_NAMES, PARTS } from '#shared/description.ts'
import { formatList } from '#shared/text.ts'
import { collectRepeated } from '../options.ts'
import { CliCommand } from '../session.ts'
import { formatSupport } from './audit.ts'

function toFindings(sentence: CheckedSentence): Finding[] {
  const { part, start, end, verdict, text } = sentence
  const check = verdict === 'contradicted' ? verdict : 'unsupported'
  return verdict === 'supported'
    ? []
    : [{ part, check, level: 'warning', message: `“${text}” ${formatSupport(sentence)}`, start, end }]
}

type Options = { work?: string[]; queue: ReviewQueueKind }

export const reviewCommand = new CliCommand('review')
  .description('list the works whose texts await approval, with what the checks find in them')
  .argument('<project>')
  .option('--work <id>', 'only this work; may be repeated', collectRepeated)
  .addOption(new Option('--queue <kind>', 'which texts').choices(REVIEW_QUEUE_KINDS).default('all'))
  .projectAction('write', async (session, options: Options) => {
    const { ask, selectWorks, waitForJob, print, printNotice } = session
    const works = await waitForJob(ask('review.queue', { works: await selectWorks(options), kind: options.queue }))
    if (!works.length) printNotice('No text is waiting.')
    if (works.length && (await ask('documents.list')).length)
      await session.suggestModel('entailment', 'Sentences are not compared with what the documents say.')
    const checksSupport = (await ask('models.list')).some(
      ({ role, active, installed }) => role === 'entailment' && active && installed,
    )
    for (const work of works) {
      const texts = await ask('describe.read', { work })
      const { state, text } = overallTextStatus(texts)
      const lapsed = PARTS.flatMap((part) => {
        const { state, changes } = texts.standing[part]
        return state === 'approved' && changes.length ? [{ part, reason: changes.join(' ') }] : []
      })
      const checked = checksSupport ? await ask('review.support', { work }) : []
      // A drafted label or web description only repeats the topics.
      const isOwn = ({ part }: CheckedSentence) =>
        texts.standing[part].state !== 'draft' ||
        isComposedDraft(texts.standing[part]) ||
        (part !== 'label' && part !== 'web')
      const findings = [...(await ask('review.check', { work })), ...checked.filter(isOwn).flatMap(toFindings)].filter(
        ({ part }) => options.queue !== 'alt' || part === 'alt',
      )
      const findingLines = findings.map(({ part, level, message, suggestions }) => {
        const advice = suggestions?.length ? ` Try ${formatList(suggestions, 'disjunction')}.` : ''
        return `  ${PART_NAMES[part]}, ${level}: ${message}${advice}`
      })
      const lapsedLines = lapsed.map(({ part, reason }) => `  ${PART_NAMES[part]}, lapsed: ${reason}`)
      print({ work, state, findings, lapsed }, [`${work}\t${text}`, ...lapsedLines, ...findingLines].join('\n'))
    }
  })
