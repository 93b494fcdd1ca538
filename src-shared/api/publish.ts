import { z } from 'zod'
import { PARTS, type TextPart } from '../description.ts'
import { groupBy } from '../lists.ts'
import { parseTextKey, textName, toTextKey } from '../text-keys.ts'
import { formatList } from '../text.ts'
import { languageSchema, outputSchema, takes } from './contract.ts'
import type { Job } from './jobs.ts'

interface FormatInfo {
  name: string
  /** Empty for a format that is written as a new folder. */
  extension: string
  /** One line of explanation, for the dialog and the command's help. */
  text: string
  /** Whether the user must give the web address that the folder will be served from. */
  needsAddress?: boolean
}

/** The one list of export formats. Each key names its module, `src-main/app/publish/formats/KEY.ts`. */
export const PUBLICATION_FORMATS = {
  docx: { name: 'Word', extension: 'docx', text: 'For an editor. Add the file again to take in the changes.' },
  'wall-labels': { name: 'Wall labels', extension: 'pdf', text: 'Sheets to print and cut, or a large-print booklet.' },
  html: { name: 'Web page', extension: 'html', text: 'One page with the pictures in it, which also prints to PDF.' },
  return: {
    name: 'Back to my system',
    extension: 'csv',
    text: 'A return file for your collection system: what was approved since the last one.',
  },
  xlsx: { name: 'Excel (XLSX)', extension: 'xlsx', text: 'A row for each work, and a column for each text.' },
  csv: { name: 'Spreadsheet (CSV)', extension: 'csv', text: 'The same as plain text.' },
  json: { name: 'JSON', extension: 'json', text: 'Each text with its sentences, sources and approval.' },
  xmp: { name: 'XMP sidecars', extension: '', text: 'Descriptions, alt text and keywords to lay beside each picture.' },
  iiif: {
    name: 'IIIF 3',
    extension: '',
    text: 'A manifest and a picture for each work, to put on a web server.',
    needsAddress: true,
  },
  'linked-art': {
    name: 'Linked Art',
    extension: '',
    text: 'A JSON-LD record for each work, to put on a web server.',
    needsAddress: true,
  },
  paper: { name: 'Topic sentences', extension: 'json', text: 'The JSON of Explain Me the Painting.' },
} satisfies Record<string, FormatInfo>
export type PublicationFormat = keyof typeof PUBLICATION_FORMATS

export function needsAddress(format: PublicationFormat): boolean {
  const info: FormatInfo = PUBLICATION_FORMATS[format]
  return info.needsAddress ?? false
}

/** In millimetres and points, for one language and for two. Each fits on A4 and on Letter, with its crop marks. */
export const LABEL_SIZES = {
  small: { one: { width: 130, height: 75, points: 12 }, two: { width: 145, height: 120, points: 12 } },
  medium: { one: { width: 175, height: 120, points: 18 }, two: { width: 175, height: 180, points: 16 } },
  large: { one: { width: 250, height: 180, points: 26 }, two: { width: 185, height: 250, points: 20 } },
}
export const LABEL_LAYOUTS = ['small', 'medium', 'large', 'booklet'] as const
export type LabelLayout = (typeof LABEL_LAYOUTS)[number]
export const PAPERS = { a4: 'A4', letter: 'Letter' }

/** Besides these, a return file's column is named by a text's key, such as `label` or `label:fr`. */
export const RETURN_EXTRAS = { id: 'Identifier', notations: 'Iconclass notations', credits: 'Mark and credits' }

/** In its canonical form. Undefined if it names no column of a return file. */
export function parseReturnKey(key: string): string | undefined {
  const text = parseTextKey(key)
  return text ? toTextKey(text) : Object.keys(RETURN_EXTRAS).find((extra) => extra === key)
}

const returnKeySchema = z.string().refine((key) => parseReturnKey(key) === key)
/** A return file's headers, by the keys of its columns. */
export type ReturnColumns = Partial<Record<string, string>>

const scopeSchema = z.object({
  format: z.enum(Object.keys(PUBLICATION_FORMATS) as PublicationFormat[]).default('html'),
  works: z.array(z.string()),
  /** The title of a page, a Word file or a booklet, such as a set's name. The default is the project's name. */
  title: z.string().trim().min(1).max(200).optional(),
  parts: z
    .array(z.enum(PARTS))
    .min(1)
    .default([...PARTS]),
  /** In their order. The default is English for wall labels, and otherwise every language that the works have. */
  languages: z.array(languageSchema).min(1).max(50).optional(),
  /** Texts that nobody has approved go in too, marked as such. */
  unapproved: z.boolean().default(false),
  /** For a spreadsheet: every work, with every column that was imported. */
  ownColumns: z.boolean().optional(),
  /** For a return file. Defaults to the headers of the previous one. */
  returnColumns: z.record(returnKeySchema, z.string().trim().min(1).max(200).optional()).optional(),
  /** For a return file: also include texts that earlier return files held. */
  again: z.boolean().optional(),
  /** For wall labels. */
  layout: z.enum(LABEL_LAYOUTS).default('medium'),
  paper: z.enum(Object.keys(PAPERS) as (keyof typeof PAPERS)[]).default('a4'),
})
export type PublicationScope = z.infer<typeof scopeSchema>

const publishSchema = scopeSchema.extend({
  ...outputSchema.shape,
  /** The web address that the folder will have. */
  base: z.url({ protocol: /^https?$/, error: 'Give a web address, such as https://example.org/iiif.' }).optional(),
})
export type PublishRequest = z.infer<typeof publishSchema>

/** A text that is in an export's scope, and is left out of it. */
export interface HeldBack {
  work: string
  part: TextPart
  /** Left out for English. */
  language?: string
  reason: string
}

/** A line for each work and reason. */
export function formatHeldBack(heldBack: HeldBack[]): string[] {
  const groups = groupBy(heldBack, ({ work, reason }) => `${work}\n${reason}`)
  return Array.from(groups.values(), (group) => {
    const [{ work, reason }] = group
    return `${work}, ${formatList(group.map(textName))}: ${reason}`
  })
}

export interface PublishReport {
  path: string
  works: number
  texts: number
  heldBack: HeldBack[]
  remarks: string[]
}

/** The start of an export: the first sheet of labels as SVG, a spreadsheet's first rows, or else the first work. */
export type PublishPreview =
  | { kind: 'sheet'; svg: string }
  | { kind: 'table'; headers: string[]; rows: string[][] }
  | {
      kind: 'work'
      id: string
      title: string
      byline: string
      texts: { name: string; language: string; text: string }[]
      terms: string[]
    }

export const publishCalls = {
  'publish.count': takes(scopeSchema).returns<Pick<PublishReport, 'works' | 'texts' | 'heldBack'>>(),
  /** Null if the first works have nothing to export. */
  'publish.preview': takes(scopeSchema).returns<PublishPreview | null>(),
  'publish.start': takes(publishSchema).returns<Job<PublishReport>>(),
  'publish.returnColumns': takes(z.void()).returns<ReturnColumns>(),
}
