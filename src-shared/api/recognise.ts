import { z } from 'zod'
import { takes } from './contract.ts'
import type { Job } from './jobs.ts'

export const ATTRIBUTES = ['type', 'school', 'timeframe', 'author'] as const
export type Attribute = (typeof ATTRIBUTES)[number]

export interface Guess {
  /** Spelled as in the catalogue, where the catalogue has it. */
  value: string
  confidence: number
}

export type SubjectGroup = 'story' | 'figure' | 'place' | 'thing'

export interface Subject {
  group: SubjectGroup
  /** As a sentence would say it: `a windmill`. */
  phrase: string
  /** Its Wikipedia title. */
  title: string
  confidence: number
}

/** What a model makes of a picture. Lists are best first. */
export interface Prediction {
  model: string
  attributes: Record<Attribute, Guess[]>
  /** The kind of picture in our own words, whatever the catalogue's types are: `a still life`. */
  scene: Guess
  subjects: Subject[]
}

export interface Swatch {
  /** `#rrggbb` */
  colour: string
  /** Of the picture's area. */
  share: number
}

export interface AnalysisReport {
  /** Distinct pictures whose vectors were computed in this run, and those that had them already. */
  analysed: number
  unchanged: number
  problems: string[]
}

export const recogniseCalls = {
  'analyse.start': takes(z.object({ only: z.literal('vectors').optional() })).returns<Job<AnalysisReport>>(),
  /** How many pictures have no prediction yet. */
  'analyse.pending': takes(z.void()).returns<number>(),
  'analyse.read': takes(z.object({ work: z.string() })).returns<{ palette: Swatch[]; prediction: Prediction | null }>(),
}
