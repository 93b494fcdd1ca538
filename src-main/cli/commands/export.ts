import { resolve } from 'node:path'
import { Argument, InvalidArgumentError, Option } from 'commander'
import { JUDGEMENT_EXPORTS, type JudgementExportFormat } from '#shared/api/annotation-files.ts'
import type { JudgementScope } from '#shared/api/evaluate.ts'
import {
  formatHeldBack,
  LABEL_LAYOUTS,
  PAPERS,
  parseReturnKey,
  PUBLICATION_FORMATS,
  type PublicationFormat,
  type PublicationScope,
  RETURN_EXTRAS,
  type ReturnColumns,
} from '#shared/api/publish.ts'
import { type Part, PARTS } from '#shared/description.ts'
import { alignColumns } from '#shared/metrics/text-tables.ts'
import { Problem } from '#shared/problem.ts'
import { formatCount, formatList } from '#shared/text.ts'
import {
  addRetrieverOptions,
  addScopeOptions,
  chosenRetrievers,
  parseLanguageArgument,
  partsOption,
  replaceOption,
  type RetrieverOptions,
  setOption,
  workOption,
} from '../options.ts'
import { CliCommand, type CommandSession } from '../session.ts'

interface PublicationOptions {
  work?: string[]
  text?: Part[]
  language?: string[]
  size?: PublicationScope['layout']
  paper?: PublicationScope['paper']
  unapproved?: boolean
  ownColumns?: boolean
  header?: ReturnColumns
  again?: boolean
  base?: string
  replace?: boolean
}
type Options = JudgementScope & RetrieverOptions & PublicationOptions

const FORMAT_SPECIFIC_OPTIONS: [option: keyof PublicationOptions, flag: string, ...formats: string[]][] = [
  ['ownColumns', '--own-columns', 'csv', 'xlsx'],
  ['header', '--header', 'return'],
  ['again', '--again', 'return'],
  ['base', '--base', 'iiif', 'linked-art'],
  ['size', '--size', 'wall-labels'],
  ['paper', '--paper', 'wall-labels'],
]

function parseHeaderMapping(text: string, previous: ReturnColumns | undefined): ReturnColumns {
  const [, name = '', value] = /^([^=]*)=(.+)$/s.exec(text) ?? []
  const column = parseReturnKey(name)
  if (column) return { ...previous, [column]: value }
  const names = [...Object.keys(RETURN_EXTRAS), ...PARTS].join(', ')
  throw new InvalidArgumentError(
    `Write NAME=HEADER, where NAME is one of: ${names}, or a translation such as label:fr.`,
  )
}

const collectLanguages = (text: string, previous: string[] = []) => [
  ...previous,
  ...text.split(',').map(parseLanguageArgument),
]

const FORMATS = { ...PUBLICATION_FORMATS, ...JUDGEMENT_EXPORTS }
const isPublication = (format: string): format is PublicationFormat => format in PUBLICATION_FORMATS

async function publish(
  { ask, selectWorks, waitForJob, print, printNotice }: CommandSession,
  format: PublicationFormat,
  path: string,
  options: Options,
) {
  if (options.campaign || options.split || options.retriever)
    throw new Problem(
      `--campaign, --split and --retriever are for judgements. For ${format}, choose with --work or --set.`,
      'usage',
    )
  if (options.language && format === 'return')
    throw new Problem('A return file names a language in each header, as in --header label:fr=Cartel.', 'usage')
  const {
    text: parts,
    language: languages,
    size: layout,
    paper,
    set,
    unapproved,
    ownColumns,
    header: returnColumns,
    again,
    base,
    replace,
  } = options
  const works = await selectWorks(options)
  printNotice(
    `Exporting the ${unapproved ? '' : 'approved '}texts of ${formatCount(works.length, 'work')}${ownColumns ? ', with all their columns' : ''}.`,
  )
  const title = set && (await ask('sets.read', { name: set })).name
  const scope = { works, title, parts, languages, layout, paper, unapproved, ownColumns, returnColumns, again, format }
  // Texts that will be left out are listed before the export starts, and any further ones after it.
  const heldBackLines = formatHeldBack((await ask('publish.count', scope)).heldBack)
  for (const line of heldBackLines) printNotice(`Held back: ${line}`)
  const report = await waitForJob(ask('publish.start', { ...scope, base, path, replace }))
  for (const line of formatHeldBack(report.heldBack))
    if (!heldBackLines.includes(line)) printNotice(`Held back: ${line}`)
  const heldBackNote = report.heldBack.length ? `, and ${report.heldBack.length} held back` : ''
  const summary = `${path}: ${formatCount(report.texts, 'text')} on ${formatCount(report.works, 'work')}${heldBackNote}.`
  print(report, [summary, ...report.remarks].join('\n'))
}

