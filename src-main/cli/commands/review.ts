import { Option } from 'commander'
import { isComposedDraft } from '#shared/api/describe.ts'
import {
  type CheckedSentence,
  type Finding,
  overallTextStatus,
  partsInQueue,
  REVIEW_QUEUE_KINDS,
  type ReviewQueueKind,
  WORK_STATES,
} from '#shared/api/review.ts'
import { translationState } from '#shared/api/translate.ts'
import { repeatsOtherParts, TEXT_PART_NAMES, type TextPart } from '#shared/description.ts'
import { languageName, ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { formatList } from '#shared/text.ts'
import { languageOption, setOption, workOption } from '../options.ts'
import { formatComment } from '../returned-edits.ts'
import { CliCommand, type CommandSession } from '../session.ts'
import { formatSupport } from './audit.ts'

function toFindings(sentence: CheckedSentence): Finding[] {
  const { part, start, end, verdict, text } = sentence
  const check = verdict === 'contradicted' ? verdict : 'unsupported'
  return verdict === 'supported'
    ? []
    : [{ part, check, level: 'warning', message: `“${text}” ${formatSupport(sentence)}`, start, end }]
}

async function reviewEnglish({ ask }: CommandSession, work: string, checksSupport: boolean) {
  const texts = await ask('describe.read', { work })
  const { standing } = texts
  const checked = checksSupport ? await ask('review.support', { work }) : []
  // A drafted label, web or long description only repeats the topics and the alt text.
  const isOwn = ({ part }: CheckedSentence) =>
    standing[part].state !== 'draft' || isComposedDraft(standing[part]) || !repeatsOtherParts(part)
  const findings = [...(await ask('review.check', { work })), ...checked.filter(isOwn).flatMap(toFindings)]
  return { ...overallTextStatus(texts), standing, findings }
}

async function reviewTranslation({ ask }: CommandSession, work: string, language: string) {
  const translation = await ask('translations.read', { work, language })
  const state = translationState(translation)
  const findings = await ask('translations.check', { work, language })
  return { state, text: `${languageName(language)}: ${WORK_STATES[state]}`, standing: translation.texts, findings }
}

type Review = Awaited<ReturnType<typeof reviewEnglish | typeof reviewTranslation>>

async function printReview(
  { ask, print }: CommandSession,
  work: string,
  language: string,
  review: Review,
  kind: ReviewQueueKind,
) {
  const lapsed = Object.entries(review.standing).flatMap(([part, { state, changes }]) =>
    state === 'approved' && changes.length ? [{ part: part as TextPart, reason: changes.join(' ') }] : [],
  )
  const findings = review.findings.filter(({ part }) => partsInQueue(kind).includes(part))
  const comments = (await ask('comments.list', { works: [work] })).filter((comment) => comment.language === language)
  const lines = [
    ...lapsed.map(({ part, reason }) => `${TEXT_PART_NAMES[part]}, lapsed: ${reason}`),
    ...findings.map(({ part, level, message, suggestions }) => {
      const advice = suggestions?.length ? ` Try ${formatList(suggestions, 'disjunction')}.` : ''
      return `${TEXT_PART_NAMES[part]}, ${level}: ${message}${advice}`
    }),
    ...comments.map(
      (comment) => `${comment.isConflict ? 'Conflict' : 'Comment'} ${comment.id}: ${formatComment(comment)}`,
    ),
  ]
  print(
    { work, language, state: review.state, findings, lapsed, comments },
    [`${work}\t${review.text}`, ...lines].join('\n  '),
  )
}

async function canCheckSupport({ ask, suggestModel }: CommandSession): Promise<boolean> {
  if ((await ask('documents.list')).length)
    await suggestModel('entailment', 'Sentences are not compared with what the documents say.')
  return (await ask('models.list')).some(({ role, active, installed }) => role === 'entailment' && active && installed)
}

type Options = { work?: string[]; set?: string; queue: ReviewQueueKind; language?: string }

export const reviewCommand = new CliCommand('review')
  .description('list the works whose texts await approval, with what the checks find in them')
  .argument('<project>')
  .addOption(workOption())
  .addOption(setOption())
  .addOption(new Option('--queue <kind>', 'which texts').choices(REVIEW_QUEUE_KINDS).default('all'))
  .addOption(languageOption('only this language (default: English, then each other that the project has)'))
  .projectAction('write', async (session, options: Options) => {
    const { ask, selectWorks, waitForJob, printNotice } = session
    const { queue: kind } = options
    const works = await selectWorks(options)
    const languages = options.language
      ? [options.language]
      : [ORIGINAL_LANGUAGE, ...(await ask('translations.languages'))]
    let waitingCount = 0
    for (const language of languages) {
      const waiting = await waitForJob(ask('review.queue', { works, kind, language }))
      const isEnglish = language === ORIGINAL_LANGUAGE
      const checksSupport = isEnglish && waiting.length > 0 && (await canCheckSupport(session))
      for (const work of waiting) {
        const review = isEnglish
          ? await reviewEnglish(session, work, checksSupport)
          : await reviewTranslation(session, work, language)
        await printReview(session, work, language, review, kind)
      }
      waitingCount += waiting.length
    }
    if (!waitingCount) printNotice('No text is waiting.')
  })
