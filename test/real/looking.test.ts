// A whole look, with the published models and the verifier that ships.
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { PARTS, plainText, sentencesOf, sourcesOf } from '#shared/description.ts'
import { ROOT } from '../support/folders.ts'
import { withModels } from '../support/real-models.ts'

// A new home has no prompt vectors, and embedding every motif would take as long as all the rest. Each tenth will do.
vi.mock('#models/handbook/motifs.json', async (original) => {
  const thin = (titles) => Object.fromEntries(Object.entries(titles).filter((_, index) => index % 10 === 0))
  const groups = Object.entries((await original()).default)
  return { default: Object.fromEntries(groups.map(([group, titles]) => [group, thin(titles)])) }
})

const SUNFLOWERS = join(ROOT, 'src-main/app/sample/collection/pictures/S05.jpg')

test('with no title to go by, a look finds the flowers in a still life, and nothing that is not there', async () => {
  const { ask, run, folder } = await withModels()
  await ask('project.create', { folder: folder.path('P.docent') })
  await run('import.start', { paths: [folder.write('catalogue.csv', `id,title,image\nW,Untitled,"${SUNFLOWERS}"`)] })
  expect(await run('describe.draft', { works: ['W'], look: true })).toEqual({ drafted: 1, problems: [] })

  const { description, facts, awaitsCaption } = await ask('describe.read', { work: 'W' })
  const stated = facts.filter(({ standing, source }) => standing === 'stated' && source.checkedBy)
  expect(plainText(description.alt)).toMatch(/flower/i)
  expect(plainText(stated)).not.toMatch(/\b(?:portrait|landscape|figure|people|man|woman|sky|river|trees?)\b/i)
  const cited = sentencesOf(description, PARTS)
    .flatMap(sourcesOf)
    .filter(({ checkedBy }) => checkedBy)
  expect(stated.map(({ id }) => id)).toEqual(expect.arrayContaining(cited.map(({ fact }) => fact)))
  expect(awaitsCaption).toBe(false)
})
