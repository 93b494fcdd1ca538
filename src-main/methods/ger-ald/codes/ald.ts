// Codes made of the tokens of names: ALD (the paper's Algorithm 1), and caption codes, which spell the whole name.
import type { TokenSelection } from '#shared/api/recognition.ts'
import { itemAt } from '#shared/lists.ts'
import { hashToUnit } from '#shared/random.ts'
import { assignCodes, type CodeTable } from './code-table.ts'
import type { NameTokenizer } from './tokenizer.ts'

type CodeTokenizer = Pick<NameTokenizer, 'tokenize' | 'vocabulary'>

/** Each code position costs a decoding step, and a few titles run to forty tokens. */
const MAX_CAPTION_CODE_LENGTH = 12

interface AldOptions {
  length: number
  selection: TokenSelection
  seed: number
  /** What each name adds to its tokens' frequencies. The paper counts every name once. */
  weights?: ArrayLike<number>
}

export function aldCodes(
  names: string[],
  { tokenize, vocabulary }: CodeTokenizer,
  { length, selection, seed, weights }: AldOptions,
): CodeTable {
  const frequencies = new Float64Array(0x10000)
  for (const [entity, name] of names.entries())
    for (const token of tokenize(name)) frequencies[token]! += weights?.[entity] ?? 1
  const sortKey: (token: number, entity: number) => number = {
    rarest: (token: number) => frequencies[token]!,
    frequent: (token: number) => -frequencies[token]!,
    random: (token: number, entity: number) => hashToUnit(hashToUnit(seed, entity) * 2 ** 32, token),
  }[selection]
  return assignCodes(names.length, { length, vocabulary, seed }, (entity) =>
    tokenize(itemAt(names, entity)).sort((a, b) => sortKey(a, entity) - sortKey(b, entity) || a - b),
  )
}

export function captionCodes(names: string[], { tokenize, vocabulary }: CodeTokenizer, seed: number): CodeTable {
  const tokenized = names.map(tokenize)
  const longest = tokenized.reduce((max, tokens) => Math.max(max, tokens.length), 1)
  // The extra position tells apart two names that have the same tokens.
  const length = Math.min(MAX_CAPTION_CODE_LENGTH, longest + 1)
  return assignCodes(names.length, { length, vocabulary, seed }, (entity) => itemAt(tokenized, entity))
}
