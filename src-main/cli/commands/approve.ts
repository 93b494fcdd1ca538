import { PART_NAMES, PARTS, plainText, TEXT_PARTS, type TextPart } from '#shared/description.ts'
import { isTranslation, languageName } from '#shared/languages.ts'
import { Problem } from '#shared/problem.ts'
import { languageOption, requireEnglishParts, textPartsOption } from '../options.ts'
import { CliCommand, type CommandSession } from '../session.ts'
import { printTranslation } from '../translations.ts'
import { printTexts } from './describe.ts'

type Options = { by: string; text?: TextPart[]; language?: string }

async function approveTranslation(session: CommandSession, work: string, language: string, { by, text }: Options) {
  const { texts } = await session.ask('translations.read', { work, language })
  const seen = Object.fromEntries((text ?? TEXT_PARTS).map((part) => [part, plainText(texts[part].sentences)]))
  if (!Object.values(seen).some(Boolean))
    throw new Problem(
      `${work} has no such text in ${languageName(language)}. Draft or type one first, with --language ${language}.`,
    )
  await printTranslation(session, await session.ask('translations.approve', { work, language, by, seen }))
}

export const approveCommand = new CliCommand('approve')
  .description('approve a work’s texts as they stand, for publishing')
  .argument('<project>')
  .argument('<work>')
  .requiredOption('--by <name>', 'who approves')
  .addOption(textPartsOption('only these texts'))
  .addOption(languageOption('the texts in this language (default: English)'))
  .projectAction('write', async (session, work: string, options: Options) => {
    const { by, text, language } = options
    if (isTranslation(language)) return approveTranslation(session, work, language, options)
    const { description, standing } = await session.ask('describe.read', { work })
    const parts = text ? requireEnglishParts(text) : PARTS
    for (const part of parts) {
      const { was: previousText, changes } = standing[part]
      if (previousText !== undefined)
        session.printNotice(`${PART_NAMES[part]} was brought up to date. ${changes.join(' ')}`)
    }
    // The engine approves only if the texts still match the ones that were read here.
    const seen = Object.fromEntries(parts.map((part) => [part, plainText(description[part])]))
    await printTexts(session, await session.ask('review.approve', { work, by, seen }))
    for (const { part, level, message } of await session.ask('review.check', { work }))
      if (level === 'warning' && part in seen) session.printNotice(`${PART_NAMES[part]}, warning: ${message}`)
  })
