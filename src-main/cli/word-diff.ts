import { diffWords } from 'diff'

/** As `git diff --word-diff` marks them. */
export const markChanges = (before: string, after: string) =>
  diffWords(before, after)
    .map(({ value, added, removed }) => (added ? `{+${value}+}` : removed ? `[-${value}-]` : value))
    .join('')
