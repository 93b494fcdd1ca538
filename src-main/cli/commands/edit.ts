import type { Command } from 'commander'
import type { TypedTranslation } from '#shared/api/translate.ts'
import { PARTS, sentencesOf, TEXT_PARTS, type TextPart } from '#shared/description.ts'
import { isTranslation } from '#shared/languages.ts'
import { languageOption, requireEnglishParts, textPartsOption } from '../options.ts'
import { CliCommand, type CommandSession, withSession } from '../session.ts'
import { printTranslation } from '../translations.ts'
import { printTexts } from './describe.ts'

type Options = TypedTranslation & {
  by?: string
  mine?: boolean
  redraft?: boolean
  text?: TextPart[]
  language?: string
}

async function editEnglish(session: CommandSession, work: string, options: Options): Promise<void> {
  const { by, mine, redraft, text, language, ...texts } = options
  const { ask } = session
  const typedParts = requireEnglishParts(Object.keys(texts) as TextPart[])
  const selectedParts = text ? requireEnglishParts(text) : [...PARTS]
  const articles = (await ask('describe.read', { work })).articles.map(({ title }) => title)
  const saved =
    by && !redraft
      ? await ask('describe.edit', { work, by, texts, articles })
      : await ask('describe.redraft', { work, discard: selectedParts })
  const sentences = sentencesOf(saved.description, typedParts.length ? typedParts : selectedParts).map(
    (sentence) => sentence.text,
  )
  await printTexts(session, mine && by ? await ask('describe.markOwnWords', { work, by, sentences }) : saved)
}

async function editTranslation(
  session: CommandSession,
  work: string,
  language: string,
  options: Options,
): Promise<void> {
  const { by, mine, redraft, text: parts = [...TEXT_PARTS], language: _, ...texts } = options
  const { ask } = session
  // A translation is saved against the English, which may not have been drafted yet.
  await ask('describe.read', { work })
  const saved =
    by && !redraft
      ? ask('translations.edit', { work, language, by, texts })
      : ask('translations.discard', { work, language, parts })
  await printTranslation(session, await saved)
}

export const editCommand = new CliCommand('edit')
  .description('save your own text for a work, or go back to a draft')
  .argument('<project>')
  .argument('<work>')
  .option('--content <text>', 'what is shown')
  .option('--form <text>', 'how it is painted')
  .option('--context <text>', 'its history and maker')
  .option('--alt <text>', 'alt text')
  .option('--label <text>', 'the wall label')
  .option('--web <text>', 'the web description')
  .option('--long <text>', 'the long visual description')
  .option('--keywords <text>', 'terms with semicolons between them; a notation may follow one, as in "heron [25F37]"')
  .option('--by <name>', 'who wrote it')
  .option('--mine', 'mark the texts as your own words, so that the sources that you reworded are not credited')
  .option('--redraft', 'give up the edited and approved texts for a new draft; they stay in the history')
  .addOption(textPartsOption('the texts to redraft, or to mark with --mine when no new text is given'))
  .optionsGroup('In another language:')
  .addOption(languageOption('the language of the texts'))
  .option('--title <text>', 'the title, for a label’s heading')
  .option('--maker <text>', 'the maker')
  .option('--date <text>', 'the date')
  .option('--technique <text>', 'the technique')
  .action((project: string, work: string, options: Options, command: Command) => {
    const { by, mine, redraft, text: selectedParts, language, ...texts } = options
    const hasNewTexts = Object.keys(texts).length > 0
    // Valid forms: --redraft [--text], TEXTS --by [--mine], and --mine --by [--text].
    const isRedraft = redraft && !hasNewTexts && !mine
    const isEdit = !redraft && by && hasNewTexts && !selectedParts
    const isOwnWordsOnly = !redraft && by && !hasNewTexts && mine
    if (!isRedraft && !isEdit && !isOwnWordsOnly) command.error('error: give a text and --by, or --redraft alone')
    if (mine && isTranslation(language))
      command.error('error: a translation has the credits of its original, so use --mine on the English')
    return withSession(command, async (session) => {
      await session.openProject(project, 'write')
      await (isTranslation(language)
        ? editTranslation(session, work, language, options)
        : editEnglish(session, work, options))
    })
  })
