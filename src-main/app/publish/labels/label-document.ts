// What is printed on each wall label, as the data that labels.typ lays out.
import { LABEL_SIZES, type PublicationScope } from '#shared/api/publish.ts'
import type { HeadingPart } from '#shared/description.ts'
import { baseLanguage, directionOf, ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { normaliseSpace } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import type { Project } from '#platform/project/project.ts'
import { readWork } from '#data/catalogue/works.ts'
import type { EngineContext } from '#data/context.ts'
import { headingOf, translateMakerAndDate } from '#app/translate/heading.ts'
import { type ExportedWork, textsIn } from '../exported-work.ts'
import { readMainJpeg } from '../main-jpeg.ts'
import { labelCreditLine } from './credit-line.ts'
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

/** A part of the heading in one language. Where that language has no wording of its own, it has the record's. */
function headingLine(record: Work, work: ExportedWork, part: HeadingPart, language: string): Line {
  const english = headingOf(record)[part]
  const worded = part === 'maker' || part === 'date' ? translateMakerAndDate(record, language)[part] : english
  const text = textsIn(work, language)[part]?.text ?? worded
  return toLine(text, text === english ? ORIGINAL_LANGUAGE : language)
}

function toLabel(project: Project, work: ExportedWork, languages: string[]): LabelDocument['labels'][number] {
  const record = readWork(project.db, work.id)
  /** A row for each language. The second leaves out what it has in common with the first. */
  function rowsOf(...parts: HeadingPart[]): Line[][] {
    const rows = languages.map((language) => parts.map((part) => headingLine(record, work, part, language)))
    const isNew = ({ text }: Line, row: number) => text && !(row && rows[0]?.some((first) => first.text === text))
    return rows.map((lines, row) => lines.filter((line) => isNew(line, row))).filter((lines) => lines.length)
  }
  const details = rowsOf('date', 'technique')
  const printed = languages.flatMap((language) => Object.values(textsIn(work, language)))
  const credit = labelCreditLine(printed, languages[0] ?? ORIGINAL_LANGUAGE)
  return {
    makers: rowsOf('maker').flat(),
    titles: rowsOf('title').flat(),
    details: [...details.slice(0, -1), [...(details.at(-1) ?? []), toLine(work.id, ORIGINAL_LANGUAGE)]],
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
  return {
    title: toLine(title ?? project.name, ORIGINAL_LANGUAGE).text,
    paper: paper === 'letter' ? 'us-letter' : paper,
    size: layout === 'booklet' ? null : LABEL_SIZES[layout][languages.length > 1 ? 'two' : 'one'],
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
