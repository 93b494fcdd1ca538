import { resolve } from 'node:path'
import { InvalidArgumentError, Option } from 'commander'
import {
  describeSkippedRow,
  type FieldChange,
  IMPORT_ANSWERS,
  type ImportReport,
  type ImportRequest,
  type TablePreview,
} from '#shared/api/import.ts'
import { type Encoding, ENCODINGS } from '#shared/encodings.ts'
import { IMPORTABLE_FIELDS } from '#shared/records/fields.ts'
import { formatCount, formatList, normaliseSpace } from '#shared/text.ts'
import { takeInEdits } from '../returned-edits.ts'
import { CliCommand } from '../session.ts'
import { addTermsOptions, concludeAdding, formatDocument, type TermsOptions, toTerms } from './documents.ts'
import { formatCellReading } from './wordings.ts'

interface Options
  extends TermsOptions, Pick<ImportRequest, 'pictures' | 'fetchPictures' | 'encoding' | 'clashes' | 'renumbered'> {
  column?: ImportRequest['columns']
  by?: string
  dryRun?: boolean
}

/** Takes any label of the Encoding Standard, such as `cp1250`, `latin1` or `mac`. */
function parseEncoding(label: string): Encoding {
  try {
    const { encoding: name } = new TextDecoder(label.replace(/^mac[-_ ]?roman$/i, 'mac'))
    if (Object.hasOwn(ENCODINGS, name)) return name as Encoding
  } catch {
    // Refused below, with the names that are known.
  }
  throw new InvalidArgumentError(`Use one of: ${Object.keys(ENCODINGS).join(', ')}.`)
}

function parseColumnMapping(text: string, previous: Options['column']): Options['column'] {
  const [, name, header] = /^([^=]*)=(.*)$/s.exec(text) ?? []
  const field = IMPORTABLE_FIELDS.find((known) => known === name)
  if (!field)
    throw new InvalidArgumentError(`Write FIELD=HEADER, where FIELD is one of: ${IMPORTABLE_FIELDS.join(', ')}.`)
  return { ...previous, [field]: header || null }
}

function formatReport({ added, updated, unchanged, problems, addresses, relinked, quoted }: ImportReport): string[] {
  const counts = `${formatCount(added, 'work')} added, ${updated} updated, ${unchanged} unchanged`
  const remarks = [
    addresses &&
      `${formatCount(addresses.count, 'picture is', 'pictures are')} at ${formatList(addresses.hosts)}. Add --fetch-pictures to download.`,
    relinked && `${formatCount(relinked, 'picture')} had moved, and ${relinked === 1 ? 'was' : 'were'} found again.`,
    quoted &&
      `${formatCount(quoted, 'work has', 'works have')} a maker or date that is only quoted. See "docent wordings".`,
  ]
  return [
    ...problems,
    ...remarks.filter((remark) => typeof remark === 'string'),
    `${counts}, ${formatCount(problems.length, 'problem')}.`,
  ]
}

const NO_WORKS: ImportReport = { added: 0, updated: 0, unchanged: 0, problems: [] }

const truncate = (text: string) => normaliseSpace(text).slice(0, 60)

function formatTablePreview(table: TablePreview): string[] {
  const { path, columns, headers, rows, otherRoles, encoding, encodingChoices = [] } = table
  const example = (header: string) => truncate(rows[0]?.[headers.indexOf(header)] ?? '')
  const lines = Object.entries(columns).map(([field, header]) => `  ${field.padEnd(12)} ${header}: ${example(header)}`)
  const choices = encodingChoices.map((choice) => `  With --encoding ${choice.encoding}: ${choice.sample}`)
  const encodingWarning = choices.length
    ? ['  The encoding is in doubt, so the import needs one of these:', ...choices]
    : []
  return [
    encoding ? `${path} (${encoding})` : path,
    ...encodingWarning,
    ...lines,
    ...(otherRoles.length ? [`  Not taken for makers: ${formatList(otherRoles)}`] : []),
  ]
}

