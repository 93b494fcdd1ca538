import { resolve } from 'node:path'
import { Argument, Option } from 'commander'
import type { DetailedRetrieverScore, JudgementScope } from '#shared/api/evaluate.ts'
import { REFERENCE_WRITERS, type Writer, WRITERS } from '#shared/api/explain.ts'
import type { AblationRequest } from '#shared/api/recognition.ts'
import { isRecogniser } from '#shared/api/retrieve.ts'
import { REQUIRED_MODELS } from '#shared/api/train.ts'
import { zip } from '#shared/lists.ts'
import { CRITERIA, RANKING_DEPTH } from '#shared/metrics/ranking.ts'
import { drawTrialPlots, formatTrialLine } from '#shared/metrics/recogniser-trials.ts'
import { formatAgreementTables, formatScoreTables } from '#shared/metrics/text-tables.ts'
import { formatWriterTable, WRITER_TABLE_FOOTNOTE } from '#shared/metrics/writers.ts'
import { Problem } from '#shared/problem.ts'
import { capitalise, formatCount } from '#shared/text.ts'
import { formatFigureLines } from '#shared/training-report.ts'
import {
  addRetrieverOptions,
  addScopeOptions,
  chosenRetrievers,
  parsePositiveInteger,
  repeatable,
  pictureOnlyOption,
  replaceOption,
  type RetrieverOptions,
} from '../options.ts'
import { printRankerNotice, requireDecoderModels, requireRetrieverModels } from '../required-models.ts'
import { CliCommand, type CommandSession } from '../session.ts'

type RecognitionOptions = Partial<Pick<AblationRequest, 'table' | 'captioner' | 'seed' | 'epochs'>>

interface Options extends JudgementScope, RetrieverOptions, RecognitionOptions {
  pilot?: boolean
  misses?: boolean
  plots?: string
  replace?: boolean
  writer?: Writer[]
  pictureOnly?: boolean
}

/** A line for each work whose article did not come first, under each criterion of relevance except `all`. */
function formatMisses({ misses }: DetailedRetrieverScore): string[] {
  return zip(CRITERIA, misses)
    .filter(([criterion]) => criterion !== 'all')
    .flatMap(([criterion, outcomes]) =>
      outcomes.map(({ work, wanted: relevantTitles, rank }) =>
        [criterion, work, relevantTitles.join(' | '), rank ?? `not in the top ${RANKING_DEPTH}`].join('\t'),
      ),
    )
}

async function evaluateRetrieval(session: CommandSession, options: Options): Promise<void> {
  const { ask, waitForJob, print } = session
  const { campaign, split } = options
  const retrievers = chosenRetrievers(options)
  await requireRetrieverModels(session, retrievers)
  if (retrievers.some(isRecogniser))
    session.printNotice('Works that the recogniser was trained on are left out, for every retriever.')
  const scores = await waitForJob(ask('evaluate.retrieval', { campaign, split, retrievers }))
  await printRankerNotice(
    session,
    retrievers,
    'Works that the ranker was trained on are left out, for every retriever.',
  )
  const labelledWorks = scores[0]?.n
  if (!labelledWorks)
    throw new Problem('No pair has a final label yet. Judge some, or add a file with "docent judge --from".')
  for (const detailed of scores) {
    const { misses: _, ...score } = detailed
    const lines = [formatScoreTables(score, retrievers[0]), '', ...(options.misses ? formatMisses(detailed) : [])]
    print(options.misses ? detailed : score, lines.join('\n'))
  }
}

async function evaluateAgreement({ ask, print }: CommandSession, { campaign, split, pilot }: Options): Promise<void> {
  const figures = await ask('evaluate.agreement', { campaign, split, pilot })
  print(figures, formatAgreementTables(figures))
}

const classifierEvaluator = (skill: 'attributes' | 'topics', itemNoun: string) =>
  async function ({ ask, requireModel, waitForJob, print }: CommandSession, { split, campaign }: Options) {
    if (campaign) throw new Problem(`${capitalise(skill)} are measured on a split, not on a campaign.`, 'usage')
    for (const role of REQUIRED_MODELS[skill]) await requireModel(role)
    const evaluation = await waitForJob(ask(`evaluate.${skill}`, { split }))
    const heading = `${evaluation.model} on ${formatCount(evaluation.n, itemNoun)} of the ${evaluation.split} split`
    const values = Object.fromEntries(evaluation.figures.map(({ key, value }) => [key, value]))
    print({ ...evaluation, ...values }, [heading, ...formatFigureLines(evaluation.figures)].join('\n'))
  }

