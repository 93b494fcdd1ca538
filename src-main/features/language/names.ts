// Where a sentence names a person, a place or a body.
import { hasModel, requireModel } from '../../ml/runtime/models.ts'
import { setupOn } from '../../ml/runtime/setup.ts'
import type { ModelWorker } from '../../ml/runtime/worker.ts'
import type { Home } from '../../project/home.ts'
import type { LanguageTasks } from './model-tasks.ts'

export type Span = [start: number, end: number]
export type NameFinder = (sentence: string) => Promise<Span[]>

/** Without the model, a name is a run of capitals that does not merely open a sentence. */
export function namesByCapitals(sentence: string): Span[] {
  const runs = sentence.matchAll(/(?<!^|[.!?:] |[\p{L}“"‘])\p{Lu}\p{L}+(?:[ -]\p{Lu}\p{L}+)*/gu)
  return Array.from(runs, ({ 0: name, index }) => [index, index + name.length])
}

export function nameFinder(home: Home, worker: ModelWorker): NameFinder {
  if (!hasModel(home, 'tagger')) return async (sentence) => namesByCapitals(sentence)
  const { folder } = requireModel(home, 'tagger')
  return async (sentence) => {
    const words = [...sentence.matchAll(/[\p{L}\p{M}\p{N}]+|\S/gu)]
    const tags = await worker.run<LanguageTasks, { tag: string }[]>('now', (tasks, device) =>
      tasks.tagWords(
        setupOn(device, folder),
        words.map(([word]) => word),
      ),
    )
    const names: Span[] = []
    for (const [at, { 0: word, index }] of words.entries()) {
      const [{ tag }, before] = [tags[at]!, tags[at - 1]?.tag ?? 'O']
      if (tag.startsWith('I-') && before !== 'O') names.at(-1)![1] = index + word.length
      else if (tag !== 'O') names.push([index, index + word.length])
    }
    return names
  }
}
