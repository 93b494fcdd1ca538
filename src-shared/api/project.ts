import { z } from 'zod'
import { takes } from './contract.ts'

export interface ProjectInfo {
  folder: string
  name: string
  works: number
  /** Why nothing can be saved, or null when it can. */
  readOnly: string | null
  /** Why the folder is an unsafe place for a project, or null. */
  warning: string | null
  /** Whether the project has its own article library, as the sample does. */
  ownLibrary: boolean
  /** The annotator's name, if the project was opened from a pack and is only for judging. */
  packFor: string | null
}

/** What a step changed. A `run` is an imported one, `maker` is a maker's article, and `note` is a note on a maker or a work. */
const STEP_KINDS = [
  'judgement',
  'ruling',
  'link',
  'comment',
  'run',
  'maker',
  'text',
  'fact',
  'note',
  'suggestion',
  'record',
  'wording',
  'set',
] as const

/** An action that can be undone. */
export interface UndoStep {
  kind: (typeof STEP_KINDS)[number]
  summary: string
  /** Where the change was made, so that the window can go there. Empty if it concerns no single work. Stored as is. */
  place: { work?: string; article?: string; by?: string; campaign?: string | undefined; round?: string | undefined }
}

const folder = z.string().min(1)
const stepFilterSchema = z.object({
  kind: z.union([z.enum(STEP_KINDS), z.array(z.enum(STEP_KINDS))]).optional(),
  /** Skips steps that changed many works, such as an import. */
  onOneWork: z.boolean().optional(),
  /** Matches only this person's steps in this round of this campaign. For an import, all three are null. */
  within: z
    .object({ by: z.string().nullable(), campaign: z.string().nullable(), round: z.string().nullable() })
    .optional(),
})
export type StepFilter = z.infer<typeof stepFilterSchema>

export const projectCalls = {
  'project.current': takes(z.void()).returns<ProjectInfo | null>(),
  'project.create': takes(z.object({ folder })).returns<ProjectInfo>(),
  /** With `reading`, the project opens read-only and is not locked, so another program can write to it. */
  'project.open': takes(z.object({ folder, reading: z.boolean().default(false) })).returns<ProjectInfo>(),
  /** Opens the sample project, creating it first if need be, by default in the user's data folder. */
  'project.openSample': takes(z.object({ folder: folder.optional() })).returns<ProjectInfo>(),
  /** Opens a second sample, of two dozen famous paintings. Their articles must have been fetched. */
  'project.openFamous': takes(z.object({ folder: folder.optional() })).returns<ProjectInfo>(),
  'project.close': takes(z.void()).returns(),
  'project.undo': takes(stepFilterSchema).returns<UndoStep | null>(),
  'project.redo': takes(stepFilterSchema).returns<UndoStep | null>(),
}
