// The whole contract between the engine and its two clients, the window and the command line.
import type { z } from 'zod'
import { analyseCalls } from './analyse.ts'
import { annotateCalls } from './annotate.ts'
import { annotationFileCalls } from './annotation-files.ts'
import { backupCalls } from './backup.ts'
import { campaignCalls } from './campaigns.ts'
import { catalogueCalls } from './catalogue.ts'
import { composeCalls } from './compose.ts'
import { describeCalls } from './describe.ts'
import { doctorCalls } from './doctor.ts'
import { documentCalls } from './documents.ts'
import { editCalls } from './edits.ts'
import { evaluateCalls } from './evaluate.ts'
import { explainCalls } from './explain.ts'
import { factCalls } from './facts.ts'
import { importCalls } from './import.ts'
import { type Job, jobCalls } from './jobs.ts'
import { libraryCalls } from './library.ts'
import { lookupCalls } from './lookup.ts'
import { type DeviceChoice, modelCalls } from './models.ts'
import { projectCalls, type ProjectInfo } from './project.ts'
import { publishCalls } from './publish.ts'
import { recognitionCalls } from './recognition.ts'
import { recordCalls } from './records.ts'
import { retrieveCalls } from './retrieve.ts'
import { reviewCalls } from './review.ts'
import { searchCalls } from './search.ts'
import { setCalls } from './sets.ts'
import { settingsCalls } from './settings.ts'
import { thingCalls } from './things.ts'
import { trainCalls } from './train.ts'
import { translateCalls } from './translate.ts'

export const calls = {
  ...settingsCalls,
  ...projectCalls,
  ...jobCalls,
  ...modelCalls,
  ...catalogueCalls,
  ...importCalls,
  ...recordCalls,
  ...publishCalls,
  ...backupCalls,
  ...libraryCalls,
  ...analyseCalls,
  ...recognitionCalls,
  ...retrieveCalls,
  ...annotateCalls,
  ...campaignCalls,
  ...evaluateCalls,
  ...lookupCalls,
  ...thingCalls,
  ...describeCalls,
  ...composeCalls,
  ...factCalls,
  ...documentCalls,
  ...reviewCalls,
  ...translateCalls,
  ...editCalls,
  ...setCalls,
  ...explainCalls,
  ...searchCalls,
  ...annotationFileCalls,
  ...trainCalls,
  ...doctorCalls,
}

type Calls = typeof calls
export type CallName = keyof Calls
type Result<Name extends CallName> = NonNullable<Calls[Name]['result']>['type']
type Input<Name extends CallName> = z.input<Calls[Name]['input']>

/** Calls the engine by name, with typed input and result. */
export type Ask = <Name extends CallName>(
  name: Name,
  ...input: undefined extends Input<Name> ? [] : [Input<Name>]
) => Promise<Result<Name>>

/** The engine's implementation of every call. Input has already been validated against its schema. */
export type Handlers = {
  [Name in CallName]: (input: z.output<Calls[Name]['input']>) => Result<Name> | Promise<Result<Name>>
}

/** Events that the engine pushes to its clients. */
export type EngineEvent =
  | { type: 'job'; job: Job }
  | { type: 'project'; project: ProjectInfo | null }
  | { type: 'device'; choice: DeviceChoice }
