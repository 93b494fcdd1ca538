// A return file takes newly approved texts back to the museum's collection system, under that system's own headers.
// This file decides which texts are due, lays them out, and remembers which have been sent.
import type { PublicationScope, ReturnColumns } from '#shared/api/publish.ts'
import { TEXT_PARTS } from '#shared/description.ts'
import { ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { Problem } from '#shared/problem.ts'
import { parseTextKey, type TextRef, toTextKey } from '#shared/text-keys.ts'
import { type Database, sql } from '#platform/project/database.ts'
import { protectFromOverwrite } from '#platform/project/outputs.ts'
import { type Project, writeTransaction } from '#platform/project/project.ts'
import { readProjectProperty, writeProjectProperty } from '#platform/project/properties.ts'
import type { Spreadsheet } from '#data/formats/table.ts'
import { latestVersions } from '#app/describe/versions.ts'
import { licenceAndCreditLine, notationsLine } from './exported-text.ts'
import { allTexts, type ExportedWork, findText } from './exported-work.ts'

/** The texts that have a header: English first, and each language's in their usual order. */
export function listHeadedTexts(columns: ReturnColumns = {}): TextRef[] {
  const refs = Object.keys(columns).flatMap((key) => (columns[key] && parseTextKey(key)) || [])
  const languageKey = ({ language }: TextRef) => (language === ORIGINAL_LANGUAGE ? '' : language)
  return refs.sort(
    (a, b) => languageKey(a).localeCompare(languageKey(b)) || TEXT_PARTS.indexOf(a.part) - TEXT_PARTS.indexOf(b.part),
  )
}

/** The chosen headers, or those of the previous return file if no text was given a header. */
export function resolveReturnColumns(db: Database, chosen?: ReturnColumns): ReturnColumns & { id: string } {
  const saved = readProjectProperty(db, 'returnColumns')
  const id = chosen?.id ?? saved?.id ?? readProjectProperty(db, 'columns')?.id ?? 'id'
  return { ...(!listHeadedTexts(chosen).length && saved), ...chosen, id }
}

export function textsToReturn(db: Database, { returnColumns, unapproved }: PublicationScope): TextRef[] {
  const refs = listHeadedTexts(resolveReturnColumns(db, returnColumns))
  if (unapproved) throw new Problem('A return file holds approved texts only. Leave out --unapproved.', 'usage')
  if (!refs.length)
    throw new Problem('Say which texts go back, and under which headers, as in --header alt="Alt text".', 'usage')
  return refs
}

/** The ids of a work's approved text versions. Empty if all of them were returned before, unless `sendsAgain`. */
export function versionsToReturn(db: Database, workId: string, approved: TextRef[], sendsAgain = false): number[] {
  const ids = approved.flatMap(({ part, language }) => latestVersions(db, workId, language)[part]?.id ?? [])
  return sendsAgain || ids.some((id) => !sql(db, 'SELECT 1 FROM returned WHERE text = ?').get(id)) ? ids : []
}

type Column = [header: string, toCell: (work: ExportedWork) => string]

export function buildReturnSpreadsheet(works: ExportedWork[], headers: ReturnColumns & { id: string }): Spreadsheet {
  const headed = listHeadedTexts(headers).map((ref) => ({ ref, header: headers[toTextKey(ref)] ?? '' }))
  const columns: Column[] = [
    [headers.id, ({ id }) => id],
    ...headed.map(({ ref, header }): Column => [header, (work) => findText(work, ref)?.text ?? '']),
  ]
  if (headers.notations)
    columns.push([headers.notations, ({ texts }) => (texts.keywords ? notationsLine(texts.keywords) : '')])
  // Text taken from an article must be credited, so this column is added even if the user gave no header for it.
  if (headers.credits || allTexts(works).some(({ credits }) => credits.length)) {
    const toCreditsCell = (work: ExportedWork) =>
      headed
        .flatMap(({ ref, header }) => {
          const text = findText(work, ref)
          return text ? `${header}: ${licenceAndCreditLine(text)}` : []
        })
        .join('\n')
    columns.push([headers.credits ?? 'Docent credits', toCreditsCell])
  }
  return [columns.map(([header]) => header), works.map((work) => columns.map(([, toCell]) => toCell(work)))]
}

/** Records the versions as returned, and saves the headers for next time. Call only once the file is on the disk. */
export function markReturned(project: Project, versionIds: number[], columns: ReturnColumns, path: string): void {
  writeTransaction(project, () => {
    protectFromOverwrite(project.db, 'returnFiles', [path])
    sql(project.db, 'INSERT OR IGNORE INTO returned SELECT value FROM json_each(?)').run(JSON.stringify(versionIds))
    writeProjectProperty(project.db, 'returnColumns', columns)
  })
}
