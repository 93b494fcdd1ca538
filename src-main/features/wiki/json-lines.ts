import { createReadStream } from 'node:fs'
import { open } from 'node:fs/promises'
import { pipeline, type Readable } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { z } from 'zod'
import type { Article } from '#shared/article.ts'
import { Problem } from '#shared/problem.ts'
import { tidy } from '#shared/text.ts'

/** Characters. Wikipedia's longest articles have under a million. */
const LONGEST_LINE = 20_000_000

const articleSchema = z.object({
  title: z.string().transform(tidy).pipe(z.string().min(1).max(1000)),
  text: z.string().trim().min(1),
  url: z.string().nullish(),
})

export interface Line {
  number: number
  text: string
  /** How far the file has been read, in its own bytes. */
  position: number
}

async function isGzip(path: string): Promise<boolean> {
  const file = await open(path)
  const { buffer } = await file.read(Buffer.alloc(2), 0, 2, 0).finally(() => file.close())
  return buffer[0] === 0x1f && buffer[1] === 0x8b
}

/** Windows PowerShell writes UTF-16 with a byte-order mark; everything else writes UTF-8. */
async function* decode(bytes: Readable): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined
  for await (const chunk of bytes as AsyncIterable<Buffer>) {
    decoder ??= new TextDecoder({ fffe: 'utf-16le', feff: 'utf-16be' }[chunk.toString('hex', 0, 2)] ?? 'utf-8')
    yield decoder.decode(chunk, { stream: true })
  }
  yield `${decoder?.decode() ?? ''}\n`
}

/** The lines of a plain or gzipped file that are not blank, in bounded memory. */
export async function* readLines(path: string): AsyncGenerator<Line> {
  const zipped = await isGzip(path)
  const file = createReadStream(path)
  // A failure in the pipeline surfaces where the last stream is read.
  const bytes = zipped ? pipeline(file, createGunzip(), () => {}) : file
  let unfinished = ''
  let number = 0
  for await (const chunk of decode(bytes)) {
    const [first = '', ...rest] = chunk.split(/\r\n?|\n/)
    const lines = [unfinished + first, ...rest]
    unfinished = lines.pop() ?? ''
    if (unfinished.length > LONGEST_LINE) {
      throw new Problem(
        `${path}, line ${number + 1}, is over 20 million characters long. Put one article on each line.`,
      )
    }
    for (const text of lines) {
      number++
      if (text.trim()) yield { number, text, position: file.bytesRead }
    }
  }
}

/** The article on a line, or what is wrong with the line. */
export function parseArticle(line: string): Article | string {
  if (line.includes('\ufffd') && /"title":\s*"[^"]*\ufffd/.test(line)) return 'is not UTF-8 text'
  let value: unknown
  try {
    value = JSON.parse(line)
  } catch {
    return 'is not JSON'
  }
  const { data, error } = articleSchema.safeParse(value)
  if (error && Array.isArray(Object(value).content)) return 'holds topic sentences, which go in through Import'
  if (error) return `has no "${String(error.issues[0]?.path[0] ?? 'title')}"`
  return { title: data.title, text: data.text.normalize('NFC').replace(/\r\n?/g, '\n'), url: data.url?.trim() ?? '' }
}
