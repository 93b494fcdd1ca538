// "Check my text", on model-written paraphrases of the documents, half of them with one planted error.
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { startEngine } from '../../src-main/engine/engine.ts'
import { allPublications } from './documents.ts'
import { docent, env, KEPT, labelsOf, library, printTable, share } from './setting.ts'

async function checkSplit(split) {
  const folder = join(KEPT, 'support.docent')
  await library()
  await docent('models', 'download', 'DeBERTa-v3-base-mnli-fever-anli')
  if (!existsSync(folder)) await allPublications('support')
  const { ask, close } = startEngine({ name: 'the benchmark', isWindow: false, emit() {} }, { ...process.env, ...env })
  await ask('project.open', { folder })
  const checked = []
  const start = performance.now()
  for (const [work, sentences] of Map.groupBy(labelsOf(`check-${split}`), (sentence) => sentence.work))
    for (const sentence of sentences) {
      const results = (await ask('review.support', { work, typed: { content: sentence.text } })).filter(
        ({ part }) => part === 'content',
      )
      checked.push({ ...(results.find(({ verdict }) => verdict !== 'supported') ?? results[0]), ...sentence })
    }
  await close()
  writeFileSync(join(KEPT, `check-${split}.jsonl`), checked.map((line) => JSON.stringify(line)).join('\n'))
  const errors = checked.filter(({ error }) => error)
  const groups = [
    ['None', checked.filter(({ error }) => !error)],
    ['Any', errors],
    ...Map.groupBy(errors, ({ error }) => error),
  ]
  printTable(
    groups.map(([Error, group]) => ({
      Error,
      Flagged: share(group, ({ verdict }) => verdict !== 'supported'),
      'As contradicted': share(group, ({ verdict }) => verdict === 'contradicted'),
    })),
  )
  console.log(`${((performance.now() - start) / 1000 / checked.length).toFixed(2)} s a sentence.`)
}

export const supportVal = () => checkSplit('val')
export const support = () => checkSplit('test')
