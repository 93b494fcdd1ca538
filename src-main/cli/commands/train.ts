import { Argument, type Command, InvalidArgumentError } from 'commander'
import { type Offer, type Skill, SKILLS, type TrainRequest } from '#shared/api/train.ts'
import { duration, trainingText } from '#shared/trainings.ts'
import { wholeNumber } from '../options.ts'
import { withSession } from '../session.ts'

type Options = Omit<TrainRequest, 'skill'> & { dryRun?: boolean }

function rate(text: string): number {
  if (!(Number(text) > 0 && Number.isFinite(Number(text)))) throw new InvalidArgumentError('Give a number above 0.')
  return Number(text)
}

const offerText = ({ skill, has, needs, seconds }: Offer) =>
  `${skill}: ${has} ${needs ?? `It takes about ${duration(seconds)}.`}`

export function train(program: Command): void {
  program
    .command('train')
    .summary('learn attributes from the catalogue, or a ranker from the labels')
    .description(
      'Learn from the project. The result is switched on if it beats the current model on the val split. ' +
        'A run that was stopped goes on from where it was.',
    )
    .argument('<project>')
    .addArgument(new Argument('<skill>').choices(SKILLS))
    .option('--dry-run', 'say what there is to learn from and how long it takes')
    .option('--seed <n>', 'for shuffling, dropout and first weights (default: 1)', wholeNumber)
    .option('--epochs <n>', 'the most passes over the data', wholeNumber)
    .option('--rate <number>', 'the highest learning rate', rate)
    .action((project: string, skill: Skill, { dryRun, ...settings }: Options, command: Command) =>
      withSession(command, async ({ ask, open, needModel, finish, print }) => {
        await open(project, dryRun ? 'read' : 'write')
        const offer = (await ask('train.offers')).find((one) => one.skill === skill)!
        if (dryRun) return print(offer, offerText(offer))
        if (skill !== 'ranker' && !offer.needs) await needModel()
        const model = await finish(ask('train.start', { skill, ...settings }))
        print(model, trainingText(model))
      }),
    )
}
