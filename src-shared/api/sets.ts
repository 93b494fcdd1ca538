import { z } from 'zod'
import { setNameSchema, takes } from './contract.ts'
import type { WorkState } from './review.ts'

/** A named, ordered selection of works, such as an exhibition or a room. */
export interface SetSummary {
  name: string
  works: number
  /** How many of its works are in each state. */
  states: Record<WorkState, number>
}

export const LABEL_STATES = { none: 'None', draft: 'Draft', edited: 'Edited', lapsed: 'Lapsed', approved: 'Approved' }
export type LabelState = keyof typeof LABEL_STATES

export interface SetProgress {
  name: string
  /** English, and every language in which one of its works has a text. */
  languages: string[]
  /** In the set's order. `labels` has the state of the wall label in each language. */
  works: {
    id: string
    title: string
    byline: string
    state: WorkState
    labels: Record<string, LabelState>
    comments: number
  }[]
}

const set = z.object({ name: setNameSchema })
const works = z.array(z.string())

/** Each change can be undone. */
export const setCalls = {
  'sets.list': takes(z.void()).returns<SetSummary[]>(),
  /** A name is found in any case. The result has it as it was given to the set. */
  'sets.read': takes(set).returns<{ name: string; works: string[] }>(),
  'sets.progress': takes(set).returns<SetProgress>(),
  'sets.create': takes(set.extend({ works })).returns(),
  /** Puts works at a position, counted from 1, or else at the end. Those that the set has already are moved there. */
  'sets.add': takes(set.extend({ works, position: z.int().min(1).optional() })).returns(),
  /** The works stay in the project. */
  'sets.remove': takes(set.extend({ works })).returns(),
  'sets.rename': takes(set.extend({ to: setNameSchema })).returns(),
  'sets.delete': takes(set).returns(),
}
