import { type Field, FIELDS, type ImportRequest } from '#shared/api/catalogue.ts'
import { Problem } from '#shared/problem.ts'
import { words } from '#shared/text.ts'
import type { Table } from './csv.ts'

/** Headers that mean each field, the likeliest first. Case, spaces and punctuation do not count. */
const HEADERS: Record<Field, string> = {
  id: `accession number, accession no, object number, inventory number, inv no, id, identifier, object id, work id,
       catalogue number, number, no, ref, reference`,
  title: 'title, object title, work title, painting, artwork, name',
  maker: 'artist, maker, creator, author, painter, artist display name, artist name, attribution',
  qualifier: 'artist prefix, maker prefix, attribution qualifier, maker qualifier, qualifier',
  date: 'date, date text, object date, display date, dated, date created, creation date, production date, year',
  picture: `image, picture, images, pictures, image file, image path, image filename, img, file, file name, path,
            photo, image url`,
  type: 'type, genre',
  school: 'school, culture, artist nationality, nationality',
  timeframe: 'timeframe',
  style: 'style, movement',
  technique: 'technique, medium, materials, material',
  dimensions: 'dimensions, measurements, size',
  description: 'description, label text, summary',
  split: 'split',
}

const squeeze = (header: string) => words(header).join('')
const namesOf = (field: Field) => HEADERS[field].split(',').map(squeeze)
const KNOWN = new Set(FIELDS.flatMap(namesOf))

export function isKnownHeader(header: string): boolean {
  return KNOWN.has(squeeze(header))
}

export function headerNamed(headers: string[], name: string): string | undefined {
  return headers.find((header) => header === name) ?? headers.find((header) => squeeze(header) === squeeze(name))
}

/** Which header holds each field: the user's choice where they made one, else a guess. */
export function chooseColumns({ path, headers }: Table, chosen: ImportRequest['columns']) {
  const columns: Partial<Record<Field, string>> = {}
  for (const field of FIELDS) {
    const name = chosen[field]
    if (!name) continue
    columns[field] = headerNamed(headers, name)
    if (!columns[field]) throw new Problem(`${path} has no column "${name}". Choose one of: ${headers.join(', ')}.`)
  }
  const free = headers.filter((header) => !Object.values(columns).includes(header))
  for (const field of FIELDS.filter((field) => chosen[field] === undefined)) {
    const [guess] = namesOf(field).flatMap((name) => headerNamed(free, name) ?? [])
    if (guess) columns[field] = guess
  }
  return columns
}
