// Reads the paragraphs and tables of a Word file with their tracked changes and comments, which a converter would drop.
// The elements are those of ECMA-376, part 1, section 17.13.
import { type Entry, openPromise } from 'yauzl'
import { Problem } from '#shared/problem.ts'
import { normaliseSpace } from '#shared/text.ts'
import { errorCodeOf, fileProblem } from '#platform/project/file-problem.ts'
import { createXmlReader, findElements, type XmlElement } from '../xml.ts'

/** The document property that marks a file as written for review. */
export const REVIEW_PROPERTY = 'DocentReview'

/** A footnote is read as one too. */
interface WordComment {
  author: string
  text: string
  /** The words that it is on, with those that were deleted. */
  quote: string
}

/** A table's cell, or a paragraph outside the tables. */
export interface WordText {
  /** With every tracked change accepted, and with every one rejected. */
  accepted: string
  rejected: string
  /** Those who made the tracked changes. */
  authors: string[]
  comments: WordComment[]
}

export type WordBlock = { paragraph: WordText } | { rows: WordText[][] }

const CHARACTERS: Partial<Record<string, string>> = {
  tab: ' ',
  br: ' ',
  cr: ' ',
  noBreakHyphen: '\u2011',
  softHyphen: '\u00ad',
}
const INSERTIONS = ['ins', 'moveTo']
const DELETIONS = ['del', 'moveFrom']
/** Formatting and pictures. A text box in a picture is not part of the text. */
const SKIPPED = ['pPr', 'rPr', 'tcPr', 'drawing', 'pict', 'AlternateContent']
const MAX_XML_BYTES = 200e6

function readText(element: XmlElement, commentsById: Map<string, Omit<WordComment, 'quote'>>): WordText {
  let accepted = ''
  let rejected = ''
  let whole = ''
  const authors = new Set<string>()
  const ranges = new Map<string, { start: number; end?: number }>()
  const commentIds: string[] = []

  /** `changes` are the names of the tracked changes that the text lies in. One editor may delete what another inserted. */
  function append(text: string, changes: string[]): void {
    whole += text
    if (!changes.some((name) => DELETIONS.includes(name))) accepted += text
    if (!changes.some((name) => INSERTIONS.includes(name))) rejected += text
  }

  function visit({ name, attributes: { id = '', author = '' }, children, text }: XmlElement, changes: string[]): void {
    const isChange = INSERTIONS.includes(name) || DELETIONS.includes(name)
    if (isChange) authors.add(normaliseSpace(author))
    // LibreOffice escapes the underscore of what looks like a character's code, such as the `_x000D_` that Excel leaves.
    if (name === 't' || name === 'delText') append(text.replaceAll('_x005F_', '_'), changes)
    append(CHARACTERS[name] ?? '', changes)
    if (name === 'commentRangeStart') ranges.set(id, { start: whole.length })
    if (name === 'commentRangeEnd') ranges.set(id, { start: ranges.get(id)?.start ?? 0, end: whole.length })
    if (name === 'commentReference') commentIds.push(id)
    if (name === 'footnoteReference' || name === 'endnoteReference') commentIds.push(`${name} ${id}`)
    for (const child of children)
      if (!SKIPPED.includes(child.name)) visit(child, isChange ? [...changes, name] : changes)
    if (name !== 'p') return
    // A change to the paragraph's mark joins it to the next, or splits it off.
    const markChanges = findElements(
      children.find((child) => child.name === 'pPr'),
      'rPr',
    )
      .slice(0, 1)
      .flatMap((mark) => mark.children)
    append(
      ' ',
      markChanges.map((change) => change.name),
    )
    for (const { name: kind, attributes } of markChanges)
      if (INSERTIONS.includes(kind) || DELETIONS.includes(kind)) authors.add(normaliseSpace(attributes.author ?? ''))
  }
  visit(element, [])

  const comments = commentIds.flatMap((id) => {
    const comment = commentsById.get(id)
    const range = ranges.get(id)
    return comment ? { ...comment, quote: range ? normaliseSpace(whole.slice(range.start, range.end)) : '' } : []
  })
  return {
    accepted: normaliseSpace(accepted),
    rejected: normaliseSpace(rejected),
    authors: [...authors].filter(Boolean),
    comments,
  }
}

export async function readWordFile(path: string): Promise<{ blocks: WordBlock[]; isForReview: boolean }> {
  const damaged = () =>
    new Problem(`${path} is damaged, or is not a Word file. Save it again as .docx, without a password.`)
  const zip = await openPromise(path, { autoClose: false }).catch((error: unknown) =>
    Promise.reject(errorCodeOf(error) ? fileProblem(path, error) : damaged()),
  )

  async function* readElements(entry: Entry | undefined, ...names: string[]) {
    if (!entry) return
    if (entry.uncompressedSize > MAX_XML_BYTES)
      throw new Problem(
        `${path} is past the limit of ${MAX_XML_BYTES / 1e6} MB of text when unpacked. Split it in parts.`,
      )
    const feed = createXmlReader(path, ...names)
    for await (const chunk of await zip.openReadStreamPromise(entry)) yield* feed(chunk)
    yield* feed()
  }

  try {
    const entries = await Array.fromAsync(zip.eachEntry())
    // Word on the web calls the main part `document2.xml`.
    const findPart = (name: RegExp) => entries.find(({ fileName }) => name.test(fileName))
    const document = findPart(/^word\/document\d*\.xml$/)
    if (!document) throw damaged()
    const commentsById = new Map<string, Omit<WordComment, 'quote'>>()
    for await (const comment of readElements(findPart(/^word\/comments\.xml$/), 'comment')) {
      const { id = '', author = '' } = comment.attributes
      commentsById.set(id, { author: normaliseSpace(author), text: readText(comment, new Map()).accepted })
    }
    for (const kind of ['footnote', 'endnote'])
      for await (const note of readElements(findPart(new RegExp(`^word/${kind}s\\.xml$`)), kind)) {
        const { accepted, authors } = readText(note, new Map())
        commentsById.set(`${kind}Reference ${note.attributes.id}`, { author: authors[0] ?? '', text: accepted })
      }
    const blocks: WordBlock[] = []
    for await (const element of readElements(document, 'p', 'tbl')) {
      const readCells = (row: XmlElement) => findElements(row, 'tc').map((cell) => readText(cell, commentsById))
      blocks.push(
        element.name === 'p'
          ? { paragraph: readText(element, commentsById) }
          : { rows: findElements(element, 'tr').map(readCells) },
      )
    }
    const properties = await Array.fromAsync(readElements(findPart(/^docProps\/custom\.xml$/), 'property'))
    return { blocks, isForReview: properties.some(({ attributes }) => attributes.name === REVIEW_PROPERTY) }
  } catch (error) {
    throw error instanceof Problem ? error : damaged()
  } finally {
    zip.close()
  }
}
