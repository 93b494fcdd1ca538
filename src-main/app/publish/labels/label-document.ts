// What is printed on each wall label, as the data that labels.typ lays out.
import { LABEL_SIZES, type PublicationScope } from '#shared/api/publish.ts'
import type { HeadingPart } from '#shared/description.ts'
import { baseLanguage, directionOf, ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { normaliseSpace } from '#shared/text.ts'
import type { Project } from '#platform/project/project.ts'
import { readWork } from '#data/catalogue/works.ts'
import type { EngineContext } from '#data/context.ts'
import { headingOf, translateMakerAndDate } from '#app/translate/heading.ts'
import { type ExportedWork, textsIn } from '../exported-work.ts'
import { readMainJpeg } from '../main-jpeg.ts'
import { creditLine } from './credit-line.ts'
import type { LabelDocument, Line, TypesettingTasks } from './typesetting-thread.ts'

export type LabelOptions = Pick<PublicationScope, 'layout' | 'paper' | 'title'> & { languages: string[] }

export const typesetter = ({ threads }: Pick<EngineContext, 'threads'>) =>
  threads.tasksOf<TypesettingTasks>(new URL('./typesetting-thread.ts', import.meta.url))

/** French sets a space inside quotation marks and before some marks, where a line must not break. */
function toLine(text: string, language: string): Line {
  const lang = baseLanguage(language)
  const spaced = normaliseSpace(text.replace(/[^\P{Cc}\s]/gu, ''))
  return {
    text: lang === 'fr' ? spaced.replace(/ (?=[:;!?»])|(?<=«) /g, '\u00a0') : spaced,
    lang,
    dir: directionOf(language),
  }
}

/** A line of the heading in each language, without repeats. Where a language has no wording of its own, it has the record's. */
function headingLines(project: Project, work: ExportedWork, part: HeadingPart, languages: string[]): Line[] {
  const record = readWork(project.db, work.id)
  const english = headingOf(record)[part]
  const lines = languages.map((language) => {
    const worded = part === 'maker' || part === 'date' ? translateMakerAndDate(record, language)[part] : english
    const text = textsIn(work, language)[part]?.text ?? worded
    return toLine(text, text === english ? ORIGINAL_LANGUAGE : language)
  })
  return lines.filter(({ text }, index) => text && lines.findIndex((line) => line.text === text) === index)
}

function toLabel(project: Project, work: ExportedWork, languages: string[]): LabelDocument['labels'][number] {
  const lines = (part: HeadingPart) => headingLines(project, work, part, languages)
  const printed = languages.flatMap((language) => Object.values(textsIn(work, language)))
  const credit = creditLine(printed, languages[0] ?? ORIGINAL_LANGUAGE)
  return {
    makers: lines('maker'),
    titles: lines('title'),
    details: [lines('date'), lines('technique'), [toLine(work.id, ORIGINAL_LANGUAGE)]].filter((group) => group.length),
    texts: languages.map((language) => toLine(textsIn(work, language).label?.text ?? '', language)),
    credit: toLine(credit.text, credit.language),
  }
}

/** Without the booklet's pictures, which take no part in whether a text can be printed. */
export function layOutLabels(
  project: Project,
  works: ExportedWork[],
  { layout, paper, title, languages }: LabelOptions,
): LabelDocument {
  const size = layout === 'booklet' ? undefined : LABEL_SIZES[layout]
  return {
    title: toLine(title ?? project.name, ORIGINAL_LANGUAGE).text,
    paper: paper === 'letter' ? 'us-letter' : paper,
    size: size ? { width: size.width, height: size.heights[languages.length - 1] ?? 0, points: size.points } : null,
    labels: works.map((work) => toLabel(project, work, languages)),
    pictures: [],
  }
}

const BOOKLET_PICTURE_SIDE = 900

export async function buildLabelDocument(
  project: Project,
  works: ExportedWork[],
  options: LabelOptions,
  remarks: string[] = [],
) {
  const document = layOutLabels(project, works, options)
  for (const { id } of document.size ? [] : works)
    document.pictures.push(await readMainJpeg({ project, remarks }, id, BOOKLET_PICTURE_SIDE))
  return document
}
