// Wall labels as a PDF. ../labels/printable.ts has held back those that do not fit.
import { languageName, ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { formatCount, formatFirstFew } from '#shared/text.ts'
import { writeOutput } from '#platform/project/outputs.ts'
import { textsIn } from '../exported-work.ts'
import type { FormatWriter } from '../format-writer.ts'
import { languagesOf } from '../gather-texts.ts'
import { buildLabelDocument, typesetter } from '../labels/label-document.ts'

export const write: FormatWriter = async (job) => {
  const { project, request, works, heldBack, remarks } = job
  const languages = languagesOf(job)
  const document = await buildLabelDocument(project, works, { ...request, languages }, remarks)
  await writeOutput(job.output, Buffer.from(await typesetter(job).toPdf(document)))

  const accounted = new Set([...works.map(({ id }) => id), ...heldBack.map(({ work }) => work)])
  const unlabelled = request.works.filter((id) => !accounted.has(id))
  if (unlabelled.length)
    remarks.push(
      `${formatCount(unlabelled.length, 'work has', 'works have')} no ${request.unapproved ? '' : 'approved '}label: ` +
        `${formatFirstFew(unlabelled)}.`,
    )
  for (const language of languages.filter((tag) => tag !== ORIGINAL_LANGUAGE)) {
    const count = works.filter((work) => work.title && !textsIn(work, language).title).length
    if (count)
      remarks.push(
        `${formatCount(count, 'label has', 'labels have')} the record’s title, for lack of an approved one in ${languageName(language)}.`,
      )
  }
}
