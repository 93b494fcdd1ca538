// The return file as a spreadsheet. ../return-file.ts decides which texts go into it.
import { extensionOf } from '#shared/files.ts'
import { writeSpreadsheet } from '../csv-xlsx-columns.ts'
import { findText } from '../exported-work.ts'
import type { FormatWriter } from '../format-writer.ts'
import { buildReturnSpreadsheet, markReturned, resolveReturnColumns } from '../return-file.ts'

export const write: FormatWriter = async ({ project, request, output, works, refs, remarks, returnedVersionIds }) => {
  const headers = resolveReturnColumns(project.db, request.returnColumns)
  await writeSpreadsheet(output, buildReturnSpreadsheet(works, headers), extensionOf(output.path))
  markReturned(project, returnedVersionIds, headers, output.path)
  if (works.some((work) => refs.some((ref) => !findText(work, ref))))
    remarks.push('An empty cell is a text that is not approved yet. Set your system to leave such a field alone.')
}
