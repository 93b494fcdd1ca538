import { expect, test } from 'vitest'
import { attributeSentences } from '#app/describe/provenance.ts'

const fromRecord = (text) => ({ text, source: { kind: 'record', title: null, passage: '' } })

test('an edit keeps the source of each sentence that it leaves whole', () => {
  const title = fromRecord('The work is titled “Fine Wind. Clear Morning”.')
  const maker = fromRecord('The work is by Hokusai.')
  const typing = { by: 'Ada', before: [maker], usable: [title, maker], outdated: [] }
  expect(attributeSentences(`A red peak. ${title.text}`, typing)).toEqual([
    { text: 'A red peak.', source: { kind: 'person', title: 'Ada', passage: '' } },
    title,
  ])
  expect(attributeSentences('The work is by Katsushika Hokusai.', typing)).toMatchObject([
    { source: { kind: 'person', from: maker } },
  ])
})
