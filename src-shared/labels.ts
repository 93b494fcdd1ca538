/** How an article relates to a work, in the order of the keys 1 to 5. */
export const LABELS = ['correct', 'theme', 'author', 'ambiguation', 'incorrect'] as const
export type Label = (typeof LABELS)[number]

export const LABEL_MEANINGS: Record<Label, string> = {
  correct: 'This exact painting',
  theme: 'Its myth, person, event or idea',
  author: 'Its painter',
  ambiguation: 'Same name, another work',
  incorrect: 'Unrelated',
}

/** Whether a draft may draw on an article with this label. */
export function isPositive(label: Label | null): label is 'correct' | 'theme' | 'author' {
  return label === 'correct' || label === 'theme' || label === 'author'
}

/** The label that a person typed, in any case. */
export function parseLabel(text: string): Label | undefined {
  return LABELS.find((label) => label === text.trim().toLowerCase())
}
