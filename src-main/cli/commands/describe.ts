import { Option } from 'commander'
import {
  COMPOSED_WRITER,
  type DescribeResult,
  type Help,
  isComposedDraft,
  storedDraftNotice,
  type WorkTexts,
} from '#shared/api/describe.ts'
import { NOTHING_COMPOSED } from '#shared/api/compose.ts'
import { DECODERS, type ExplainRequest, isSupported, noDecoderMessage, UNSOURCED_WARNING } from '#shared/api/explain.ts'
import { formatTextStatus, overallTextStatus } from '#shared/api/review.ts'
import { trainedRoleOf } from '#shared/api/train.ts'
import {
  citedArticles,
  type Keyword,
  type Part,
  PART_NAMES,
  PARTS,
  plainText,
  type Sentence,
  type SentenceSource,
  sentencesOf,
  toKeywords,
  toldIn,
  TOPICS,
} from '#shared/description.ts'
import { isTranslation } from '#shared/languages.ts'
import { Problem } from '#shared/problem.ts'
import { formatCount, formatList } from '#shared/text.ts'
import { byline, displayTitle } from '#shared/work.ts'
import { languageOption, partsOption, pictureOnlyOption, setOption, workOption } from '../options.ts'
import { requireComposingModels, requireDecoderModels } from '../required-models.ts'
import { CliCommand, type CommandSession } from '../session.ts'
import { printTranslation, draftTranslations } from '../translations.ts'

const HELPS: Record<Help, string> = {
  look: 'look at the picture (--look)',
  suggestions: 'accept a suggestion (docent facts)',
  subject: 'set the subject (docent subject)',
  articles: 'fetch articles (docent wiki fetch)',
  note: 'write a note (docent note --work)',
}

const sourceName = ({ kind, title, page }: SentenceSource) =>
  kind === 'document' ? `${title}${page ? `, page ${page}` : ''}` : kind

const formatKeyword = ({ term, notation }: Keyword) => (notation ? `${term} [${notation}]` : term)

/** Prints a work's texts with their status and numbered citations. `lacks` is what this computer needs to redraft. */
export async function printTexts(
  { readWork, print }: CommandSession,
  texts: WorkTexts & Partial<DescribeResult>,
): Promise<void> {
  const { work, description, standing: statuses } = texts
  const { state, by, text: overall } = overallTextStatus(texts)
  const record = await readWork(work)
  const cited = citedArticles(description)
  const citationNumber = (title: string | null) => cited.findIndex((source) => source.title === title) + 1
  const withCitation = (sentence: Sentence) => {
    const citations = toldIn(sentence).map(({ source }) =>
      source.kind === 'article' ? citationNumber(source.title) : sourceName(source),
    )
    return `${sentence.text} [${[...new Set(citations)].join(', ')}]`
  }
  function formatPart(part: Part): string[] {
    const partStatus = statuses[part]
    // Until it is edited or approved, the web description only repeats the topics above.
    if (partStatus.state === 'draft' && (part === 'web' || !(description[part].length || partStatus.isOutdated)))
      return []
    const remarks = [
      partStatus.state !== 'draft' && state !== 'approved' && formatTextStatus(partStatus),
      partStatus.changes.join(' '),
    ]
    const text =
      part === 'keywords'
        ? toKeywords(description.keywords).map(formatKeyword).join('; ')
        : ['alt', 'label', 'long'].includes(part)
          ? plainText(description[part])
          : description[part].map(withCitation).join(' ')
    return [
      `  ${PART_NAMES[part].padEnd(10)} ${text}${remarks.map((remark) => (remark ? ` (${remark})` : '')).join('')}`,
    ]
  }
  const lines = [
    `${displayTitle(record)} (${work})`,
    `${byline(record)} · ${overall}`,
    ...PARTS.flatMap(formatPart),
    ...(texts.lacks?.length ? [`  ${storedDraftNotice(texts.lacks)}`] : []),
    ...(texts.wouldHelp?.length
      ? [
          `  It would help to ${formatList(
            texts.wouldHelp.map((help) => HELPS[help]),
            'disjunction',
          )}.`,
        ]
      : []),
    ...cited.map(({ title, url }) => `  [${citationNumber(title)}] ${title} ${url ?? ''}`.trimEnd()),
  ]
  print(
    {
      work,
      state,
      by,
      ...description,
      alt: plainText(description.alt),
      keywords: toKeywords(description.keywords),
      standing: statuses,
      lacks: texts.lacks,
      subject: texts.subject,
      wouldHelp: texts.wouldHelp,
    },
    `${lines.join('\n')}\n`,
  )
}

export async function printDescriptions(session: CommandSession, works: string[]): Promise<void> {
  for (const work of works) await printTexts(session, await session.ask('describe.read', { work }))
}

export async function lookAtWorks(session: CommandSession, works: string[]): Promise<void> {
  for (const role of await session.ask('describe.lookModels')) await session.requireModel(role)
  const { problems } = await session.waitForJob(session.ask('describe.draft', { works, look: true }))
  problems.forEach(session.printNotice)
}

const withSource = (sentence: Sentence) =>
  `${sentence.text} [${isSupported(sentence) ? (sentence.source.title ?? sentence.source.kind) : '?'}]`

