import { formatTextStatus } from '#shared/api/review.ts'
import { plainText, TEXT_PARTS, type TextPart } from '#shared/description.ts'
import { isTranslation } from '#shared/languages.ts'
import { Problem } from '#shared/problem.ts'
import { languageOption, parsePositiveInteger, textPartsOption } from '../options.ts'
import { CliCommand } from '../session.ts'
import { printTranslation } from '../translations.ts'
import { printTexts } from './describe.ts'

type Options = { text?: TextPart[]; language?: string; restore?: number; by?: string }

export const historyCommand = new CliCommand('history')
  .description('list every version of a work’s texts, or bring one back')
  .argument('<project>')
  .argument('<work>')
  .addOption(textPartsOption('only these texts'))
  .addOption(languageOption('the texts in this language (default: English)'))
  .option('--restore <version>', 'bring this version back', parsePositiveInteger)
  .option('--by <name>', 'who restores it')
  .sessionAction(async (session, project: string, work: string, { text, language, restore, by }: Options) => {
    if (restore && !by) throw new Problem('To restore a version, give --by.', 'usage')
    await session.openProject(project, restore ? 'write' : 'read')
    if (restore && by) {
      const texts = await session.ask('describe.restore', { work, version: restore, by })
      if (!isTranslation(language)) return printTexts(session, texts)
      return printTranslation(session, await session.ask('translations.read', { work, language }))
    }
    for (const part of text ?? TEXT_PARTS)
      for (const version of await session.ask('describe.history', { work, part, language }))
        session.print(
          { work, part, ...version },
          [version.id, part, version.at, formatTextStatus(version), plainText(version.sentences)].join('\t'),
        )
  })
