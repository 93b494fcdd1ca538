import { expect, test } from 'vitest'
import { offerStarterModels } from '#shared/starter-models.ts'
import { openEngine } from '../support/engine.ts'

test('the first need of a model offers all the usual ones, that one first, and no later need does', async () => {
  const models = await openEngine().ask('models.list')
  const withRole = (wanted) => models.filter(({ role }) => role === wanted)
  const offer = offerStarterModels(models, withRole('entailment'))
  expect(offer.models.map(({ role }) => role).join(' ')).toBe(
    'entailment encoder spotter speller reader detector captioner tagger',
  )
  expect(offer.lines[0]).toMatch(/identifying photographs: 1.6 GB$/)
  expect(offerStarterModels(models, withRole('language'))).toBeUndefined()
  withRole('reader')[0].isComing = true
  expect(offerStarterModels(models, withRole('entailment'))).toBeUndefined()
})
