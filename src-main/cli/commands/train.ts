import assert from 'node:assert'
import { Argument, InvalidArgumentError, Option } from 'commander'
import { DECODER_AIDS, DECODER_PRESET_NAMES, decoderOptionsSchema, DECODERS, GRID_KINDS } from '#shared/api/explain.ts'
import { CODE_KINDS, DECODER_SIZES, recogniserRecipeSchema, TOKEN_SELECTIONS } from '#shared/api/recognition.ts'
import { modelsNeededToTrain, type TrainingOffer, type TrainRequest } from '#shared/api/train.ts'
import { Problem } from '#shared/problem.ts'
import { type Skill, SKILL_NAMES } from '#shared/skills.ts'
import { formatRoughDuration, formatTrainingReport } from '#shared/training-report.ts'
import { parsePositiveInteger } from '../options.ts'
import { CliCommand } from '../session.ts'

type Options = Omit<TrainRequest, 'skill'> & { dryRun?: boolean }

/** The options that only one skill takes. The `writer` skill trains the topic decoder. */
const SKILL_OPTION_SCHEMAS = { recogniser: recogniserRecipeSchema, writer: decoderOptionsSchema }

function parseLearningRate(text: string): number {
  if (!(Number(text) > 0 && Number.isFinite(Number(text)))) throw new InvalidArgumentError('Give a number above 0.')
  return Number(text)
}

const formatOffer = ({ skill, has: dataAtHand, needs: dataLacking, seconds }: TrainingOffer) =>
  `${skill}: ${dataAtHand} ${dataLacking ?? `It takes about ${formatRoughDuration(seconds)}.`}`

export const trainCommand = new CliCommand('train')
  .summary('learn from the catalogue, the labels or the approved descriptions')
  .description(
    'Learn from the project. The result is switched on if it beats the current model on the val split. ' +
      'A run that was stopped goes on from where it was.',
  )
  .argument('<project>')
  .addArgument(new Argument('<skill>').choices(SKILL_NAMES))
  .option('--dry-run', 'say what there is to learn from and how long it takes')
  .option('--seed <n>', 'for shuffling, dropout and first weights (default: 1)', parsePositiveInteger)
  .option('--epochs <n>', 'the most passes over the data', parsePositiveInteger)
  .option('--rate <number>', 'the highest learning rate', parseLearningRate)
  .optionsGroup('For the recogniser:')
  .addOption(new Option('--codes <kind>', 'what the decoder writes (default: ald)').choices(CODE_KINDS))
  .option('--length <n>', 'tokens in an ALD code (default: 2, or 4 from 50,000 entities)', parsePositiveInteger)
  .addOption(
    new Option('--selection <tokens>', 'which of a name’s tokens come first (default: rarest)').choices(
      TOKEN_SELECTIONS,
    ),
  )
  .addOption(new Option('--size <preset>', 'of the decoder (default: base)').choices(DECODER_SIZES))
  .option('--captions <n>', 'the most pictures an entity takes into pre-training (default: 100)', parsePositiveInteger)
  .option('--patches', 'also show the decoder each quarter of the picture')
  .option('--tune-encoder', 'let the picture model learn too; slow')
  .optionsGroup('For the writer:')
  .addOption(new Option('--decoder <kind>', 'how it is told the topic (default: conditional)').choices(DECODERS))
  .addOption(
    new Option('--preset <name>', 'its sizes and rates; the paper’s take hours (default: laptop)').choices(
      DECODER_PRESET_NAMES,
    ),
  )
  .addOption(
    new Option('--grid <model>', 'what it sees (default: siglip, or resnet with the paper’s preset)').choices(
      GRID_KINDS,
    ),
  )
  .addOption(
    new Option('--without <aids...>', 'leave out what the laptop preset adds to the paper’s training').choices(
      DECODER_AIDS,
    ),
  )
  .sessionAction(
    async (
      { ask, openProject, requireModel, waitForJob, print },
      project: string,
      skill: Skill,
      { dryRun, ...settings }: Options,
    ) => {
      for (const [optionsSkill, { shape }] of Object.entries(SKILL_OPTION_SCHEMAS)) {
        if (skill !== optionsSkill && Object.keys(shape).some((name) => name in settings))
          throw new Problem(`Those options are for the ${optionsSkill}, not the ${skill}.`, 'usage')
      }
      await openProject(project, dryRun ? 'read' : 'write')
      const offer = (await ask('train.offers')).find((candidate) => candidate.skill === skill)
      assert(offer, 'Every skill has an offer.')
      if (dryRun) return print(offer, formatOffer(offer))
      // If training data is lacking, the call below refuses, so no model is downloaded for it.
      for (const role of offer.needs ? [] : modelsNeededToTrain({ skill, ...settings })) await requireModel(role)
      const model = await waitForJob(ask('train.start', { skill, ...settings }))
      print(model, formatTrainingReport(model))
    },
  )
