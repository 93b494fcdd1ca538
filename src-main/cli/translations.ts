// What the commands that take --language share.
import { formatTextStatus } from '#shared/api/review.ts'
import {
  modelsNeededToTranslate,
  type Translation,
  type TranslationFinding,
  translationState,
} from '#shared/api/translate.ts'
import {
  HEADING_PARTS,
  PARTS,
  plainText,
  TEXT_PART_NAMES,
  TEXT_PARTS,
  type TextPart,
  toKeywords,
} from '#shared/description.ts'
import { asDraftedLanguage, languageName } from '#shared/languages.ts'
import { formatCount } from '#shared/text.ts'
import { displayTitle } from '#shared/work.ts'
import type { CommandSession } from './session.ts'

const formatFinding = ({ level, message }: TranslationFinding) => `    ${level === 'warning' ? '!' : '·'} ${message}`

/** Its JSON has the shape of an English description's, with the heading and the checks' findings. */
export async function printTranslation(
  { ask, print, readWork }: CommandSession,
  translation: Translation,
): Promise<void> {
  const { work, language, texts } = translation
  const findings = await ask('translations.check', { work, language })
  const written = TEXT_PARTS.filter((part) => texts[part].sentences.length)
  const lines = written.flatMap((part) => [
    `  ${TEXT_PART_NAMES[part].padEnd(10)} ${plainText(texts[part].sentences)} (${[formatTextStatus(texts[part]), ...texts[part].changes].join('. ')})`,
    ...findings.filter((finding) => finding.part === part).map(formatFinding),
  ])
  const [latest] = written.map((part) => texts[part]).sort((a, b) => b.at.localeCompare(a.at))
  const json = {
    work,
    language,
    state: translationState(translation),
    by: latest?.by ?? '',
    heading: Object.fromEntries(HEADING_PARTS.map((part) => [part, plainText(texts[part].sentences)])),
    ...Object.fromEntries(PARTS.map((part) => [part, texts[part].sentences])),
    alt: plainText(texts.alt.sentences),
    keywords: toKeywords(texts.keywords.sentences),
    standing: Object.fromEntries(Object.entries(texts).map(([part, { sentences, ...standing }]) => [part, standing])),
    findings,
  }
  const header = `${displayTitle(await readWork(work))} (${work}), in ${languageName(language)}`
  print(json, `${[header, ...(lines.length ? lines : ['  No text yet.'])].join('\n')}\n`)
}

/** Drafts what is missing. Without the model, the texts that the works have can still be printed. */
export async function draftTranslations(
  session: CommandSession,
  works: string[],
  language: string,
  parts?: TextPart[],
): Promise<void> {
  const { ask, printNotice } = session
  if (!asDraftedLanguage(language))
    return printNotice(
      `The language model does not draft ${languageName(language)}. Type it with "docent edit --language ${language}".`,
    )
  const hasTexts = (await ask('translations.languages')).includes(language)
  for (const role of modelsNeededToTranslate(await ask('settings.read'))) {
    if (!hasTexts) await session.requireModel(role)
    else if (!(await session.suggestModel(role, 'Nothing more is translated.'))) return
  }
  const { texts, flagged, problems } = await session.waitForJob(ask('translations.draft', { works, language, parts }))
  if (texts)
    printNotice(
      `Translated ${formatCount(texts, 'text')}, of which ${flagged} ${flagged === 1 ? 'has' : 'have'} a warning.`,
    )
  problems.forEach(printNotice)
  if (problems.length) process.exitCode = 1
}
