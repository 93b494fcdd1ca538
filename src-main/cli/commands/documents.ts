import { resolve } from 'node:path'
import { Option } from 'commander'
import { type AddedDocument, type DocumentTerms, type Passage, PASSAGE_SUBJECTS } from '#shared/api/documents.ts'
import { Problem } from '#shared/problem.ts'
import { formatCount } from '#shared/text.ts'
import { byline, displayTitle } from '#shared/work.ts'
import { parsePositiveInteger, setOption, workOption } from '../options.ts'
import { CliCommand, type CommandSession } from '../session.ts'

export interface TermsOptions {
  quote?: boolean
  credit?: string
  licence?: string
}

export function addTermsOptions(command: CliCommand): CliCommand {
  return command
    .option('--quote', 'drafts may quote the documents; without it they are only for reading and checking')
    .option('--credit <text>', 'with --quote: how exports credit the documents')
    .option('--licence <name>', 'with --quote: their licence, if it is not the house style’s')
}

export function toTerms({ quote, credit = '', licence = '' }: TermsOptions): DocumentTerms | undefined {
  if (!quote && (credit || licence)) throw new Problem('Give --credit and --licence together with --quote.', 'usage')
  return quote ? { mayQuote: true, credit, licence } : undefined
}

export function formatDocument({ id, name, pages, passages, works, mayQuote, problems }: AddedDocument): string {
  const counts = [formatCount(pages, 'page'), formatCount(passages, 'passage'), formatCount(works, 'work')].join(', ')
  return [
    ...(id === null ? [] : [`${id}\t${name}\t${counts}\t${mayQuote ? 'may be quoted' : 'private'}`]),
    ...problems,
  ].join('\n')
}

/** Says what is left to do. Throws if no document could be read. */
export async function concludeAdding({ ask, printNotice }: CommandSession, added: AddedDocument[]): Promise<void> {
  if (added.every(({ id }) => id === null)) throw new Problem('No document was added.')
  if (added.some(({ id, mayQuote }) => id !== null && !mayQuote))
    printNotice(
      'A private document is only for reading and checking. To let drafts quote it, add it again with --quote.',
    )
  const { total } = await ask('documents.doubts')
  if (total) printNotice(`${formatCount(total, 'link is', 'links are')} in doubt. See "docent documents doubts".`)
}

const formatPassage = ({ id, document, page, text }: Passage, note = '') =>
  `  ${id}  ${document}${page ? `, page ${page}` : ''}${note && ` (${note})`}\n     ${text}`

/** Each is an id from `list`, a path or a name. */
async function findDocuments({ ask }: CommandSession, names: string[]): Promise<AddedDocument[]> {
  const documents = await ask('documents.list')
  return names.flatMap((name) => {
    const inFolder = documents.filter(
      ({ path }) => path === resolve(name) || path.startsWith(resolve(name, 'x').slice(0, -1)),
    )
    const named = documents.filter((document) => document.name === name || String(document.id) === name)
    if (inFolder.length || named.length === 1) return inFolder.length ? inFolder : named
    const cause = named.length ? 'Several documents are' : 'No document is'
    throw new Problem(
      `${cause} called "${name}", so nothing was changed. Give its number from "docent documents list".`,
    )
  })
}

const LAPSE_NOTICE = 'Any approved text that quotes them has lapsed. See "docent review --queue outdated".'

const idsOf = (documents: AddedDocument[]) => documents.flatMap(({ id }) => id ?? [])

export const documentsCommand = new CliCommand('documents').description(
  'add the museum’s own documents, as sources for drafts and checks',
)

addTermsOptions(documentsCommand.command('add'))
  .description('read PDF, Word, HTML, Markdown and text files and scans, or folders of them, and link them to works')
  .argument('<project>')
  .argument('<paths...>')
  .projectAction('write', async (session, paths: string[], options: TermsOptions) => {
    const request = { paths: paths.map((path) => resolve(path)), terms: toTerms(options) }
    const added = await session.waitForJob(session.ask('documents.add', request))
    for (const document of added) session.print(document, formatDocument(document))
    await concludeAdding(session, added)
  })

