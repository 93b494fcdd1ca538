import { expect, test } from 'vitest'
import { PARTS, plainText, sentencesOf } from '#shared/description.ts'
import { openDesk } from '../../../support/desk.ts'

const NOTE = 'The goddess drifts ashore, blown by two winds who scatter roses over the water.'

test('a note on a work opens its texts, ahead of the article and the handbook, until it is undone', async () => {
  const { ask, read, said } = await openDesk()
  await ask('works.writeNote', { work: 'A1', text: NOTE, by: 'Ada' })
  const { description } = await read()
  for (const part of ['content', 'label', 'web'])
    expect(description[part][0], part).toMatchObject({
      text: NOTE,
      source: { kind: 'record', title: 'Note on this work' },
    })
  expect(await said('web', 'A2')).not.toContain('roses')

  expect((await ask('project.undo', {})).summary).toBe('Note on “The Birth of Venus”')
  expect([await ask('works.readNote', { work: 'A1' }), await said('web')]).toEqual([
    '',
    expect.not.stringContaining('scatter roses'),
  ])
})

test('an approved text lapses when its note is corrected, and then takes the new wording', async () => {
  const { ask, said, approve, lapsed } = await openDesk()
  await ask('works.writeNote', { work: 'A1', text: NOTE, by: 'Ada' })
  await approve()
  await ask('works.writeNote', { work: 'A1', text: NOTE.replace('roses', 'violets'), by: 'Ada' })
  expect(await lapsed()).toEqual(['content', 'label', 'web', 'long'])
  await approve()
  expect([await lapsed(), await said('label')]).toEqual([[], expect.stringContaining('scatter violets')])
})

test('valuations, locations and bibliographies in a notes column are neither drafted, offered nor exported', async () => {
  const { ask, read, importing, exported } = await openDesk()
  const cell = [
    'The painting shows reapers resting in the shade of a pear tree.',
    'The painting was valued for insurance at £450,000 in 2019.',
    'It was thought too low by the broker.',
    'The panel is currently kept in Store B, rack 14.',
    'See Hollis, Flemish Cabinet Pictures, London 1974, vol. 2, p. 88.',
  ]
  const barred = /450,000|broker|rack 14|Hollis/
  await importing(`id,notes\nA2,"${cell.join(' ')}"`)
  await ask('style.change', { columns: { notes: 'notes' } })
  const { description, facts } = await read('A2')
  expect(description.label[0].text).toBe(cell[0])
  expect(plainText(sentencesOf(description, PARTS))).not.toMatch(barred)
  expect(facts.filter(({ text }) => barred.test(text)).map(({ standing }) => standing)).toEqual([
    'rejected',
    'rejected',
    'rejected',
  ])
  for (const topic of ['content', 'form', 'context'])
    expect(plainText(await ask('describe.candidates', { work: 'A2', topic }))).not.toMatch(barred)
  for (const format of ['csv', 'xlsx', 'json', 'html', 'iiif', 'linked-art', 'paper'])
    expect((await exported(format, { unapproved: true })).words, format).not.toMatch(barred)
})

test('a remark for staff is not published with the sentence that it follows', async () => {
  const { ask, said, importing } = await openDesk()
  const shown = 'The painting shows reapers resting in the shade of a pear tree.'
  await importing(`id,notes\nA2,"${shown} It was moved by Brian last Tuesday."`)
  await ask('style.change', { columns: { notes: 'notes' } })
  expect(await said('label', 'A2')).toContain(shown)
  expect(await said('web', 'A2')).not.toContain('Brian')
})
