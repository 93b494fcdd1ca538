import { resolve } from 'node:path'
import { Option } from 'commander'
import { ATTRIBUTE_NAMES } from '#shared/api/analyse.ts'
import type { Identification, IdentifiedEntity } from '#shared/api/lookup.ts'
import {
  MIN_SHOWN_CONFIDENCE,
  NAMES_BY_DEFAULT,
  QUESTION_NAMES,
  RECOGNITION_METHODS,
  type RecognitionMethod,
} from '#shared/api/recognition.ts'
import { explainQuestion, type NamedThings } from '#shared/api/things.ts'
import type { Box } from '#shared/outline.ts'
import { PictureProblem, Problem } from '#shared/problem.ts'
import { formatCount, formatPercent } from '#shared/text.ts'
import { offerImageMatcher } from '../required-models.ts'
import { CliCommand, type CommandSession } from '../session.ts'
import { askOption, boxOption, formatThings } from './things.ts'

interface Options {
  project?: string
  /** False with --no-works. */
  works: boolean
  /** False with --no-things. */
  things: boolean
  ask?: string
  method?: RecognitionMethod
  free?: boolean
  box?: Box
  allNames?: boolean
}

const formatRow = (heading: string, text: string) => `  ${heading.padEnd(10)} ${text}`

/** An entity that is known only from its resemblance to the picture is worded as a guess. */
function formatEntity({ title, confidence, basis: evidence, isLikely, reason }: IdentifiedEntity): string {
  if (evidence !== 'picture') return `${title} (${formatPercent(confidence)}). ${reason}`
  return `Resembles ${title} (${isLikely ? 'likely, ' : ''}${formatPercent(confidence)})`
}

/** Only the first row has the heading. */
const formatRows = (heading: string, texts: string[]) =>
  texts.slice(0, 3).map((text, index) => formatRow(index ? '' : heading, text))

/** The rows for the entities that have one relation to the picture. */
const relationRows = (entities: IdentifiedEntity[], heading: string, emptyText: string) =>
  formatRows(heading, entities.length ? entities.map(formatEntity) : [emptyText])

function entityRows(entities: IdentifiedEntity[], emptyText: string): string[] {
  const confident = entities.filter(({ confidence }) => confidence >= MIN_SHOWN_CONFIDENCE)
  // The relation `correct` marks an article about the painting itself.
  const { correct: ownArticles = [], author = [], theme = [] } = Object.groupBy(confident, ({ relation }) => relation)
  const matchesArticlePicture = ownArticles[0]?.basis === 'article'
  return [
    ...(ownArticles.length ? relationRows(ownArticles, matchesArticlePicture ? 'Article' : '', emptyText) : []),
    ...relationRows(author, 'Maker', emptyText),
    ...relationRows(theme, 'Subject', emptyText),
  ]
}

function formatIdentification({ image, works, entities, attributes }: Identification, searchedWorks: boolean): string {
  const workRows = works.flatMap(({ id, title, byline, confidence, entities }) => [
    formatRow('Work', `${id}: ${title}, ${byline} (${formatPercent(confidence)})`),
    ...entityRows(entities, 'No article is linked'),
  ])
  const attributeRows = (['type', 'school', 'timeframe'] as const).flatMap((name) =>
    attributes[name]
      .slice(0, 1)
      .map(({ value, confidence }) =>
        formatRow(`${ATTRIBUTE_NAMES[name]}?`, `${value} (${formatPercent(confidence)})`),
      ),
  )
  const noWorkRow = formatRow('Work', searchedWorks ? 'No match' : 'Not looked for among a project’s works')
  const matchRows = works.length ? workRows : [noWorkRow, ...entityRows(entities, 'No match')]
  return [image, ...matchRows, ...attributeRows].join('\n')
}

/** With a question, only its answer is printed. */
function formatAnswer({ image, entities }: Identification, { question: { asks }, things }: NamedThings): string {
  const confident = entities.filter(({ confidence }) => confidence >= MIN_SHOWN_CONFIDENCE)
  const rows =
    asks === 'thing'
      ? formatRows('Thing', formatThings(things))
      : relationRows(confident, QUESTION_NAMES[asks], 'No match')
  return [image, ...rows].join('\n')
}