documentsCommand
  .command('list')
  .description('list the documents')
  .argument('<project>')
  .projectAction('read', async ({ ask, print, printNotice }) => {
    const documents = await ask('documents.list')
    if (!documents.length) printNotice('There are no documents. Add some with "docent documents add".')
    for (const document of documents) print(document, formatDocument(document))
  })

documentsCommand
  .command('remove')
  .description('forget documents; their files stay, and approved texts that quote them lapse')
  .argument('<project>')
  .argument('<documents...>', 'numbers, names, paths or folders')
  .projectAction('write', async (session, names: string[]) => {
    const documents = await findDocuments(session, names)
    await session.ask('documents.remove', { ids: idsOf(documents) })
    for (const document of documents) session.print(document, `Removed ${document.name}.`)
    session.printNotice(LAPSE_NOTICE)
  })

addTermsOptions(documentsCommand.command('terms'))
  .description('say whether documents may be quoted')
  .argument('<project>')
  .argument('<documents...>', 'numbers, names, paths or folders')
  .addOption(new Option('--private', 'they are only for reading and checking').conflicts('quote'))
  .projectAction('write', async (session, names: string[], options: TermsOptions & { private?: boolean }) => {
    if (!options.quote && !options.private) throw new Problem('Give --quote or --private.', 'usage')
    const terms = toTerms(options) ?? { mayQuote: false }
    await session.ask('documents.setTerms', { ids: idsOf(await findDocuments(session, names)), terms })
    for (const document of await findDocuments(session, names)) session.print(document, formatDocument(document))
    if (options.private) session.printNotice(LAPSE_NOTICE)
  })

documentsCommand
  .command('passages')
  .description('list the passages on each work and on its maker, the best first')
  .argument('<project>')
  .addOption(workOption())
  .addOption(setOption())
  .projectAction('read', async ({ ask, print, selectWorks, readWork }, options: { work?: string[] }) => {
    for (const work of await selectWorks(options)) {
      const passages = await ask('documents.passages', { work })
      const lines = passages.map((passage) => formatPassage(passage, `on the ${passage.about}`))
      print({ work, passages }, [`${displayTitle(await readWork(work))} (${work})`, ...lines].join('\n'))
    }
  })

documentsCommand
  .command('search')
  .description('find the passages that have some words')
  .argument('<project>')
  .argument('<words...>')
  .projectAction('read', async ({ ask, print, printNotice }, words: string[]) => {
    const passages = await ask('documents.search', { query: words.join(' ') })
    if (!passages.length) printNotice('No passage has those words.')
    for (const passage of passages) print(passage, formatPassage(passage, passage.works.join(', ')))
  })

documentsCommand
  .command('doubts')
  .description('list the links that wait for a person')
  .argument('<project>')
  .projectAction('read', async ({ ask, print, printNotice, readWork }) => {
    const { total, links } = await ask('documents.doubts')
    for (const link of links) {
      const work = await readWork(link.work)
      const heading = `${displayTitle(work)}, ${byline(work)} (${link.work}). ${link.reason}`
      print(link, [heading, ...link.passages.map((passage) => formatPassage(passage))].join('\n'))
    }
    printNotice(
      total ? `${links.length} of ${total} are shown. Decide with "docent documents link".` : 'No link is in doubt.',
    )
  })

documentsCommand
  .command('link')
  .description('say what passages are about; it can be undone')
  .argument('<project>')
  .argument('<passages...>', 'their numbers')
  .requiredOption('--work <id>', 'the work')
  .requiredOption('--by <name>', 'who decides')
  .addOption(
    new Option('--about <what>', 'the work itself, its maker, or neither')
      .choices([...PASSAGE_SUBJECTS, 'nothing'])
      .default('work'),
  )
  .projectAction(
    'write',
    async ({ ask, print }, numbers: string[], options: { work: string; by: string; about: 'work' }) => {
      const { work, by, about } = options
      const passages = numbers.map(parsePositiveInteger)
      await ask('documents.decide', { work, by, about, passages })
      print({ work, about, passages }, `Saved for ${formatCount(passages.length, 'passage')}.`)
    },
  )
