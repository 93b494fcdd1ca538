// Argument parsers and options that several commands share.
import assert from 'node:assert'
import { InvalidArgumentError, Option } from 'commander'
import { boxSchema, LANGUAGE_ADVICE } from '#shared/api/contract.ts'
import { QUERY_KINDS, type QueryKind, retrieverName } from '#shared/api/retrieve.ts'
import { isPart, type Part, PARTS, TEXT_PARTS, type TextPart } from '#shared/description.ts'
import { LABELS, parseVerdict, type Verdict, verdictName } from '#shared/labels.ts'
import { parseLanguage } from '#shared/languages.ts'
import type { Box } from '#shared/outline.ts'
import { Problem } from '#shared/problem.ts'
import { formatList } from '#shared/text.ts'
import { SPLITS } from '#shared/work.ts'
import type { CliCommand } from './session.ts'

export function parsePositiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.')
  return Number(text)
}

export function parseBox(text: string): Box {
  const numbers = text.split(',').map((part) => (part.trim() ? Number(part) : NaN))
  const [left, top, width, height] = numbers
  const { data } = boxSchema.safeParse({ left, top, width, height })
  if (data && numbers.length === 4) return data
  throw new InvalidArgumentError('Give left, top, width and height as shares of the picture, such as 0.1,0.2,0.5,0.6.')
}

/** An argument parser that collects each value of an option that may be given several times. */
export function collectRepeated(value: string, previous: string[] = []): string[] {
  return [...previous, value]
}

/** Makes an option with `choices` repeatable, while still checking each value. */
export function repeatable(option: Option): Option {
  const checkChoice = option.parseArg
  assert(checkChoice, 'Set the choices first.')
  return option.argParser((value, previous?: string[]) => collectRepeated(checkChoice(value, ''), previous))
}

export const LABEL_CHOICES_TEXT = formatList(LABELS.map(verdictName), 'disjunction')

export function parseLabelArgument(text: string): Verdict {
  const parsed = parseVerdict(text)
  if (!parsed || parsed === 'no-article') throw new InvalidArgumentError(`Use ${LABEL_CHOICES_TEXT}.`)
  return parsed
}

/** Adds the options that choose which judgements a command covers. */
export function addScopeOptions(command: CliCommand): CliCommand {
  return command
    .option('--campaign <name>', 'only this campaign’s works and people')
    .addOption(new Option('--split <name>', 'only the works of this split').choices(SPLITS))
}

export interface RetrieverOptions {
  retriever?: string[]
  query?: QueryKind[]
}

export const queryOption = (help = 'what the retriever reads') =>
  new Option('--query <kind>', help).choices(QUERY_KINDS)

export function addRetrieverOptions(command: CliCommand, defaultsText: string): CliCommand {
  const help = `linked, bm25, drqa, ranker, recogniser, makers, depicted or an imported run; may be repeated (default: ${defaultsText})`
  const query = queryOption('what the retrievers read; may be repeated (default: record)')
  return command.option('--retriever <name>', help, collectRepeated).addOption(repeatable(query))
}

export function chosenRetrievers({ retriever, query = ['record'] }: RetrieverOptions, defaults = ['linked']): string[] {
  return [...new Set(query.flatMap((kind) => (retriever ?? defaults).map((name) => retrieverName(name, kind))))]
}

export const partsOption = (help: string) => new Option('--text <names...>', help).choices(PARTS)

export const textPartsOption = (help: string) => new Option('--text <names...>', help).choices(TEXT_PARTS)

/** In English, the heading is the record's. */
export function requireEnglishParts(parts: TextPart[]): Part[] {
  const heading = parts.find((part) => !isPart(part))
  if (heading)
    throw new Problem(`The ${heading} is a text only with --language. In English, use "docent record".`, 'usage')
  return parts.filter(isPart)
}

export function parseLanguageArgument(text: string): string {
  const language = parseLanguage(text)
  if (!language) throw new InvalidArgumentError(LANGUAGE_ADVICE)
  return language
}

export const languageOption = (help: string) => new Option('--language <code>', help).argParser(parseLanguageArgument)

export const workOption = () => new Option('--work <id>', 'only this work; may be repeated').argParser(collectRepeated)
export const setOption = () => new Option('--set <name>', 'only this set’s works, in its order').conflicts('work')

export const replaceOption = () =>
  new Option('--replace', 'replace a file that this export did not write, or that has been changed')

export const pictureOnlyOption = () =>
  new Option(
    '--picture-only',
    'a decoder reads no record, and takes its names from articles that the picture retrieves',
  )