/** The titles are prepared only if the question is about a thing. */
async function nameThings({ ask, waitForJob }: CommandSession, path: string, { box, ask: question }: Options) {
  const name = () => ask('things.name', { picture: { path }, box, question })
  const named = await name()
  if (named.isPrepared || named.question.asks !== 'thing') return named
  await waitForJob(ask('things.prepare'))
  return name()
}

async function identifyOne(session: CommandSession, image: string, options: Options) {
  const { ask, print, printNotice } = session
  const { box, works, method, free: isUnconstrained, ask: question } = options
  const path = resolve(image)
  const found = await ask('lookup.picture', { path, box, works, method, isUnconstrained })
  const named = options.things ? await nameThings(session, path, options) : undefined
  const asks = named?.question.asks ?? 'thing'
  // "Which painting?" is answered by the whole report, since a match brings its maker and its subject.
  const entities = found.entities.filter(({ relation }) => asks === 'thing' || asks === 'correct' || relation === asks)
  const identification = { ...found, image, entities, things: named?.things ?? [] }
  if (named && explainQuestion(named.question)) printNotice(explainQuestion(named.question))
  if (named && question && asks !== 'correct') print(identification, formatAnswer(identification, named))
  else {
    const thingRows = named && !question ? formatRows('Thing', formatThings(named.things)) : []
    print(
      identification,
      [formatIdentification(identification, Boolean(options.project) && works), ...thingRows].join('\n'),
    )
  }
  return found.recogniser
}

/** Installs the models, and computes the embeddings that a picture will be compared with. */
async function setUpLookup(session: CommandSession, { project, works, method, allNames }: Options) {
  const { ask, openProject, requireModel, waitForJob, printNotice } = session
  if (project) await openProject(project, 'read')
  await requireModel('encoder')
  if (project && works) {
    await offerImageMatcher(session)
    const pending = await ask('analyse.pending')
    if (pending)
      printNotice(`${formatCount(pending, 'picture')} of the project may be missed. Run "docent analyse" first.`)
  }
  if (await ask('library.countUnindexed')) {
    if (!project || !works) await offerImageMatcher(session)
    await waitForJob(ask('library.indexPictures'))
  }
  await waitForJob(ask('lookup.warmUp'))
  // The dual encoder ranks only entities whose names are embedded. All are embedded for it, so that its results can
  // be compared fairly with a decoder's.
  await waitForJob(ask('lookup.embedNames', allNames || method === 'dual' ? {} : { limit: NAMES_BY_DEFAULT }))
}

export const identifyCommand = new CliCommand('identify')
  .description('say which work a picture is, who painted it, and what story or thing it shows')
  .argument('<pictures...>')
  .option('--project <project>', 'find this project’s works, and use its makers and its recogniser')
  .option('--no-works', 'do not look for the project’s works')
  .option('--no-things', 'do not name things, for which the library’s titles are first prepared; some minutes, once')
  .addOption(boxOption())
  .addOption(askOption())
  .option('--all-names', 'first prepare every name in the library, and not only the 10,000 likeliest; slow, once')
  .addOption(
    new Option('--method <name>', 'by default, the one that did best on the val split').choices(RECOGNITION_METHODS),
  )
  .option('--free', 'decode without constraint, so that a generated code may match no entity')
  .sessionAction(async (session, pictures: string[], options: Options) => {
    const { printNotice } = session
    if (options.ask !== undefined && !options.things)
      throw new Problem('Give --ask or --no-things, and not both.', 'usage')
    await setUpLookup(session, options)
    let uncomparedNames = 0
    for (const image of pictures) {
      try {
        // The JSON field `unprepared` counts the entities whose names are not embedded yet.
        uncomparedNames = (await identifyOne(session, image, options)).unprepared
      } catch (error) {
        // One unreadable picture does not stop the others.
        if (!(error instanceof PictureProblem && error.path === resolve(image))) throw error
        printNotice(error.message)
        process.exitCode = 1
      }
    }
    if (uncomparedNames)
      printNotice(
        `${formatCount(uncomparedNames, 'name')} in the library ${uncomparedNames > 1 ? 'were' : 'was'} not compared. Add --all-names to embed them, once.`,
      )
  })
