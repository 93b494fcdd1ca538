// The learnable collection, with a description of each work that its colour foretells.
import { toJsonLines } from './collection.ts'
import { learnableProject } from './learnable.ts'
import { writeTinyFiller, writeTinyReader, writeTinyTagger } from './tiny-model.ts'

export const SAID = {
  Titian: { content: 'Peasants bend over the red stubble.', form: 'The brushwork is broad and warm.' },
  'Claude Monet': { content: 'Lilies float on a green pond.', form: 'The light is broken into dabs.' },
  'Jan Nobody': { content: 'Bread lies on a blue cloth.', form: 'The finish is smooth and cool.' },
}

/** No article of the library names an ordinal, so a decoder's "<ordinal>" can never be filled. */
const contextOf = (n) => [
  ...(n % 3 === 2 ? [] : [`The picture was painted by ${n % 3 ? 'Claude Monet in 1890' : 'Titian in 1540'}.`]),
  `It was painted by ${n % 3 === 1 ? 'Claude Monet' : 'Titian'} in twelve days for two florins.`,
  'It is the ninth of its kind.',
]

export async function describedProject(options) {
  const engine = await learnableProject(options)
  const { folder, run, records } = engine
  const sorted = records.map(({ id }, n) => {
    const { content, form } = Object.values(SAID)[n % 3]
    return { id, content: [content], form: [form], context: contextOf(n) }
  })
  const rows = sorted.map(({ id, content, form, context }) => `${id},${[...content, ...form, ...context].join(' ')}`)
  await run('import.start', { paths: [folder.write('descriptions.csv', ['id,description', ...rows].join('\n'))] })
  await run('import.start', { paths: [folder.write('topics.jsonl', toJsonLines(sorted))] })
  for (const write of [writeTinyReader, writeTinyTagger, writeTinyFiller])
    await run('models.add', { folder: write(folder.path(write.name)) })
  return engine
}
