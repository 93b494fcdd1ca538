import { afterAll, expect, test } from 'vitest'
import { parseDate } from '#shared/dates.ts'
import { parseMaker } from '#shared/makers.ts'
import { bm25 } from '../../src-main/features/retrieve/bm25.ts'
import { linked } from '../../src-main/features/retrieve/linked/linked.ts'
import { Shelf } from '../../src-main/features/retrieve/linked/shelf.ts'
import { lookUpName } from '../../src-main/features/lookup/by-name.ts'
import { openLibrary } from '../../src-main/features/wiki/library.ts'
import { createSource, storeArticles } from '../../src-main/features/wiki/sources.ts'
import { ARTICLES } from '../support/collection.ts'

const library = openLibrary(':memory:')
storeArticles(library, createSource(library, 'articles.jsonl', '').id, ARTICLES, 0)
afterAll(() => library.close())

function queryOf(title, maker, date = '', subjects = []) {
  return { work: { title, maker: parseMaker(maker), date: parseDate(date), timeframe: '' }, subjects, top: 10 }
}
const link = (...record) => linked(new Shelf(library), queryOf(...record))
const labelled = (label, ...record) =>
  link(...record).flatMap(({ title, relation }) => (relation === label ? title : []))

test('a record leads to its own article, its maker, its theme and its namesake, each with a reason', () => {
  expect(link('birth of venus', 'BOTTICELLI, Sandro', 'c. 1485').slice(0, 4)).toMatchObject([
    { title: 'The Birth of Venus', relation: 'correct', reason: 'The title, the maker and the date agree.' },
    { title: 'Sandro Botticelli', relation: 'author', reason: expect.stringContaining('names Sandro Botticelli') },
    { title: 'Venus (mythology)', relation: 'theme' },
    { title: 'The Birth of Venus (Cabanel)', relation: 'ambiguation' },
  ])
})

test.each([
  ['another painter', 'The Birth of Venus', 'Odilon Redon', '1912'],
  ['a copy', 'The Birth of Venus', 'After Sandro Botticelli', '1485'],
  ['the workshop', 'The Birth of Venus', 'Workshop of Sandro Botticelli', '1485'],
  ['a later version', 'The Birth of Venus', 'Sandro Botticelli', '1505'],
  ['a detail', 'The Birth of Venus (detail)', 'Sandro Botticelli', '1485'],
  ['a stock title with no date', 'Adoration of the Magi', 'Titian', ''],
])('nothing is called Correct for %s', (_, ...record) => {
  expect(labelled('correct', ...record)).toEqual([])
})

test('for a work after a painter, the painter is Author and the original is Ambiguation', () => {
  const record = ['The Birth of Venus', 'After Sandro Botticelli', '1900']
  expect(labelled('author', ...record)).toEqual(['Sandro Botticelli'])
  expect(labelled('ambiguation', ...record)).toContain('The Birth of Venus')
})

test.each([
  ['Pieter Bruegel', '1565', ['Pieter Bruegel the Elder']],
  ['Pieter Bruegel', '1620', ['Pieter Brueghel the Younger']],
  ['BRUEGEL, Pieter the Younger', '', ['Pieter Brueghel the Younger']],
  ['TIZIANO Vecellio', '1540', ['Titian']],
  ['Edouard Manet', '', ['Édouard Manet']],
  ['Claude Manet', '', []],
  ['John Martin', '1850', []],
  ['Flemish', '', []],
])('the author of a work by %s, %s', (maker, date, expected) => {
  expect(labelled('author', 'Landscape', maker, date)).toEqual(expected)
})

test('a subject seen in the picture is a theme', () => {
  const subjects = [{ group: 'figure', phrase: 'a harvest', title: 'Harvest', confidence: 0.9 }]
  expect(labelled('theme', 'Untitled', '', '', subjects)).toEqual(['Harvest'])
})

test('a placeholder title is never searched for, and operators in a title are only words', () => {
  expect(bm25(library, queryOf('[title not known]', 'Unknown'))).toEqual([])
  expect(bm25(library, queryOf('"Harvest" NEAR( * -', ''))[0].title).toBe('Harvest')
})

test.each([
  ['edouard manet', 'Édouard Manet'],
  ['Botticelli Sandro', 'Sandro Botticelli'],
  ['sandro boticelli', 'Sandro Botticelli'],
  ['brith of venus', 'The Birth of Venus'],
  ['manet', 'Édouard Manet'],
  ['monet', 'Claude Monet'],
  ['tiziano', 'Titian'],
])('looking up "%s" finds %s', (text, title) => {
  expect(lookUpName(library, text, 3)[0].title).toBe(title)
})