async function exportJudgements(
  { ask, waitForJob, print }: CommandSession,
  format: JudgementExportFormat,
  path: string,
  options: Options,
) {
  if (options.work || options.text || options.language || options.unapproved)
    throw new Problem(
      `--work, --text, --language and --unapproved are for descriptions, and ${format} holds judgements.`,
      'usage',
    )
  const { campaign, split, set, replace } = options
  const retrievers = options.retriever || options.query ? chosenRetrievers(options) : undefined
  const report = await waitForJob(ask('export.start', { format, path, replace, campaign, split, set, retrievers }))
  const summary = `${report.path}: ${formatCount(report.works, 'work')}, ${formatCount(report.pairs, 'labelled pair')}.`
  print(report, [summary, ...report.remarks].join('\n'))
}

export const exportCommand = addRetrieverOptions(addScopeOptions(new CliCommand('export')), 'the campaign’s, or linked')
  .description('publish approved descriptions, write judgements for another tool, or freeze a release')
  .argument('<project>')
  .addArgument(new Argument('<format>').choices(Object.keys(FORMATS)))
  .argument('<out>', 'a file, or for xmp, iiif, linked-art, trec, beir and release a new folder')
  .addOption(replaceOption())
  .addOption(setOption())
  .optionsGroup('For descriptions:')
  .addOption(workOption())
  .addOption(partsOption('only these texts'))
  .option(
    '--language <code>',
    'only this language; may be repeated (default: all, but English for wall labels)',
    collectLanguages,
  )
  .addOption(
    new Option('--size <name>', 'wall-labels: a size, or a large-print booklet (default: medium)').choices(
      LABEL_LAYOUTS,
    ),
  )
  .addOption(new Option('--paper <name>', 'wall-labels: the sheet (default: a4)').choices(Object.keys(PAPERS)))
  .option('--unapproved', 'also the texts that nobody has approved, marked as such')
  .option('--own-columns', 'csv and xlsx: every work, with every column that was imported; not for the public')
  .option(
    '--header <name=header>',
    'return: your header for id, a text such as label or label:fr, notations or credits; may be repeated, and is remembered',
    parseHeaderMapping,
  )
  .option('--again', 'return: also what earlier return files have carried')
  .option('--base <address>', 'iiif and linked-art: the web address that the folder will have')
  .addHelpText(
    'after',
    `\nFormats:\n${alignColumns(Object.entries(FORMATS).map(([format, { text }]) => [`  ${format}`, text]))}`,
  )
  .sessionAction(async (session, project: string, format: keyof typeof FORMATS, out: string, options: Options) => {
    for (const [option, flag, ...formats] of FORMAT_SPECIFIC_OPTIONS)
      if (options[option] && !formats.includes(format))
        throw new Problem(`${flag} is for ${formatList(formats)}.`, 'usage')
    // The project records what each return file held.
    await session.openProject(project, format === 'return' ? 'write' : 'read')
    if (isPublication(format)) await publish(session, format, resolve(out), options)
    else await exportJudgements(session, format, resolve(out), options)
  })
