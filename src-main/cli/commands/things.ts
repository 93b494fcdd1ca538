import { Option } from 'commander'
import { explainQuestion, MAX_QUESTION_LENGTH, MIN_SHOWN_THING_CONFIDENCE, type Thing } from '#shared/api/things.ts'
import type { Box } from '#shared/outline.ts'
import { Problem } from '#shared/problem.ts'
import { formatPercent } from '#shared/text.ts'
import { collectRepeated, parseBox } from '../options.ts'
import { CliCommand } from '../session.ts'

interface Options {
  box?: Box
  ask?: string
  accept?: string[]
  by?: string
}

export const boxOption = () =>
  new Option('--box <left,top,width,height>', 'only this part, in shares of the picture').argParser(parseBox)

export const askOption = () =>
  new Option('--ask <question>', 'a question in English, such as "which bird?"').argParser((question) => {
    if (question.length <= MAX_QUESTION_LENGTH) return question
    throw new Problem(`The question is over ${MAX_QUESTION_LENGTH} characters. Ask in a few words.`, 'usage')
  })

const formatThing = ({ title, confidence, isLikely }: Thing) =>
  `${title} (${isLikely ? 'likely, ' : ''}${formatPercent(confidence)})`

export function formatThings(things: Thing[]): string[] {
  const shown = things.filter(({ confidence }) => confidence >= MIN_SHOWN_THING_CONFIDENCE)
  return shown.length ? shown.map(formatThing) : ['No thing is plain enough to name']
}

const formatBox = ({ left, top, width, height }: Box) =>
  [left, top, width, height].map((share) => share.toFixed(2)).join(',')

export const thingsCommand = new CliCommand('things')
  .description('find and name the things in a work’s picture, or accept one as a fact, a keyword and a Theme label')
  .addHelpText('after', '\nTo take one back, use "docent facts PROJECT --work WORK --reset thing:TITLE --by NAME".')
  .argument('<project>')
  .argument('<work>')
  .addOption(boxOption())
  .addOption(askOption())
  .option('--accept <title>', 'this thing is in the picture; may be repeated', collectRepeated)
  .option('--by <name>', 'who accepts it')
  .sessionAction(async (session, project: string, work: string, { box, ask: question, accept = [], by }: Options) => {
    const { ask, openProject, print, printNotice, readWork, requireModel, waitForJob } = session
    if (accept.length && (!by || box || question))
      throw new Problem('Give --accept with --by, and without --box or --ask.', 'usage')
    await openProject(project, accept.length ? 'write' : 'read')
    await readWork(work)
    if (by && accept.length) {
      for (const title of accept) {
        const accepted = await ask('things.accept', { work, title, by })
        print({ work, accepted }, `${accepted} is now a fact, a keyword and a Theme label.`)
      }
      return
    }

    const findsAll = !box && question === undefined
    await requireModel('encoder')
    if (findsAll) await requireModel('detector')
    await waitForJob(ask('things.prepare'))
    if (findsAll) {
      const things = await ask('things.outline', { picture: { work } })
      const lines = things.map((thing) => `${formatThing(thing)} at ${formatBox(thing.box)}`)
      return print({ work, things }, lines.join('\n') || 'No thing was found. Give one a --box, or --ask for it.')
    }
    const named = await ask('things.name', { picture: { work }, box, question })
    if (explainQuestion(named.question)) printNotice(explainQuestion(named.question))
    const elsewhere = '"docent identify" answers that question.'
    print(
      { work, things: named.things },
      named.question.asks === 'thing' ? formatThings(named.things).join('\n') : elsewhere,
    )
  })
