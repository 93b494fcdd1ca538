import { expect, test } from 'vitest'
import { openDesk } from '../../support/desk.ts'
import { exhibitionDesk } from '../../support/exhibition.ts'

test('a set keeps its order through every change, and each can be undone', async () => {
  const { ask } = await openDesk()
  const order = () => ask('works.find', { filters: { set: 'room 2' } })
  await ask('sets.create', { name: 'Room 2', works: ['A3', 'A1', 'A3'] })
  await ask('sets.add', { name: 'Room 2', works: ['A2', 'A3'] })
  expect(await order()).toEqual(['A3', 'A1', 'A2'])
  await ask('sets.add', { name: 'Room 2', works: ['A2'], position: 1 })
  await ask('sets.remove', { name: 'Room 2', works: ['A3'] })
  expect(await order()).toEqual(['A2', 'A1'])
  expect(await ask('works.find', { filters: { set: 'Room 2' }, search: 'venus' })).toEqual(['A1'])

  await ask('sets.delete', { name: 'Room 2' })
  expect([await order(), await ask('sets.list')]).toEqual([[], []])
  await ask('project.undo', { kind: 'set' })
  await ask('project.undo', { kind: 'set' })
  expect(await order()).toEqual(['A2', 'A3', 'A1'])
})

test('a name that is taken, an unknown work and an unknown set are refused, and change nothing', async () => {
  const { ask } = await openDesk()
  await ask('sets.create', { name: 'Room 10', works: ['A1'] })
  await ask('sets.create', { name: 'Room 2', works: [] })
  await expect(ask('sets.rename', { name: 'Room 2', to: 'ROOM 10' })).rejects.toThrow(/“Room 10” already/)
  await expect(ask('sets.add', { name: 'Room 2', works: ['A2', 'Z9'] })).rejects.toThrow(/Z9/)
  await expect(ask('sets.read', { name: 'Hall' })).rejects.toThrow(/Choose “Room 2” or “Room 10”/)
  expect(await ask('sets.list')).toMatchObject([
    { name: 'Room 2', works: 0 },
    { name: 'Room 10', works: 1 },
  ])
})

test('progress gives each label’s state in each language, and an export follows the set’s order', async () => {
  const { ask, edit, exported } = await exhibitionDesk()
  await ask('sets.create', { name: 'Room 2', works: ['A2', 'A1'] })
  const { words } = await exported('csv', { works: await ask('works.find', { filters: { set: 'Room 2' } }) })
  expect(words.match(/^A\d/gm)).toEqual(['A2', 'A1'])

  await edit({ label: 'Venus comes ashore.' })
  expect(await ask('sets.progress', { name: 'Room 2' })).toMatchObject({
    languages: ['en', 'ar', 'fr'],
    works: [
      { id: 'A2', labels: { en: 'approved', fr: 'none' } },
      { id: 'A1', labels: { en: 'edited', fr: 'lapsed', ar: 'lapsed' } },
    ],
  })
})

test('a set follows a work that is merged, and gets back one whose removal is undone', async () => {
  const { ask } = await openDesk()
  const order = async () => (await ask('sets.read', { name: 'Room 2' })).works
  await ask('sets.create', { name: 'Room 2', works: ['A3', 'A2'] })
  await ask('works.remove', { works: ['A3'] })
  expect(await order()).toEqual(['A2'])
  await ask('project.undo', { kind: 'record' })
  expect(await order()).toEqual(['A3', 'A2'])
  await ask('works.merge', { works: ['A1', 'A3'], into: 'A1' })
  expect(await order()).toEqual(['A1', 'A2'])
})
