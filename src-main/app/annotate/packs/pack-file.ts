// A pack is gzipped JSON Lines: a header, then a line for each work. It is written and read one work at a time.
import { pipeline, Readable } from 'node:stream'
import { createGzip } from 'node:zlib'
import { z } from 'zod'
import { personSchema, titleSchema } from '#shared/api/annotate.ts'
import { guidelinesSchema } from '#shared/api/campaigns.ts'
import { tryParseJson } from '#shared/json.ts'
import { Problem } from '#shared/problem.ts'
import { fileProblem } from '#platform/project/file-problem.ts'
import { type OutputFile, writeOutput } from '#platform/project/outputs.ts'
import { readLines } from '#data/library/formats/streams.ts'
import { LICENCE_NOTICE } from '../files/licence.ts'
import { isDocentFile, judgementSchema } from './answers-file.ts'

const FILE_KIND = 'docent-pack'
const FORMAT_VERSION = 1

/** So that judging stays blind, a pack has no ranks, predictions or colleagues' judgements. */
const headerSchema = z.object({
  campaign: z.object({
    id: z.uuid(),
    name: titleSchema,
    guidelines: guidelinesSchema,
    round: z.enum(['pilot', 'main']),
  }),
  person: personSchema,
  /** The pack's sequence number for this person, so that opening an old pack cannot override a newer one. */
  number: z.int().positive(),
  /** All the person's unlabelled pairs as [work, article], including those sent in earlier packs. */
  open: z.array(z.tuple([z.string(), z.string()])),
})
export type PackHeader = z.infer<typeof headerSchema>

const text = z.string()
const workSchema = z.object({
  work: z.string().min(1),
  /** The work's place in the campaign's order. */
  position: z.int(),
  /** Only the fields of a wall label. The catalogue's other columns are not sent. */
  fields: z.object({ title: text, maker: text, date: text, technique: text, dimensions: text }),
  /** JPEG files. */
  pictures: z.array(z.base64()),
  articles: z.array(z.object({ title: titleSchema, url: text, text })),
  /** The person's earlier judgements on this work. */
  entries: z.array(judgementSchema),
})
export type PackedWork = z.infer<typeof workSchema>

export function writePackFile(output: OutputFile, header: PackHeader, works: AsyncIterable<PackedWork>): Promise<void> {
  async function* lines() {
    yield `${JSON.stringify({ kind: FILE_KIND, version: FORMAT_VERSION, notice: LICENCE_NOTICE, ...header })}\n`
    for await (const work of works) yield `${JSON.stringify(work)}\n`
  }
  // The callback can ignore errors: they also reach `writeOutput`, which reads the gzip stream.
  const gzipped = pipeline(Readable.from(lines()), createGzip({ level: 1 }), () => {})
  return writeOutput(output, gzipped)
}

async function* readJsonLines(path: string): AsyncGenerator<unknown> {
  try {
    for await (const { text } of readLines(path)) yield tryParseJson(text)
  } catch (error) {
    throw fileProblem(path, error)
  }
}

function parsePackLine<Value>(schema: z.ZodType<Value>, json: unknown, path: string): Value {
  const { data, error } = schema.safeParse(json)
  if (error) throw new Problem(`${path} is damaged. Ask the campaign’s lead for the pack again.`)
  return data
}

export async function* readPackedWorks(path: string): AsyncGenerator<PackedWork> {
  let isHeader = true
  for await (const json of readJsonLines(path)) {
    if (!isHeader) yield parsePackLine(workSchema, json, path)
    isHeader = false
  }
}

/** Validates the whole file, so that a damaged pack is refused before a project is made from it. Returns its header. */
export async function checkPack(path: string): Promise<PackHeader> {
  let header: PackHeader | undefined
  for await (const json of readJsonLines(path)) {
    if (header) parsePackLine(workSchema, json, path)
    else if (isDocentFile(json, FILE_KIND, FORMAT_VERSION, path)) header = parsePackLine(headerSchema, json, path)
    else break
  }
  if (!header) throw new Problem(`${path} is not a pack. Choose the file that ends in .${FILE_KIND}.`)
  return header
}
