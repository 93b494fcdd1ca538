export const TOPICS = ['content', 'form', 'context'] as const
export type Topic = (typeof TOPICS)[number]

export interface Source {
  kind: 'record' | 'picture' | 'article' | 'model' | 'person'
  /** An article's title in the library, or a person's name. */
  title: string | null
  /** What the sentence rests on. For an article, the text around it, word for word. */
  passage: string
  url?: string
  /** The id of the model that saw it in the picture. */
  model?: string
}

export interface Sentence {
  text: string
  source: Source
}

export type Description = Record<Topic, Sentence[]> & { alt: string }

export function sentencesOf(description: Description): Sentence[] {
  return TOPICS.flatMap((topic) => description[topic])
}

export function plainText(sentences: Sentence[]): string {
  return sentences.map((sentence) => sentence.text).join(' ')
}

/** One source for each article that a description quotes, in the order in which they are numbered. */
export function citedArticles(description: Description): Source[] {
  const sources = sentencesOf(description).map((sentence) => sentence.source)
  const articles = sources.filter((source) => source.kind === 'article')
  return articles.filter((source, at) => articles.findIndex(({ title }) => title === source.title) === at)
}