async function evaluateRecognition(session: CommandSession, options: Options): Promise<void> {
  const { ask, requireModel, waitForJob, print, printNotice } = session
  const { split, campaign, plots, captioner, seed, epochs } = options
  if (campaign || split === 'train') throw new Problem('Recognition is measured on the val or the test split.', 'usage')
  for (const role of REQUIRED_MODELS.recogniser) await requireModel(role)
  if (captioner) await requireModel('captioner')
  const trials = await waitForJob(
    ask('evaluate.recognition', { table: Boolean(options.table ?? plots), captioner, split, seed, epochs }),
  )
  for (const [index, trial] of trials.entries()) print(trial, formatTrialLine(trial, trials[index - 1]))
  if (!plots) return
  await ask('trained.savePlots', { path: resolve(plots), replace: options.replace, svg: drawTrialPlots(trials) })
  printNotice(`The plots are in ${plots}.`)
}

async function evaluateDescriptions(session: CommandSession, options: Options): Promise<void> {
  const { ask, requireModel, waitForJob, print, printNotice } = session
  const { split, campaign, writer: writers, pictureOnly } = options
  if (campaign) throw new Problem('Descriptions are measured on a split, not on a campaign.', 'usage')
  // 'reader' is the stored name of the sentence encoder's role.
  await requireModel('reader')
  await requireDecoderModels(session)
  const scores = await waitForJob(ask('evaluate.descriptions', { split, writers, pictureOnly }))
  const [headings, ...lines] = formatWriterTable(scores)
  for (const [index, [score, line]] of zip(scores, lines).entries()) {
    print(score, index === 0 ? `${headings}\n${line}` : line)
  }
  printNotice(WRITER_TABLE_FOOTNOTE)
}

const EVALUATORS = {
  retrieval: evaluateRetrieval,
  agreement: evaluateAgreement,
  attributes: classifierEvaluator('attributes', 'work'),
  topics: classifierEvaluator('topics', 'sentence'),
  recognition: evaluateRecognition,
  descriptions: evaluateDescriptions,
}

export const evaluateCommand = addRetrieverOptions(addScopeOptions(new CliCommand('evaluate')), 'linked')
  .summary('measure retrievers, the annotators’ agreement, predicted attributes, topics, recognisers or writers')
  .description(
    'Measure retrievers against the final labels, each compared with the first; the annotators’ agreement; ' +
      'predicted attributes against the catalogue; the sorting of sentences into topics; each way to recognise a painter, trained afresh; ' +
      'or each writer against the catalogue’s descriptions. The last four are by default on the test split.',
  )
  .argument('<project>')
  .addArgument(new Argument('<subject>').choices(Object.keys(EVALUATORS)))
  .option('--misses', 'also list the works whose article did not come first')
  .option('--pilot', 'agreement in the campaign’s pilot, even after its end')
  .optionsGroup('For recognition:')
  .option('--table', 'also vary distractors, data, model size, token selection and code length; it resumes')
  .option('--captioner', 'also ask the describing model who painted each work, at some seconds a work')
  .option('--plots <file>', 'run that table, and draw it as an SVG picture')
  .addOption(replaceOption())
  .option('--seed <n>', 'for the unseen painters and for training (default: 1)', parsePositiveInteger)
  .option('--epochs <n>', 'of each decoder’s pre-training (default: 2)', parsePositiveInteger)
  .optionsGroup('For descriptions:')
  .addOption(
    repeatable(
      new Option('--writer <name>', 'only this writer; may be repeated').choices([...WRITERS, ...REFERENCE_WRITERS]),
    ),
  )
  .addOption(pictureOnlyOption())
  .projectAction('read', async (session, evaluation: keyof typeof EVALUATORS, options: Options) => {
    await EVALUATORS[evaluation](session, options)
  })