/** Prints a trained decoder's text without storing it. `--json` adds each stage's output, except the attention maps. */
async function printDecoded(session: CommandSession, works: string[], request: Omit<ExplainRequest, 'work'>) {
  const { ask, waitForJob, print, printNotice } = session
  const { writer } = request
  await requireDecoderModels(session)
  const isTrained = (await ask('trained.list')).some((model) => model.inUse && trainedRoleOf(model) === writer)
  if (!isTrained) throw new Problem(noDecoderMessage(writer))
  await session.suggestModel('entailment', 'No sentence is checked against the facts.')
  await waitForJob(ask('retrievers.buildIndex', { retriever: 'drqa' }))
  for (const work of works) {
    const record = await session.readWork(work)
    if (works.length > 1 && !record.pictures.some(({ hash }) => hash)) {
      printNotice(`${work} has no picture, so it is passed over.`)
      continue
    }
    const { description, sentences, ...stages } = await ask('explain.write', { work, ...request })
    const maskedSentences = sentences.map(({ topic, words, filled }) => {
      return { topic, text: words.map(({ text }) => text).join(' '), isDropped: !filled }
    })
    const lines = [
      `${displayTitle(record)} (${work})`,
      ...TOPICS.map((topic) => `  ${PART_NAMES[topic].padEnd(8)} ${description[topic].map(withSource).join(' ')}`),
      ...(sentencesOf(description).every(isSupported) ? [] : [`  [?] ${UNSOURCED_WARNING}`]),
      ...sentencesOf(stages.supported).map((sentence) => `  Supported: ${withSource(sentence)}`),
      // The 'unsourced' finding only repeats the warning above.
      ...stages.findings.flatMap(({ check, part, message }) =>
        check === 'unsourced' ? [] : `  ! ${PART_NAMES[part]}: ${message}`,
      ),
    ]
    print({ ...stages, alt: '', ...description, masked: maskedSentences }, `${lines.join('\n')}\n`)
  }
}

/** A work with a problem keeps its texts, which are printed with the others. The command then fails. */
async function composeWorks(session: CommandSession, works: string[], parts: Part[] | undefined): Promise<void> {
  const { texts, verified, failed, problems } = await session.waitForJob(session.ask('compose.start', { works, parts }))
  const outcome = `${formatCount(verified, 'sentence')} of the model’s passed the checks, and ${failed} failed.`
  if (texts + failed) session.printNotice(`Composed ${formatCount(texts, 'text')}. ${outcome}`)
  else if (!problems.length) session.printNotice(NOTHING_COMPOSED)
  problems.forEach(session.printNotice)
  if (problems.length) process.exitCode = 1
}

async function dropComposedDrafts({ ask }: CommandSession, works: string[]): Promise<void> {
  for (const work of works) {
    const { standing } = await ask('describe.read', { work })
    if (Object.values(standing).some(isComposedDraft)) await ask('describe.redraft', { work })
  }
}

const WRITERS = ['sourced', COMPOSED_WRITER, ...DECODERS] as const
const WRITER_HELP =
  '"composed" has a language model retell the facts, and "sourced" goes back to quoting them; ' +
  'the others are trained decoders, most of whose prose has no source'

interface Options {
  work?: string[]
  set?: string
  language?: string
  look?: boolean
  pictureOnly?: boolean
  text?: Part[]
  writer?: (typeof WRITERS)[number]
}

export const describeCommand = new CliCommand('describe')
  .description('print each work’s description: a person’s text where there is one, else a draft')
  .argument('<project>')
  .addOption(workOption())
  .addOption(setOption())
  .option('--look', 'first put each picture into words; some seconds each, once')
  .addOption(new Option('--writer <name>', WRITER_HELP).choices(WRITERS))
  .addOption(pictureOnlyOption())
  .addOption(languageOption('print the texts in this language; the language model first drafts those that are missing'))
  .addOption(partsOption('with --writer composed or --language, draft only these texts'))
  .sessionAction(async (session, project: string, options: Options) => {
    const { writer, language, pictureOnly } = options
    const decoder = DECODERS.find((name) => name === writer)
    if (options.look && decoder) throw new Problem('Only the sourced and composed writers take --look.', 'usage')
    if (pictureOnly && !decoder)
      throw new Problem('Only a decoder takes --picture-only. Name one with --writer.', 'usage')
    if (decoder && isTranslation(language))
      throw new Problem('A decoder writes English only. Leave out --language.', 'usage')
    if (options.text && writer !== COMPOSED_WRITER && !isTranslation(language))
      throw new Problem('Only the composed writer and --language take --text.', 'usage')
    await session.openProject(project, decoder ? 'read' : 'write')
    const works = await session.selectWorks(options)
    if (decoder) return printDecoded(session, works, { writer: decoder, pictureOnly })
    if (writer === COMPOSED_WRITER) await requireComposingModels(session)
    if (options.look) await lookAtWorks(session, works)
    if (writer === COMPOSED_WRITER) await composeWorks(session, works, options.text)
    if (writer === 'sourced') await dropComposedDrafts(session, works)
    if (!isTranslation(language)) return printDescriptions(session, works)
    await draftTranslations(session, works, language, options.text)
    for (const work of works)
      await printTranslation(session, await session.ask('translations.read', { work, language }))
  })
