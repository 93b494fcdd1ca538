import { expect, test } from 'vitest'
import { toJsonLines } from '../../support/collection.ts'
import { filledProject } from '../../support/engine.ts'
import { writeTinyReader } from '../../support/tiny-model.ts'

test('topic sentences are attached to works, learnt from, and sort the museum’s notes', async () => {
  const { ask, run, folder } = await filledProject()
  const importing = (name, text) => run('import.start', { paths: [folder.write(name, text)] })
  const ids = Array.from({ length: 40 }, (_, n) => `T${n}`)
  const rows = ids.map((id, n) => `${id},${['train', 'train', 'val', 'test'][n % 4]},The quux was zorbled.`)
  await importing('works.csv', ['id,split,remarks', ...rows].join('\n'))
  await run('models.add', { folder: writeTinyReader(folder.path('reader')) })
  await expect(ask('train.start', { skill: 'topics' })).rejects.toThrow(/Approve the descriptions of 20 more/)

  // No cue and no example of ours knows these words.
  const sorted = ids.map((id, n) => ({
    id,
    content: [`A blick ${n}.`],
    form: [`Zorbled quux ${n}.`],
    context: [`In Tove ${n}.`],
  }))
  expect(await importing('topics.jsonl', `${toJsonLines([...sorted, { id: 'Z', form: [] }])}oops\n`)).toMatchObject({
    added: 0,
    updated: 40,
    problems: [expect.stringContaining('line 42, is not JSON'), expect.stringContaining('line 41, names Z')],
  })
  const paper = JSON.stringify({ annotations: [{ img: 'a1.jpg', content: ['A blick rides a scallop.'] }, sorted[0]] })
  expect(await importing('paper.json', paper)).toMatchObject({ updated: 1, unchanged: 1 })
  expect(JSON.stringify(await ask('describe.read', { work: 'A1' }))).not.toContain('blick')

  const model = await run('train.start', { skill: 'topics' })
  expect([model.inUse, model.test[0].after]).toEqual([true, 1])
  expect((await run('evaluate.topics', {})).figures[0]).toMatchObject({ key: 'macroF1', value: 1 })
  await ask('style.change', { columns: { remarks: 'notes' } })
  const { facts } = await ask('facts.read', { work: 'T3' })
  expect(facts).toContainEqual(expect.objectContaining({ text: 'The quux was zorbled.', topic: 'form' }))
})
