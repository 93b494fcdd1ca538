// Finds the texts and comments in a Word file that Docent wrote, after an editor has worked on it.
import type { ReturnedComment } from '#shared/api/edits.ts'
import { ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { Problem } from '#shared/problem.ts'
import { formatList } from '#shared/text.ts'
import { findCodes, isSourceComment } from '#data/formats/text-codes.ts'
import { readWordFile, type WordBlock, type WordText } from '#data/formats/word/read.ts'
import type { ReturnedFile } from './returned-file.ts'

type Target = Pick<ReturnedComment, 'work' | 'part' | 'language'>

/** A row that the editor has struck out whole still has its codes, among the deleted text. */
const codesOf = ([first]: WordText[]) => first && (findCodes(first.rejected) ?? findCodes(first.accepted))

const rowsOf = (block: WordBlock | undefined) => (block && 'rows' in block ? block.rows : [])

export async function isReviewFile(path: string): Promise<boolean> {
  const { blocks, isForReview } = await readWordFile(path)
  return isForReview || blocks.flatMap(rowsOf).some((row) => codesOf(row)?.texts.length)
}

const editorsComments = ({ comments }: WordText) => comments.filter(({ text }) => text && !isSourceComment(text))

/** A change to a heading or to the terms is no text's. It is kept as a comment, for a person to act on. */
function remarksOn(cell: WordText) {
  const { accepted, rejected, authors } = cell
  const text = accepted ? `Changed outside the texts, to: ${accepted}` : 'Deleted outside the texts.'
  return [
    ...editorsComments(cell),
    ...(accepted === rejected ? [] : [{ author: formatList(authors), text, quote: rejected }]),
  ]
}

/** `works` has each work's identifier by its code. */
export async function readReturnedWord(path: string, works: Map<string, string>): Promise<ReturnedFile> {
  const { blocks } = await readWordFile(path)
  const file: ReturnedFile = { texts: [], comments: [], problems: [] }
  const addComments = (target: Target, comments: ReturnType<typeof remarksOn>) =>
    file.comments.push(...comments.map(({ author, text, quote }) => ({ ...target, by: author, text, quote })))
  const wholeWork = (work: string) => ({ work, part: null, language: ORIGINAL_LANGUAGE })
  const codeOfTable = (block: WordBlock | undefined) => rowsOf(block).map(codesOf).find(Boolean)?.work

  function readTable(rows: WordText[][], tableCode: string | undefined, heading: string): void {
    let code = tableCode
    for (const row of rows) {
      const codes = codesOf(row)
      code = codes?.work ?? code
      const work = works.get(code ?? '')
      const [ref] = codes?.texts ?? []
      const [nameCell, textCell, ...addedCells] = row
      if (!work) continue
      if (ref && nameCell && textCell) {
        const { part, language, digest } = ref
        file.texts.push({ work, part, language, text: textCell.accepted, exported: digest, authors: textCell.authors })
        addComments({ work, part, language }, [
          ...editorsComments(nameCell),
          ...editorsComments(textCell),
          ...addedCells.flatMap(remarksOn),
        ])
      } else addComments(wholeWork(work), row.flatMap(remarksOn))
    }
    if (tableCode && !works.has(tableCode))
      file.problems.push(
        `${path} has “${heading}”, which is not in this project. If its identifier has changed, export it again.`,
      )
  }

  let heading = ''
  let lastCode: string | undefined
  for (const [index, block] of blocks.entries()) {
    if ('rows' in block) {
      lastCode = codeOfTable(block) ?? lastCode
      readTable(block.rows, lastCode, heading)
      continue
    }
    heading = block.paragraph.rejected || heading
    // A work's title stands just above its table. Any other paragraph was added under the work before.
    const work = works.get(codeOfTable(blocks[index + 1]) ?? lastCode ?? '')
    const remarks = remarksOn(block.paragraph)
    if (work) addComments(wholeWork(work), remarks)
    else
      file.problems.push(
        ...remarks.map(({ author, text }) => `${author || 'An editor'} wrote on no work in particular: ${text}`),
      )
  }
  if (!lastCode)
    throw new Problem(
      `${path} has none of the tables and codes that Docent wrote, so its texts cannot be placed. Export it again, and edit inside the tables.`,
    )
  return file
}
