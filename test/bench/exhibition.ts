// Long descriptions and translations of works drawn from both sets. Each benchmark writes its texts for marking.
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { shuffled } from '#shared/random.ts'
import { toCsv } from '#data/formats/csv.ts'
import { data, docent, KEPT, library, rowsOf } from './setting.ts'

const WORKS = 40
/** The verifier was fitted on this museum's pictures. */
const ART_INSTITUTE = 'klv4de/ArtWall'

function drawRecords(split) {
  const fitted = rowsOf('paintings', 'sources.csv').filter((row) => row.source_repo === ART_INSTITUTE)
  const records = ['paintings', 'semart'].flatMap((set) =>
    rowsOf(set, 'catalogue.csv')
      .filter((row) => row.split === split && !fitted.some(({ id }) => id === row.id))
      .map(({ description: _, ...row }) => ({ ...row, image: data(set, row.image) })),
  )
  return shuffled(records, 'exhibition', ({ id }) => id).slice(0, WORKS)
}

/** A project of the drawn works, each with a look at its picture. */
export async function lookedAt(split) {
  const folder = join(KEPT, `exhibition-${split}.docent`)
  const records = drawRecords(split)
  if (!existsSync(folder)) {
    const table = join(KEPT, `exhibition-${split}.csv`)
    const headers = [...new Set(records.flatMap(Object.keys))]
    const rows = records.map((record) => headers.map((header) => record[header] ?? ''))
    writeFileSync(table, toCsv(headers, rows))
    await library()
    await docent('init', folder)
    await docent('import', folder, table)
    await docent('analyse', folder)
  }
  return { folder, records, drafts: await docent('describe', folder, '--look') }
}
