// Sentences by topic: JSON Lines, or the JSON of Explain Me the Painting.
import { z } from 'zod'
import { TOPICS } from '#shared/description.ts'
import { Problem } from '#shared/problem.ts'
import { tidy } from '#shared/text.ts'
import type { TopicSentence } from '../language/topics.ts'
import { readText } from './decode.ts'

export interface TopicRecord {
  /** The file and the place in it. */
  where: string
  id: string | undefined
  /** The name of the work's picture. */
  img: string | undefined
  sentences: TopicSentence[]
}

const sentencesSchema = z.union([z.array(z.string()), z.string().transform((text) => [text])]).nullish()
const nameSchema = z
  .union([z.string(), z.number()])
  .transform((name) => tidy(String(name)))
  .optional()
const recordSchema = z
  .object({
    id: nameSchema,
    img: nameSchema,
    content: sentencesSchema,
    form: sentencesSchema,
    context: sentencesSchema,
  })
  .refine((record) => (record.id ?? record.img) && TOPICS.some((topic) => record[topic]))
const listSchema = z.union([
  z.array(z.unknown()),
  z.object({ annotations: z.array(z.unknown()) }).transform((file) => file.annotations),
])

function parsed(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

function entriesOf(text: string): [place: string, entry: unknown][] {
  const whole = parsed(text)
  if (whole !== undefined)
    return (listSchema.safeParse(whole).data ?? [whole]).map((entry, at) => [`entry ${at + 1}`, entry])
  return text.split('\n').flatMap((line, at) => (line.trim() ? [[`line ${at + 1}`, parsed(line)]] : []))
}

export function readTopics(path: string): { records: TopicRecord[]; problems: string[] } {
  const [records, problems] = [[] as TopicRecord[], [] as string[]]
  for (const [place, entry] of entriesOf(readText(path))) {
    const [record, where] = [recordSchema.safeParse(entry).data, `${path}, ${place},`]
    if (!record)
      problems.push(`${where} is not JSON with an "id" or "img" and lists of "content", "form" or "context". Mend it.`)
    else {
      const sentences = TOPICS.flatMap((topic) =>
        (record[topic] ?? [])
          .map(tidy)
          .filter(Boolean)
          .map((text) => ({ text, topic })),
      )
      records.push({ where, id: record.id, img: record.img, sentences })
    }
  }
  if (!records.length)
    throw new Problem(
      `${path} is not a table that Docent reads, and holds no topic sentences. Save a catalogue as CSV, then import that.`,
    )
  return { records, problems }
}
