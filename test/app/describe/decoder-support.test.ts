// The entailment model here agrees with anything, so this tests the rules.
import { expect, test, vi } from 'vitest'
import { byTopic } from '#shared/description.ts'
import { parseDate } from '#shared/records/dates/parse.ts'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { explainWithSupport } from '#app/describe/writers/decoder/support.ts'

vi.mock('#methods/language/entailment.ts', () => ({ openEntailmentModel: () => async () => ({ entailment: 1 }) }))

const work = { id: 'A1', title: 'Portrait of Hanna Berg', maker: parseMaker('Carl Verrin'), date: parseDate('1850') }
const facts = [
  ['This work in oil on canvas is by Carl Verrin.', { kind: 'record', title: null }],
  ['Carl Verrin was a prolific Danish painter who inspired Harnoll.', { kind: 'article', title: 'Carl Verrin' }],
].map(([text, source], at) => ({
  text,
  id: `f${at}`,
  topic: 'context',
  source: { ...source, passage: text, fact: `f${at}` },
}))

test.each([
  ['Carl Verrin was a Danish painter.', 'article'],
  ['This picture was painted by Carl Verrin.', 'record'],
  ['This painting is an oil on the canvas of this picture.', undefined],
  ['Hanna Berg is an oil on canvas by Carl Verrin.', undefined],
  ['Harnoll inspired Carl Verrin.', undefined],
  ['Carl Verrin was a Flemish painter.', undefined],
])('"%s" is supported by: %s', async (text, kind) => {
  const description = byTopic((topic) => (topic === 'context' ? [{ text, source: { kind: 'model' } }] : []))
  const { supported } = await explainWithSupport(
    { published: { has: () => true } },
    async () => ({ description, models: { decoder: 'writer-1' } }),
    { evidence: { work }, facts },
  )
  expect(supported.context[0]?.source.kind).toBe(kind)
})
