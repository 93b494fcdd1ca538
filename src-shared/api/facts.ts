import { z } from 'zod'
import type { SentenceSource, Topic } from '../description.ts'
import { personSchema } from './annotate.ts'
import { takes } from './contract.ts'

/** Only a `stated` fact is drafted from. A `suggested` one waits for a person to accept it. */
type Standing = 'stated' | 'suggested' | 'rejected'

/** One claim about a work. */
export interface Fact {
  /** It stays the same while the source says the same. */
  id: string
  text: string
  topic: Topic
  source: SentenceSource
  standing: Standing
  /** Why Docent does not state it, or who decided. Empty for a fact that is simply stated. */
  reason: string
  /** The person who accepted, rejected or corrected it. */
  decidedBy: string | null
  /** The source's wording, if a person has corrected it. */
  was?: string
  /** It gives another maker or date than the record does. */
  isConflict?: boolean
  /** It is only shown. Nobody can accept or correct it. */
  isBarred?: boolean
}

export interface WorkSubject {
  name: string
  /** The title of its article in the English Wikipedia. */
  article: string | null
  /** Its Iconclass notation. */
  notation: string | null
  /** Those who are in the picture, by the subject or by the record. */
  figures: { name: string; article: string; notation: string | null }[]
  /** How it is known, in a sentence. */
  reason: string
}

export interface WorkFacts {
  work: string
  subject: WorkSubject | null
  /** The person who set the subject, or said that there is none. */
  subjectSetBy: string | null
  /** Subjects that the title or the picture only hints at, for a work that has none. */
  suggestedSubjects: WorkSubject[]
  /** The most trusted sources come first. */
  facts: Fact[]
}

const work = z.object({ work: z.string() })

const decisionSchema = work.extend({
  fact: z.string(),
  /** Null withdraws an earlier decision. */
  standing: z.enum(['stated', 'rejected']).nullable(),
  /** A person's wording of a `stated` fact. */
  correction: z.string().trim().max(2000).default(''),
  by: personSchema,
})
export type FactDecisionRequest = z.infer<typeof decisionSchema>

export const factCalls = {
  'facts.read': takes(work).returns<WorkFacts>(),
  /** Every draft follows. An edited or approved text that states the fact is marked as changed. It can be undone. */
  'facts.decide': takes(decisionSchema).returns(),
  /**
   * `name` is a handbook entry's or an article's, and its article gets the label Theme. An empty name says that the work
   * has no subject, and null lets Docent find it again.
   */
  'subject.set': takes(work.extend({ name: z.string().trim().max(300).nullable(), by: personSchema })).returns(),
  /** The handbook's subjects, by any of their names. */
  'subject.search': takes(z.object({ query: z.string().max(300) })).returns<WorkSubject[]>(),
  'works.readNote': takes(work).returns<string>(),
  'works.writeNote': takes(work.extend({ text: z.string().trim().max(20_000), by: personSchema })).returns(),
}
