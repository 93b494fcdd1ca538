import { isUtf8 } from 'node:buffer'
import { readFileSync, statSync } from 'node:fs'
import { analyse } from 'chardet'
import { Problem } from '#shared/problem.ts'
import { fileSize } from '#shared/text.ts'
import { fileProblem } from '../../project/file-problem.ts'

const LARGEST_FILE = 400e6
const MARKS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' }
const SAMPLE = 64_000

/** UTF-16 without a byte-order mark gives itself away by the zero beside each plain letter. */
function unmarkedUtf16(bytes: Buffer): string | undefined {
  const head = bytes.subarray(0, 200)
  const zeros = (parity: number) => head.filter((byte, at) => at % 2 === parity && byte === 0).length
  if (zeros(1) > head.length / 3 && !zeros(0)) return 'utf-16le'
  return zeros(0) > head.length / 3 && !zeros(1) ? 'utf-16be' : undefined
}

/** Judges by the lines that hold a byte above 127, wherever in the file they are. */
function legacyEncoding(bytes: Buffer): string {
  const lines = bytes.toString('latin1').match(/[^\n]{0,80}[\x80-\xff][^\n]{0,200}/g) ?? []
  const telling = lines.join('\n').slice(0, SAMPLE)
  // Accents stand alone among Latin letters, and there a statistical guess does more harm than good.
  const runs = telling.match(/[\x80-\xff]{3,}/g)?.join('').length ?? 0
  const high = telling.match(/[\x80-\xff]/g)?.length ?? 0
  if (runs < high / 2) {
    const macVowels = telling.match(/[a-z][\x87-\x90\x9a\x9f][a-z]|[\x8d\x8f\x90]/g)?.length ?? 0
    return macVowels > high / 3 ? 'macintosh' : 'windows-1252'
  }
  const foreign = /^(windows-125[1356]|KOI8-R|ISO-8859-[5-8]|Shift_JIS|EUC-|GB18030|Big5)/
  const script = Buffer.from(telling.replace(/(?<![\x80-\xff])[!-~]+/g, ' '), 'latin1')
  return analyse(script).find((guess) => foreign.test(guess.name))?.name ?? 'windows-1252'
}

function decodeText(bytes: Buffer, path: string): string {
  const wide = MARKS[bytes.toString('hex', 0, 2)] ?? unmarkedUtf16(bytes)
  if (!wide && bytes.subarray(0, 4096).includes(0)) {
    throw new Problem(`${path} is not a text file. Save the table as CSV, then import that.`)
  }
  const decoder = new TextDecoder(wide ?? (isUtf8(bytes) ? 'utf-8' : legacyEncoding(bytes)))
  // Decoding as a stream avoids a shortcut in some Node releases that reads Windows-1252 as Latin-1.
  return decoder.decode(bytes, { stream: true }) + decoder.decode()
}

/** The text of a file that a person saved, whichever encoding and line ends their program chose. */
export function readText(path: string): string {
  try {
    const { size } = statSync(path)
    if (size > LARGEST_FILE) {
      throw new Problem(`${path} is ${fileSize(size)}, past the limit of ${fileSize(LARGEST_FILE)}. Split it in parts.`)
    }
    const text = decodeText(readFileSync(path), path)
    // eslint-disable-next-line no-control-regex -- DOS's end-of-file mark
    return text.replace(/\r*\n|\r/g, '\n').replace(/\x1a\s*$/, '')
  } catch (error) {
    throw fileProblem(path, error)
  }
}
