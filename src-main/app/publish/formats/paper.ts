// Sentences by topic, in the JSON of the dataset from the paper "Explain Me the Painting".
import { basename } from 'node:path'
import { TOPICS } from '#shared/description.ts'
import type { Database } from '#platform/project/database.ts'
import { writeOutput } from '#platform/project/outputs.ts'
import { mainPicture } from '#data/catalogue/pictures/pictures.ts'
import { licenceAndCreditLine } from '../exported-text.ts'
import type { ExportedWork } from '../exported-work.ts'
import { type FormatWriter, toJsonFile } from '../format-writer.ts'

/** Docent adds `id` and `terms` (approval, licence and credits) to the dataset's own fields. */
function toAnnotation(db: Database, { id, texts }: ExportedWork) {
  const topics = TOPICS.map((topic) => [topic, texts[topic]?.sentences.map(({ text }) => text) ?? []] as const)
  const description = topics.flatMap(([, sentences]) => sentences).join(' ')
  const terms = [...new Set(Object.values(texts).map(licenceAndCreditLine))]
  return { id, img: basename(mainPicture(db, id)?.path ?? id), description, ...Object.fromEntries(topics), terms }
}

export const write: FormatWriter = ({ output, project, works }) =>
  writeOutput(output, toJsonFile({ annotations: works.map((work) => toAnnotation(project.db, work)) }))
