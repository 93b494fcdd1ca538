// The start of an export, for the window to show before anything is written.
import type { PublicationScope, PublishPreview } from '#shared/api/publish.ts'
import { textName } from '#shared/text-keys.ts'
import { displayTitle } from '#shared/work.ts'
import type { EngineContext } from '#data/context.ts'
import { describeWork } from '#app/describe/describe.ts'
import { readTexts } from '#app/describe/texts.ts'
import { buildSpreadsheet } from './csv-xlsx-columns.ts'
import { listRecordLines, listTermsLines, listTexts } from './exported-work.ts'
import { gatherTexts, languagesOf } from './gather-texts.ts'
import { buildLabelDocument, typesetter } from './labels/label-document.ts'
import { buildReturnSpreadsheet, listHeadedTexts, resolveReturnColumns } from './return-file.ts'

const PREVIEWED_WORKS = 4
/** Drafting is slow, so a preview of unapproved texts looks no further than this. */
const MAX_DRAFTED_WORKS = 20

export async function previewPublication(
  context: EngineContext,
  scope: PublicationScope,
): Promise<PublishPreview | null> {
  const { project } = context
  const { format, unapproved } = scope
  const returnColumns = resolveReturnColumns(project.db, scope.returnColumns)
  if (format === 'return' && !listHeadedTexts(returnColumns).length) return null
  const request = {
    ...scope,
    works: unapproved || scope.ownColumns ? scope.works.slice(0, MAX_DRAFTED_WORKS) : scope.works,
  }
  const readWorkTexts = (id: string) => (unapproved ? describeWork(context, id) : readTexts(context, id))
  const gathered = await gatherTexts(context, request, { readWorkTexts, maxWorks: PREVIEWED_WORKS })
  const [work] = gathered.works
  if (!work) return null

  if (format === 'wall-labels') {
    const options = { ...scope, languages: languagesOf(gathered) }
    const document = await buildLabelDocument(project, gathered.works, options)
    return { kind: 'sheet', svg: await typesetter(context).firstPageAsSvg(document) }
  }
  if (format === 'return' || format === 'csv' || format === 'xlsx') {
    const [headers, rows] =
      format === 'return'
        ? buildReturnSpreadsheet(gathered.works, returnColumns)
        : buildSpreadsheet({ ...gathered, project, request })
    return { kind: 'table', headers, rows: rows.slice(0, PREVIEWED_WORKS) }
  }
  return {
    kind: 'work',
    id: work.id,
    title: displayTitle(work),
    byline: listRecordLines(work).join(' · '),
    texts: listTexts(work).map((text) => ({ name: textName(text), language: text.language, text: text.text })),
    terms: listTermsLines(work),
  }
}
