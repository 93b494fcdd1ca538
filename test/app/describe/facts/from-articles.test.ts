import { expect, test } from 'vitest'
import { PARTS, plainText, sentencesOf, TOPICS } from '#shared/description.ts'
import { ARTICLES, toJsonLines } from '../../../support/collection.ts'
import { openDesk } from '../../../support/desk.ts'

/** What is known of "The Harvest", once it has an article of its own that goes on with `text`. */
async function withOwnArticle(text) {
  const { ask, run, folder, read } = await openDesk()
  const title = 'The Harvest (Bruegel)'
  const article = {
    title,
    url: 'https://example.org/harvest',
    text: `The Harvest is a painting by Pieter Bruegel. ${text}`,
  }
  await run('library.add', { paths: [folder.write('own.jsonl', toJsonLines([article]))] })
  await ask('annotate.answer', { work: 'A2', article: title, verdict: 'correct', by: 'Ada' })
  const { description, facts } = await read('A2')
  return {
    description,
    drafted: plainText(sentencesOf(description, PARTS)),
    factWith: (words) => facts.find((fact) => fact.text.includes(words)),
  }
}

test('a work’s own article is sorted into the topics, word for word', async () => {
  const { description } = await (await openDesk()).read()
  const quoted = TOPICS.map((topic) => description[topic].filter(({ source }) => source.title === ARTICLES[0].title))
  expect(quoted.map(plainText)).toEqual([
    'The painting shows a goddess standing on a shell at the edge of the sea.',
    'The composition is shallow, with crisp outlines and pale colours.',
    'The painting hangs in the Uffizi Gallery in Florence.',
  ])
  for (const { text, source } of quoted.flat()) {
    expect(source.passage).toContain(text)
    expect(ARTICLES[0].text).toContain(source.passage)
  }
})

test('no other article may speak of "the painting"', async () => {
  const { ask } = await openDesk()
  const labels = { 'The Birth of Venus': 'theme', 'The Birth of Venus (Cabanel)': 'ambiguation' }
  for (const [article, verdict] of Object.entries(labels))
    await ask('annotate.answer', { work: 'A1', article, verdict, by: 'Ada' })
  const text = plainText((await ask('facts.read', { work: 'A1' })).facts)
  expect(text).toContain('was an Italian painter')
  expect(text).not.toMatch(/the painting|Cabanel/i)
})

const DOUBT = 'The painting was long thought to be a copy by a pupil.'

test('a dispute is quoted together with its outcome', async () => {
  const outcome = 'Cleaning in 1998 proved that every part is by the master.'
  const { description, factWith } = await withOwnArticle(`${DOUBT} ${outcome}`)
  expect(factWith(DOUBT)).toMatchObject({ text: `${DOUBT} ${outcome}`, standing: 'stated' })
  for (const { text } of sentencesOf(description, PARTS)) if (text.includes('a copy')) expect(text).toContain(outcome)
})

test('a dispute with no outcome is only suggested', async () => {
  const { drafted, factWith } = await withOwnArticle(`${DOUBT} The painting shows reapers at rest under a pear tree.`)
  expect(factWith(DOUBT).standing).toBe('suggested')
  expect(drafted).toSatisfy((text) => text.includes('reapers') && !text.includes('a copy'))
})

test('an article’s date gives way to the record’s', async () => {
  const { drafted, factWith } = await withOwnArticle('The panel was painted in 1610 for a merchant of Antwerp.')
  expect(factWith('1610')).toMatchObject({ standing: 'rejected', reason: expect.stringContaining('1565') })
  expect(drafted).not.toContain('1610')
})

test('a later year that is not the year of making is left alone', async () => {
  const { factWith } = await withOwnArticle('A cleaning in 1998 proved that Bruegel painted every part of the panel.')
  expect(factWith('1998').standing).toBe('stated')
})

test('a long sentence is cut at a clause, and shorter still for the wall label', async () => {
  const clauses = [
    'The painting shows a party of reapers at rest in the shade of a tall pear tree',
    'while their companions bind the last sheaves of wheat on the slope of the hill behind them',
    'with a church, a village pond and a wide bay full of ships in the far distance',
  ]
  const sentence = `${clauses.join(', ')}.`
  const { description } = await withOwnArticle(sentence)
  expect(description.content[0]).toMatchObject({
    text: `${clauses[0]}, ${clauses[1]}.`,
    source: { passage: expect.stringContaining(sentence) },
  })
  expect(description.label[0].text).toBe(`${clauses[0]}.`)
})
