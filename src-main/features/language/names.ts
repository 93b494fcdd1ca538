// Where a sentence names a person, a place or a body.
import { setupOn } from '../../ml/runtime/setup.ts'
import type { Studio } from '../../ml/runtime/studio.ts'
import type { Urgency } from '../../ml/runtime/worker.ts'
import { sql } from '../../project/database.ts'
import type { LanguageTasks } from './model-tasks.ts'

export interface Name {
  start: number
  end: number
  /** The tagger's: `PER`, `LOC`, `ORG` or `MISC`. */
  tag: string
}
export type NameFinder = (sentence: string) => Promise<Name[]>

/** Without the model, a name is a run of capitals that does not merely open a sentence. */
export function namesByCapitals(sentence: string): Name[] {
  const runs = sentence.matchAll(/(?<!^|[.!?:] |[\p{L}“"‘])\p{Lu}\p{L}+(?:[ -]\p{Lu}\p{L}+)*/gu)
  return Array.from(runs, ({ 0: name, index }) => ({ start: index, end: index + name.length, tag: 'MISC' }))
}

async function tagNames({ worker, published }: Studio, sentence: string, urgency: Urgency): Promise<Name[]> {
  const [{ folder }, words] = [published.require('tagger'), [...sentence.matchAll(/[\p{L}\p{M}\p{N}]+|\S/gu)]]
  const tags = await worker.run<LanguageTasks, { tag: string }[]>(urgency, (tasks, device) =>
    tasks.tagWords(
      setupOn(device, folder),
      words.map(([word]) => word),
    ),
  )
  const names: Name[] = []
  for (const [at, { 0: word, index }] of words.entries()) {
    const [{ tag }, before] = [tags[at]!, tags[at - 1]?.tag ?? 'O']
    if (tag.startsWith('I-') && before !== 'O') names.at(-1)!.end = index + word.length
    else if (tag !== 'O') names.push({ start: index, end: index + word.length, tag: tag.slice(2) })
  }
  return names
}

/** For text that is being typed, which is not worth keeping. */
export function nameFinder(studio: Studio): NameFinder {
  return async (sentence) =>
    studio.published.has('tagger') ? tagNames(studio, sentence, 'now') : namesByCapitals(sentence)
}

/** For text that will be read again. The project's cache keeps its names. */
export async function keptNames(studio: Studio, sentence: string, urgency: Urgency): Promise<Name[]> {
  const [{ cache }, { id }] = [studio.project, studio.published.require('tagger')]
  const kept = sql<string>(cache, 'SELECT names FROM names WHERE model = ? AND text = ?').pluck().get(id, sentence)
  if (kept) return JSON.parse(kept) as Name[]
  const names = await tagNames(studio, sentence, urgency)
  sql(cache, 'REPLACE INTO names VALUES (?, ?, ?)').run(id, sentence, JSON.stringify(names))
  return names
}