const formatChange = ({ work, field, was, now, isKept }: FieldChange) =>
  `${work}, ${field}: “${truncate(was)}” ${isKept ? 'is your edit, and stays in place of' : 'becomes'} “${truncate(now)}”`

export const importCommand = addTermsOptions(new CliCommand('import'))
  .description(
    'add or update works from CSV, XLSX, JSON, LIDO or IIIF files, pictures or folders; also takes documents, topic sentences and edited exports',
  )
  .argument('<project>')
  .argument('<paths...>')
  .option('--pictures <dir>', 'where to look for the pictures that a table names')
  .option(
    '--column <field=header>',
    'correct a guessed column; an empty header leaves the field out',
    parseColumnMapping,
  )
  .option('--fetch-pictures', 'download the pictures that are given by web address')
  .option('--encoding <name>', 'how the letters of a text file are encoded, such as windows-1250', parseEncoding)
  .addOption(
    new Option('--clashes <answer>', 'for a row whose identifier is that of another work (default: skip)').choices(
      IMPORT_ANSWERS.clashes,
    ),
  )
  .addOption(
    new Option(
      '--renumbered <answer>',
      'for a row that is a known work under a new identifier (default: skip)',
    ).choices(IMPORT_ANSWERS.renumbered),
  )
  .option('--by <name>', 'who edited a spreadsheet, or a Word file without tracking the changes')
  .option('--dry-run', 'show the columns and what would change, and change nothing')
  .sessionAction(async (session, project: string, paths: string[], options: Options) => {
    const { ask, openProject, waitForJob } = session
    const { column, by, dryRun, pictures, quote, credit, licence, ...requestFields } = options
    const terms = toTerms(options)
    await openProject(project, dryRun ? 'read' : 'write')
    const { documents, edited, others } = await ask('documents.sort', { paths: paths.map((path) => resolve(path)) })
    // With --by, a file that is not known as an export is read as one all the same, so that the message says what it lacks.
    const returned = by && !edited.length ? [...documents, ...others] : edited
    const taken = await takeInEdits(session, returned, { by, dryRun, encoding: options.encoding })
    const print = (report: ImportReport & { documents?: unknown }, text: string) =>
      session.print(
        { ...report, ...taken.fields, problems: [...taken.problems, ...report.problems] },
        [...taken.lines, text].filter(Boolean).join('\n'),
      )
    if (!documents.length && !others.length) return print(NO_WORKS, dryRun ? 'Nothing was changed.' : '')
    const request = {
      ...requestFields,
      paths: others,
      pictures: pictures && resolve(pictures),
      columns: column,
    }
    if (!dryRun) {
      const report = others.length ? await waitForJob(ask('import.start', request)) : NO_WORKS
      if (!documents.length) return print(report, formatReport(report).join('\n'))
      const added = await waitForJob(ask('documents.add', { paths: documents, terms, withScans: false }))
      const problems = [...report.problems, ...added.flatMap((document) => document.problems)]
      const lines = [...(others.length ? formatReport(report) : []), ...added.map(formatDocument)]
      print({ ...report, problems, documents: added }, lines.join('\n'))
      if (!others.length || added.some(({ id }) => id !== null)) await concludeAdding(session, added)
      return
    }
    if (documents.length) session.printNotice(`Documents would be added from ${formatList(documents)}.`)
    if (!others.length) return print(NO_WORKS, 'Nothing was changed.')
    const preview = await ask('import.preview', request)
    print(
      preview,
      [
        ...preview.tables.flatMap(formatTablePreview),
        ...(preview.readings.length ? ['Makers and dates, one of each kind:'] : []),
        ...preview.readings.map(formatCellReading),
        ...preview.changes.map(formatChange),
        ...preview.questions.flatMap(({ question, examples }) =>
          (options[question] ?? 'skip') === 'skip' ? examples.map(describeSkippedRow) : [],
        ),
        ...formatReport(preview),
        'Nothing was changed.',
      ].join('\n'),
    )
  })
