// Remembers the decoder's sentences that were offered for a work, since only their words come back from the editor.
import type { Sentence } from '#shared/description.ts'
import { sql } from '#platform/project/database.ts'
import type { Project } from '#platform/project/project.ts'

export function rememberOffers({ cache }: Project, work: string, sentences: Sentence[]): void {
  sql(cache, 'REPLACE INTO offered_sentences VALUES (?, ?)').run(work, JSON.stringify(sentences))
}

export function readOffers({ cache }: Project, work: string): Sentence[] {
  const stored = sql<string>(cache, 'SELECT sentences FROM offered_sentences WHERE work = ?').pluck().get(work)
  return stored ? (JSON.parse(stored) as Sentence[]) : []
}
