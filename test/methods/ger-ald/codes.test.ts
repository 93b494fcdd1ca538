import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { aldCodes, captionCodes } from '#methods/ger-ald/codes/ald.ts'
import { beamSearch } from '#methods/ger-ald/codes/beam-search.ts'
import { atomicCodes, codeAt, END_TOKEN, countCodes } from '#methods/ger-ald/codes/code-table.ts'
import { embedArticles, hkcCodes } from '#methods/ger-ald/codes/hkc.ts'
import { openNameTokenizer } from '#methods/ger-ald/codes/tokenizer.ts'
import { testFolder } from '../../support/engine.ts'
import { seeded, writeTinySpeller } from '../../support/tiny-model.ts'

/** A name is a string of digits, and each digit is a token. */
const digits = (size) => ({
  vocabulary: Array.from({ length: size }, (_, at) => at + 1),
  tokenize: (name) => Array.from(name, Number),
})
const codesIn = (table) =>
  Array.from({ length: countCodes(table) }, (_, at) => [...codeAt(table, at)].filter((token) => token !== END_TOKEN))
const distinctIn = (table) => new Set(codesIn(table).map(String)).size

const names = fc.array(fc.stringMatching(/^[1-9]{0,7}$/), { maxLength: 70, size: 'max' })
const settings = fc.record({
  length: fc.integer({ min: 2, max: 5 }),
  selection: fc.constantFrom('rarest', 'frequent', 'random'),
  seed: fc.nat(),
})

test('codes are unique, whole up to their end, and the same for one seed', async () => {
  await fc.assert(
    fc.property(names, settings, (given, chosen) => {
      const table = aldCodes(given, digits(9), chosen)
      expect(distinctIn(table)).toBe(given.length)
      expect(aldCodes(given, digits(9), chosen)).toEqual(table)
      for (const [at, code] of codesIn(table).entries()) {
        expect(code.length && code.every((token) => token <= 9)).toBe(true)
        expect([...codeAt(table, at)].slice(0, code.length)).toEqual(code)
      }
    }),
  )
})

test('each code is what Algorithm 1 gives, after the codes before it', async () => {
  await fc.assert(
    fc.property(
      names,
      settings,
      fc.constantFrom(['rarest', 1], ['frequent', -1]),
      (given, { length, seed }, [selection, sign]) => {
        const frequency = (token) => given.join('').split(token).length - 1
        const codes = codesIn(aldCodes(given, digits(200), { length, selection, seed }))
        for (const [at, code] of codes.entries()) {
          const sorted = Array.from(given[at], Number).sort((a, b) => sign * (frequency(a) - frequency(b)) || a - b)
          const prefix = sorted.slice(0, length - 1)
          const own = sorted.length < length ? [sorted] : sorted.slice(length - 1).map((token) => [...prefix, token])
          const free = own.find((one) => one.length && !codes.slice(0, at).map(String).includes(String(one)))
          expect(code).toEqual(free ?? [...prefix, expect.any(Number)])
        }
      },
    ),
  )
})

test('a random selection takes the name’s own tokens, in an order that the seed decides', () => {
  const codeFor = (seed) => codesIn(aldCodes(['123456789'], digits(9), { length: 4, selection: 'random', seed }))[0]
  expect(new Set(codeFor(1)).size).toBe(4)
  expect(codeFor(1)).not.toEqual(codeFor(2))
})

test('one name can fill every code there is, and one entity more is refused', () => {
  const build = (entities) =>
    aldCodes(Array(entities).fill('123'), digits(3), { length: 3, selection: 'rarest', seed: 1 })
  expect(distinctIn(build(27))).toBe(27)
  expect(() => build(28)).toThrow(/can tell 27 entities apart, and there are 28/)
})

test('a caption is the whole name, and an atomic code two of 4,096 tokens', () => {
  expect(codesIn(captionCodes(['3121', '12', '12'], digits(9), 1))).toEqual([
    [3, 1, 2, 1],
    [1, 2],
    [1, 2, expect.any(Number)],
  ])
  const atomic = atomicCodes(20_000, 1)
  expect([atomic.length, distinctIn(atomic), Math.max(...new Set(atomic.tokens))]).toEqual([2, 20_000, 4096])
})

test('HKC never starts the codes of unlike articles alike, and tells even equal ones apart', () => {
  const random = seeded(1)
  const articles = Array.from({ length: 90 }, (_, at) => ({
    name: Float32Array.from({ length: 8 }, (_, axis) => Number(axis === at % 3) + 0.1 * random()),
    summary: ['a Dutch painter', 'one Greek goddess', 'the altarpiece'][at % 3],
  }))
  const table = hkcCodes(embedArticles(articles), 1)
  const kinds = Map.groupBy(articles.keys(), (at) => codeAt(table, at)[0])
  expect([...kinds.values()].every((members) => new Set(members.map((at) => at % 3)).size === 1)).toBe(true)
  expect([distinctIn(table), distinctIn(hkcCodes(Array(50).fill(Float32Array.of(1, 0)), 1))]).toEqual([90, 50])
})

test('the tokenizer folds case and accents, and gives no special token', () => {
  const { tokenize, textOf, vocabulary } = openNameTokenizer(writeTinySpeller(testFolder().path('speller')))
  expect(tokenize('Claude MONÉT (北斎) Max').map(textOf)).toEqual(['claude', 'monet', 'ma', '##x'])
  expect(vocabulary[0]).toBe(2)
})

const TABLE = { length: 2, tokens: Uint16Array.of(1, END_TOKEN, 1, 2, 2, 1, 2, 3) }
/** By prefix, the probability of the end and of the tokens 1 to 3. */
const MODEL = { '': [0, 0.3, 0.2, 0.5], 1: [0.1, 0.5, 0.4, 0], 2: [0, 0.9, 0, 0.1], 3: [0, 0, 0, 1] }
const next = async (prefixes) => prefixes.map(({ code }) => Float32Array.from(MODEL[String(code)], Math.log))
const summary = (beams) =>
  beams.map(({ code, logProbability, rows: [first, end] }) => [
    code.join(''),
    Number(Math.exp(logProbability).toFixed(2)),
    first < end ? first : null,
  ])

test('a free search sums log-probabilities, and may write a code that is nobody’s', async () => {
  const [beams] = await beamSearch(TABLE, [[0, 4]], next, { width: 3, isUnconstrained: true })
  expect(summary(beams)).toEqual([
    ['33', 0.5, null],
    ['21', 0.18, 2],
    ['11', 0.15, null],
  ])
})

test('held to the trie, a search shares all probability among the codes of its own rows', async () => {
  const [all, some, none] = await beamSearch(
    TABLE,
    [
      [0, 4],
      [2, 4],
      [0, 0],
    ],
    next,
    { width: 5, isUnconstrained: false },
  )
  expect(summary(all)).toEqual([
    ['12', 0.48, 1],
    ['21', 0.36, 2],
    ['10', 0.12, 0],
    ['23', 0.04, 3],
  ])
  expect([summary(some), none]).toEqual([
    [
      ['21', 0.9, 2],
      ['23', 0.1, 3],
    ],
    [],
  ])
})

test('weighted by priors, two likely names do not begin with one token', () => {
  const names = ['12', '13', '24', '25', '36', '37']
  const firstTokens = (weights) =>
    codesIn(aldCodes(names, digits(9), { length: 2, selection: 'rarest', seed: 1, weights }))
      .slice(0, 2)
      .map(([first]) => first)
  expect(firstTokens(undefined)).toEqual([1, 1])
  expect(firstTokens([9, 9, 1, 1, 1, 1])).toEqual([2, 3])
})
