import { Option } from 'commander'
import { Problem } from '#shared/problem.ts'
import { byline } from '#shared/work.ts'
import { parsePositiveInteger, setOption } from '../options.ts'
import { CliCommand, type CommandSession } from '../session.ts'

interface Options {
  search?: string
  showing?: string
  like?: string
  set?: string
  top?: number
}

async function findWorkIds(
  { ask, requireModel }: CommandSession,
  { search, showing, like, set, top }: Options,
): Promise<string[]> {
  const filters = { set: set && (await ask('sets.read', { name: set })).name }
  if (showing === undefined && like === undefined) return ask('works.find', { search, filters })
  if (showing !== undefined) await requireModel('encoder')
  const ids = await (like
    ? ask('works.similar', { work: like, top: top ?? 20, filters })
    : ask('works.showing', { search: showing, filters }))
  if (!ids.length && (await ask('analyse.pending'))) {
    throw new Problem('The pictures have not been analysed. Run "docent analyse" first.')
  }
  return ids
}

export const worksCommand = new CliCommand('works')
  .description('list or search the works')
  .argument('<project>')
  .option('--search <text>', 'works whose record or keywords have these words')
  .addOption(new Option('--showing <text>', 'works whose picture shows this').conflicts(['search', 'like']))
  .addOption(new Option('--like <id>', 'works that look like this one').conflicts('search'))
  .addOption(setOption())
  .option('--top <n>', 'at most this many', parsePositiveInteger)
  .projectAction('read', async (session, options: Options) => {
    const ids = (await findWorkIds(session, options)).slice(0, options.top)
    for (const { pictures, ...work } of await session.ask('works.read', { ids })) {
      const paths = pictures.map((picture) => picture.path)
      session.print({ ...work, pictures: paths }, [work.id, work.title, byline(work)].join('\t'))
    }
  })
