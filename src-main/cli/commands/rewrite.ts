import { Argument, Option } from 'commander'
import { type Rewrite, type RewriteRequest, REWRITES } from '#shared/api/compose.ts'
import { plainText, PROSE_PARTS } from '#shared/description.ts'
import { Problem } from '#shared/problem.ts'
import { parsePositiveInteger } from '../options.ts'
import { requireComposingModels } from '../required-models.ts'
import { CliCommand } from '../session.ts'
import { markChanges } from '../word-diff.ts'

type Options = { text: RewriteRequest['part']; words?: number; by?: string }

export const rewriteCommand = new CliCommand('rewrite')
  .description('have the language model reword a text, and show the changes; with --by, save them')
  .argument('<project>')
  .argument('<work>')
  .addArgument(new Argument('<how>').choices(REWRITES))
  .addOption(new Option('--text <name>', 'which text').choices(PROSE_PARTS).default('label'))
  .option('--words <n>', 'the length to fit (default: the house style’s)', parsePositiveInteger)
  .option('--by <name>', 'save it as this person’s edit')
  .projectAction('write', async (session, work: string, how: Rewrite, { text: part, words, by }: Options) => {
    if (words && how !== 'fit') throw new Problem('Only "fit" takes --words.', 'usage')
    await session.readWork(work)
    await requireComposingModels(session)
    const job = session.ask('rewrite.propose', { work, part, how, words })
    const { before, sentences, remark } = await session.waitForJob(job)
    const after = plainText(sentences)
    const isSaved = by !== undefined && after !== before
    if (isSaved) await session.ask('rewrite.accept', { job: (await job).id, by })
    session.print({ work, part, before, after, sentences, remark, isSaved }, markChanges(before, after))
    if (remark) session.printNotice(remark)
    if (after !== before)
      session.printNotice(isSaved ? 'Saved. "docent undo" takes it back.' : 'Not saved. Add --by NAME to save it.')
  })
