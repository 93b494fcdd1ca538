import { expect, test } from 'vitest'
import { plainText } from '#shared/description.ts'
import { startDocent } from '../../../support/cli.ts'
import { composingDesk, forLabels, JOINED, NYMPH, WINDS, WINDS_RETOLD } from '../../../support/composing.ts'
import { homeIn } from '../../../support/engine.ts'

async function rewritingDesk(reply) {
  const desk = await composingDesk(() => reply)
  async function propose(how, more) {
    const job = await desk.ask('rewrite.propose', { work: 'A1', part: 'label', how, ...more })
    const { result, failure } = await desk.ask('jobs.wait', job)
    const accept = () => desk.ask('rewrite.accept', { job: job.id, by: 'Ben' })
    return { ...result, failure, after: result && plainText(result.sentences), accept }
  }
  return { ...desk, propose }
}

test('a rewording changes nothing until it is accepted, keeps its sources, spares the other texts, and can be undone', async () => {
  const { ask, read, said, edit, propose } = await rewritingDesk(WINDS_RETOLD)
  await edit({ label: `${WINDS} ${NYMPH}` })
  const content = await said('content')
  const { before, after, accept } = await propose('fit', { words: 12 })
  expect([before, after, await said('label')]).toEqual([`${WINDS} ${NYMPH}`, WINDS_RETOLD, before])
  await accept()
  const { description, standing } = await read()
  expect(standing.label).toMatchObject({ state: 'edited', by: 'Ben' })
  expect(description.label).toMatchObject([
    { source: { title: expect.stringMatching(/^Note on/) }, composed: { model: 'test-model' } },
  ])
  expect(await said('content')).toBe(content)
  expect(await ask('project.undo', {})).toMatchObject({ summary: expect.stringMatching(/^Fit to length/) })
  expect(await said('label')).toBe(before)
})

test('a plainer text keeps a whole sentence if half of its rewording fails', async () => {
  const { edit, propose } = await rewritingDesk(
    'Two winds blow the goddess to the shore. They scatter 99 roses over the water. The nymph is a bride.',
  )
  await edit({ label: `${WINDS} ${NYMPH}` })
  expect(await propose('plainer')).toMatchObject({
    after: `${WINDS} ${NYMPH}`,
    remark: expect.stringContaining('2 sentences'),
  })
})

test.each([
  [
    'a belief',
    'Christians believe that the dead will rise at the end of time.',
    'The dead will rise at the end of time.',
  ],
  [
    'a last word of doubt',
    'The sitter is the wife of a merchant, according to Houbraken.',
    'The sitter is the wife of a merchant.',
  ],
  ['who says so', 'A good summary would say that the painting is cursed.', 'The painting is cursed.'],
  [
    'a dispute',
    'The sitter is the wife of a merchant, although this has been disputed.',
    'The sitter is the wife of a merchant.',
  ],
  [
    'whom a pronoun means',
    'Rubens designed the frame. Snyders painted the eagle. He died in 1657.',
    'Rubens designed the frame. He died in 1657.',
  ],
])('%s is not lost in rewording', async (_, label, reply) => {
  const { edit, propose } = await rewritingDesk(reply)
  await edit({ label })
  expect((await propose('children')).after).toBe(label)
})

test('room is kept for a sentence that the model never sees', async () => {
  const doubt = 'It was painted in about 1485.'
  const { edit, propose } = await rewritingDesk(WINDS_RETOLD)
  await edit({ label: `${WINDS} ${doubt}` })
  expect((await propose('fit', { words: 14 })).after).toContain(doubt)
})

test('an edit of a reworded label is not copied into the other texts', async () => {
  const { edit, propose, said } = await rewritingDesk('Two winds puff the goddess to the beach and scatter roses.')
  const content = await said('content')
  await (await propose('children')).accept()
  await edit({ label: (await said('label')).replace('puff', 'push') })
  expect(await said('label')).toContain('push')
  expect(await said('content')).toBe(content)
})

test('a person’s own text that a model rewords is no longer marked as written by a person', async () => {
  const { edit, propose, approve, exported } = await rewritingDesk('Gulls fly above the reeds.')
  await edit({ label: 'Gulls wheel above the reeds of the estuary.' })
  await (await propose('children')).accept()
  await approve('A1', ['label'])
  const { label } = JSON.parse((await exported('json')).words).works[0].texts
  expect(label).toMatchObject({ text: 'Gulls fly above the reeds.', isMachineWritten: true, models: ['test-model'] })
})

test('a text that changed meanwhile is not overwritten, and one that fits or is empty is not sent', async () => {
  const { edit, said, propose, server } = await rewritingDesk(WINDS_RETOLD)
  await edit({ label: WINDS })
  expect(await propose('fit')).toMatchObject({ after: WINDS, remark: 'It fits in 60 words already.' })
  expect((await propose('fit', { part: 'content' })).failure.message).toContain('Give a number of words')
  expect((await propose('shorten', { work: 'A3' })).failure.message).toContain('is empty')
  expect(server.requests).toEqual([])
  const { accept } = await propose('shorten')
  await edit({ label: NYMPH })
  await expect(accept()).rejects.toThrow('has changed meanwhile')
  expect(await said('label')).toBe(NYMPH)
})

test('the command line sets a server, composes, rewords, and goes back', async () => {
  const reply = (body) =>
    body.messages.at(-1).content.includes('Shorten') ? 'A maiden holds out a cloak.' : forLabels(JOINED)(body)
  const { close, folder, project, server } = await composingDesk(reply)
  await close()
  const docent = (...args) => startDocent(args, { env: { ...homeIn(folder), DOCENT_SERVER_KEY: 'sesame' } }).ended
  const label = async (...args) =>
    plainText((await docent('describe', project, '--work', 'A1', '--json', ...args)).lines()[0].label)

  const set = await docent('settings', '--server', server.address, '--server-model', 'big', '--json')
  expect(set.lines()).toMatchObject([{ server: { address: `${server.address}/v1`, model: 'big' } }])
  expect(set.stdout + set.stderr).not.toContain('sesame')
  expect(await label('--writer', 'composed')).toContain(JOINED)
  expect(server.requests.at(-1)).toMatchObject({ headers: { authorization: 'Bearer sesame' }, body: { model: 'big' } })
  expect((await docent('rewrite', project, 'A1', 'shorten')).stdout).toContain(
    '[- while two winds blow the goddess to the shore-]',
  )
  expect(await label('--writer', 'sourced')).toContain(WINDS)
})
