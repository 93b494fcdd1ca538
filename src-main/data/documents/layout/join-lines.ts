// Joins a paragraph's lines, and mends the words that were broken between them.

const LINE_END_HYPHEN = /(\p{L}+)[-‐\u00ad¬]$/u
const MIN_COMPOUND_PART = 4

/** The document's own spellings tell "well-known" from "back-ground", in any language. */
export function createLineJoiner(allLines: string[]): (lines: string[]) => string {
  // The first and last words of a line may be halves.
  const inner = (line: string) =>
    line
      .toLowerCase()
      .match(/\p{L}+(?:-\p{L}+)*/gu)
      ?.slice(1, -1) ?? []
  const words = new Set(allLines.flatMap(inner))

  function keepsHyphen(before: string, after: string): boolean {
    const first = before.toLowerCase()
    const second = after.toLowerCase()
    if (after !== second && before !== before.toUpperCase()) return true
    if (words.has(first + second)) return false
    const isWord = (part: string) => part.length >= MIN_COMPOUND_PART && words.has(part)
    return words.has(`${first}-${second}`) || (isWord(first) && isWord(second))
  }

  function join(text: string, line: string): string {
    const [, before] = LINE_END_HYPHEN.exec(text.slice(-40)) ?? []
    const [after] = /^\p{L}+/u.exec(line) ?? []
    if (before && after) return text.slice(0, -1) + (keepsHyphen(before, after) ? '-' : '') + line
    return text + (/\S[-–—]$/.test(text.slice(-2)) || /^—\S/.test(line) ? '' : ' ') + line
  }
  return (lines) => lines.reduce(join).replaceAll('\u00ad', '')
}
