// Runs in the model worker. Gives the entities their codes, and puts them in the order that a beam search needs.
import assert from 'node:assert'
import { QUESTIONS, type RecogniserRecipe } from '#shared/api/recognition.ts'
import { itemAt, pickByIndex } from '#shared/lists.ts'
import { aldCodes, captionCodes } from '../codes/ald.ts'
import { compareCodes } from '../codes/beam-search.ts'
import { atomicCodes, codeAt, type CodeTable, END_TOKEN } from '../codes/code-table.ts'
import { embedArticles, hkcCodes } from '../codes/hkc.ts'
import { type NameTokenizer, openNameTokenizer } from '../codes/tokenizer.ts'
import type { RecogniserEntity } from '../entities.ts'

export interface CodeInput extends RecogniserEntity {
  prior: number
  /** Only HKC codes need the article. Its `name` is the entity's name vector. */
  article?: { name: Float32Array; summary: string }
}

type CodeOptions = Pick<RecogniserRecipe, 'codes' | 'length' | 'selection'> & { seed: number }

function articleOf({ article }: CodeInput) {
  assert(article, 'HKC needs an article for every entity.')
  return article
}

/** ALD weights each name by its prior, so that two likely answers seldom begin with one token. */
function codesOf(entities: CodeInput[], tokenizer: NameTokenizer, options: CodeOptions): CodeTable {
  const titles = entities.map(({ title }) => title)
  return {
    ald: () => aldCodes(titles, tokenizer, { ...options, weights: entities.map(({ prior }) => prior) }),
    caption: () => captionCodes(titles, tokenizer, options.seed),
    atomic: () => atomicCodes(titles.length, options.seed),
    hkc: () => hkcCodes(embedArticles(entities.map(articleOf)), options.seed),
  }[options.codes]()
}

/**
 * Each question has its own codes, and its own ids for their first tokens and for their later ones. The output layer
 * has one row for an id, and a row that served a painter and a myth would fit the pictures of neither.
 * `order` gives the entity of each row.
 */
export function makeCodes(entities: CodeInput[], tokenizerFolder: string, options: CodeOptions) {
  const tokenizer = openNameTokenizer(tokenizerFolder)
  const textOf = options.codes === 'ald' || options.codes === 'caption' ? tokenizer.textOf : String
  const tokenTexts = [textOf(END_TOKEN)]
  function assignIds(tokens: number[]): Map<number, number> {
    const distinct = [...new Set(tokens)].filter((token) => token !== END_TOKEN).sort((a, b) => a - b)
    return new Map(distinct.map((token) => [token, tokenTexts.push(textOf(token)) - 1]))
  }

  const rows = QUESTIONS.flatMap((asked) => {
    const members = [...entities.keys()].filter((entity) => entities[entity]?.question === asked)
    const table = codesOf(pickByIndex(entities, members), tokenizer, options)
    const firstIds = assignIds([...table.tokens].filter((_, index) => index % table.length === 0))
    const laterIds = assignIds([...table.tokens].filter((_, index) => index % table.length !== 0))
    const idOf = (token: number, position: number) => (position ? laterIds : firstIds).get(token) ?? END_TOKEN
    return [...members.keys()]
      .sort((a, b) => compareCodes(table, a, b))
      .map((row) => ({ entity: itemAt(members, row), code: Array.from(codeAt(table, row), idOf) }))
  })
  const length = rows.reduce((longest, { code }) => Math.max(longest, code.length), 1)
  const table = { length, tokens: new Uint32Array(rows.length * length) }
  for (const [row, { code }] of rows.entries()) codeAt(table, row).set(code)
  return { order: rows.map(({ entity }) => entity), table, tokenTexts }
}
export type SortedCodes = ReturnType<typeof makeCodes>
