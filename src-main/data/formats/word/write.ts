// Writes a Word file for review: a table for each work, with a row for each text. An editor can do anything inside a cell
// without losing which text it is, in any word processor, so the codes are plain text and no bookmarks.
import {
  BorderStyle,
  CommentRangeEnd,
  CommentRangeStart,
  CommentReference,
  Document,
  HeadingLevel,
  type ICommentOptions,
  ImageRun,
  type IRunOptions,
  Packer,
  Paragraph,
  type ParagraphChild,
  Table,
  TableCell,
  TableLayoutType,
  TableRow,
  TextRun,
  WidthType,
} from 'docx'
import { isRightToLeft, ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { withoutNonXml } from '../xml.ts'
import { REVIEW_PROPERTY } from './read.ts'

export interface ReviewRow {
  name: string
  code: string
  language: string
  separator: string
  /** A comment's lines are separated by line feeds. */
  sentences: { text: string; comment: string }[]
}

export interface ReviewSection {
  title: string
  code: string
  picture: { jpeg: Buffer; width: number; height: number; alt: string } | undefined
  recordLines: string[]
  rows: ReviewRow[]
  termsLines: string[]
}

interface ReviewFile {
  title: string
  introduction: string
  /** Word's spell checker needs a country. */
  englishTag: string
  sections: ReviewSection[]
}

/** In twentieths of a point. Together they fit between the margins of A4 and of Letter. */
const COLUMN_WIDTHS = [2500, 6500]
const CELL_MARGINS = { top: 90, bottom: 90, left: 0, right: 140 }
/** In pixels, at 96 to the inch. */
const PICTURE_BOX = { width: 155, height: 190 }
const RULE = { style: BorderStyle.SINGLE, size: 4, color: 'CCCCCC' }
const NO_RULE = { style: BorderStyle.NONE, size: 0 }

/** Sizes are in half points. */
const STYLES = {
  default: {
    document: { run: { font: 'Calibri', size: 22 } },
    title: { run: { size: 40 }, paragraph: { spacing: { after: 120 } } },
    heading1: {
      run: { size: 30, bold: true, color: '000000' },
      paragraph: { spacing: { before: 480, after: 120 }, keepNext: true },
    },
  },
  paragraphStyles: [
    // A row stays with the next if its first paragraph does, so a work that fits on a page is not split.
    { id: 'TextName', name: 'Text name', run: { size: 19, bold: true }, paragraph: { keepNext: true } },
    { id: 'Note', name: 'Note', run: { size: 16, color: '595959' }, paragraph: { spacing: { after: 40 } } },
    { id: 'Code', name: 'Code', run: { size: 11, color: '8C8C8C', noProof: true } },
  ],
}

const run = (text: string, options: IRunOptions = {}) => new TextRun({ ...options, text: withoutNonXml(text) })
const paragraph = (text: string, style?: string) => new Paragraph({ ...(style && { style }), children: [run(text)] })

function toRow(left: Paragraph[], right: Paragraph[]): TableRow {
  const cells = [left, right].map(
    (children, column) => new TableCell({ children, width: { size: COLUMN_WIDTHS[column] ?? 0, type: WidthType.DXA } }),
  )
  return new TableRow({ children: cells, cantSplit: true })
}

function toPicture({ jpeg, width, height, alt }: NonNullable<ReviewSection['picture']>): Paragraph {
  const scale = Math.min(PICTURE_BOX.width / width, PICTURE_BOX.height / height)
  const transformation = { width: Math.ceil(scale * width), height: Math.ceil(scale * height) }
  const altText = { name: 'Picture', description: withoutNonXml(alt) }
  return new Paragraph({
    keepNext: true,
    children: [new ImageRun({ type: 'jpg', data: jpeg, transformation, altText })],
  })
}

export function toReviewFile({ title, introduction, englishTag, sections }: ReviewFile): Promise<Buffer> {
  const comments: ICommentOptions[] = []

  function withComment(text: TextRun, comment: string): ParagraphChild[] {
    const id = comments.length
    const children = comment.split('\n').map((line) => paragraph(line))
    comments.push({ id, author: 'Docent', initials: 'D', date: new Date(), children })
    return [
      new CommentRangeStart(id),
      text,
      new CommentRangeEnd(id),
      new TextRun({ children: [new CommentReference(id)] }),
    ]
  }

  function toText({ language, separator, sentences }: ReviewRow): Paragraph {
    const rightToLeft = isRightToLeft(language)
    const tag = language === ORIGINAL_LANGUAGE ? englishTag : language
    const options = { rightToLeft, language: rightToLeft ? { bidirectional: tag } : { value: tag } }
    const children = sentences.flatMap(({ text, comment }, index) => [
      ...(index ? [run(separator, options)] : []),
      ...(comment ? withComment(run(text, options), comment) : [run(text, options)]),
    ])
    // `run` formats the paragraph mark, so that what is typed in an empty row is in its language too.
    return new Paragraph({ children, bidirectional: rightToLeft, run: options, spacing: { line: 276 } })
  }

  function toTable({ code, picture, recordLines, rows, termsLines }: ReviewSection): Table {
    const heading = toRow(
      [...(picture ? [toPicture(picture)] : []), paragraph(code, 'Code')],
      recordLines.map((line) => paragraph(line)),
    )
    const texts = rows.map((row) =>
      toRow([paragraph(row.name, 'TextName'), paragraph(row.code, 'Code')], [toText(row)]),
    )
    const terms = toRow(
      [paragraph('Terms', 'Note')],
      termsLines.map((line) => paragraph(line, 'Note')),
    )
    return new Table({
      rows: [heading, ...texts, ...(termsLines.length ? [terms] : [])],
      columnWidths: COLUMN_WIDTHS,
      width: { size: COLUMN_WIDTHS.reduce((total, width) => total + width), type: WidthType.DXA },
      layout: TableLayoutType.FIXED,
      margins: CELL_MARGINS,
      borders: {
        top: RULE,
        bottom: RULE,
        insideHorizontal: RULE,
        left: NO_RULE,
        right: NO_RULE,
        insideVertical: NO_RULE,
      },
    })
  }

  const children = [
    new Paragraph({ heading: HeadingLevel.TITLE, children: [run(title)] }),
    paragraph(introduction, 'Note'),
    ...sections.flatMap((section) => [
      new Paragraph({ heading: HeadingLevel.HEADING_1, children: [run(section.title)] }),
      toTable(section),
    ]),
  ]
  return Packer.toBuffer(
    new Document({
      title: withoutNonXml(title),
      creator: 'Docent',
      lastModifiedBy: 'Docent',
      customProperties: [{ name: REVIEW_PROPERTY, value: '1' }],
      features: { trackRevisions: true },
      styles: STYLES,
      comments: { children: comments },
      sections: [{ children }],
    }),
  )
}
