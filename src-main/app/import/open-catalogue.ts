// Detects a catalogue's format from its content. To add a format, write a reader that gives a `Table`, and detect it here.
import { statSync } from 'node:fs'
import type { Encoding } from '#shared/encodings.ts'
import { extensionOf } from '#shared/files.ts'
import { Problem } from '#shared/problem.ts'
import { fileProblem } from '#platform/project/file-problem.ts'
import { axiellCells } from '#data/formats/axiell.ts'
import { openCsv } from '#data/formats/csv.ts'
import type { DecodedText } from '#data/formats/encoding.ts'
import { iiifRecords, isIiif } from '#data/formats/iiif.ts'
import { flattenToCells, isObject, openJson } from '#data/formats/json.ts'
import { createLidoReader } from '#data/formats/lido.ts'
import { isLinkedArt, linkedArtCells } from '#data/formats/linked-art/read.ts'
import { type ParsedRecord, requireWithinLimit, type Table, tableFromRecords, TOP_ROWS } from '#data/formats/table.ts'
import { readTextFile } from '#data/formats/text-file.ts'
import { isTopicRecord, readTopics } from '#data/formats/topic-file.ts'
import { openXlsx } from '#data/formats/xlsx.ts'
import { readXmlElements } from '#data/formats/xml.ts'
import { xmpCells } from '#data/formats/xmp.ts'
import { readMagicBytes } from '#data/library/formats/streams.ts'
import { isHeaderOf, isKnownHeader } from './columns/headers.ts'

const UNSUPPORTED_EXTENSION = /^(?:xls|xlsb|ods|numbers|pdf|doc|docx|rtf|odt|zip|gz|mdb|accdb|fmp12)$/

const unsupportedFormatProblem = (path: string, expected = 'a table that Docent reads') =>
  new Problem(`${path} is not ${expected}. Save it as CSV or XLSX, without a password, then import that.`)

function fromJson(path: string, bytes: Buffer) {
  const json = openJson(path, bytes)
  if (Iterator.from(json.values()).take(TOP_ROWS).some(isTopicRecord)) return readTopics(path, json)
  const isWorkHeader = (header: string) =>
    isHeaderOf(['maker', 'date', 'technique'], header) || header === 'Object number'
  return tableFromRecords(path, json.rowNoun, function* (): Generator<ParsedRecord> {
    for (const { line, value } of json.values()) {
      if (!isObject(value)) yield { problem: `${path}, ${json.rowNoun} ${line}, is not a JSON object. Mend it.` }
      else if (isIiif(value))
        yield* iiifRecords(path, value, isWorkHeader).map((cells, index) => ({ line: line + index, cells }))
      else yield { line, cells: isLinkedArt(value) ? linkedArtCells(value) : flattenToCells(value) }
    }
  })
}

function fromXml(path: string, bytes: Buffer): Table {
  const start = bytes.toString('latin1', 0, 100_000)
  const [elementName, readCells] = /<(?:\w+:)?lido[\s>]/.test(start)
    ? (['lido', createLidoReader()] as const)
    : (['record', axiellCells] as const)
  if (start.includes('adobe:ns:meta/'))
    return tableFromRecords(path, 'record', () => [{ line: 1, cells: xmpCells(path, bytes) }])
  if (elementName === 'record' && !start.includes('<adlibXML'))
    throw unsupportedFormatProblem(path, 'LIDO, Axiell’s XML or XMP')
  return tableFromRecords(path, 'record', () =>
    readXmlElements(path, bytes, elementName).map((record, index) => ({ line: index + 1, cells: readCells(record) })),
  )
}

function fromText(path: string, bytes: Buffer) {
  const start = bytes.toString('latin1', 0, 1000).trimStart()
  if (/^(?:\{\s*["}]|\[\s*[{[\]])/.test(start) || /\.(?:jsonl?|ndjson)$/i.test(path)) return fromJson(path, bytes)
  return /^<[?!\w]/.test(start) ? fromXml(path, bytes) : openCsv(path, bytes, isKnownHeader)
}

/** A table of works, or topic sentences for existing works. A workbook has no encoding. */
type Catalogue = (Table | ReturnType<typeof readTopics>) & Partial<Omit<DecodedText, 'utf8'>>

export async function openCatalogue(path: string, encoding?: Encoding): Promise<Catalogue> {
  const magic = await readMagicBytes(path).catch((error: unknown) => Promise.reject(fileProblem(path, error)))
  requireWithinLimit(path, 'fileBytes', statSync(path).size)
  // d0cf11e0 starts an OLE container: an old workbook, or a new one with a password.
  if (UNSUPPORTED_EXTENSION.test(extensionOf(path)) || magic.toString('hex') === 'd0cf11e0')
    throw unsupportedFormatProblem(path)
  if (magic.toString('latin1') === 'PK\x03\x04') return openXlsx(path, isKnownHeader)
  const { utf8, ...decoding } = readTextFile(path, encoding)
  return { ...fromText(path, utf8), ...decoding }
}
