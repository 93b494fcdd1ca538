import { expect, test } from 'vitest'
import { filledProject, openEngine } from '../../support/engine.ts'

test('the sample has twelve works, each drafted from its own note and with its picture measured', async () => {
  const { ask } = openEngine()
  await ask('project.openSample', {})
  const works = await ask('works.read', { ids: await ask('works.find', {}) })
  expect(works).toHaveLength(12)
  for (const { id, title } of works) {
    const { description, facts } = await ask('describe.read', { work: id })
    expect(description.content[0].source.title).toContain(`${title} (study after`)
    expect(facts.map(({ source }) => source.kind)).toContain('picture')
  }
})

test('the sample is not put into a project that has works of its own', async () => {
  const { ask } = await filledProject()
  const { folder } = await ask('project.current')
  const works = await ask('works.find', {})
  await ask('project.close')
  await expect(ask('project.openSample', { folder })).rejects.toThrow(/is another project/)
  await ask('project.open', { folder })
  expect(await ask('works.find', {})).toEqual(works)
})
