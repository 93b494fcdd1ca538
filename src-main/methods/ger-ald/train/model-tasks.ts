// The steps that the model worker runs before a recogniser is trained.
import { initDecoderFromTeacher } from './decoder-init.ts'
import { layGroundwork, maxCosines } from './groundwork.ts'
import { makeCodes } from './make-codes.ts'

export const recogniserPreparationTasks = { makeCodes, maxCosines, layGroundwork, initDecoderFromTeacher }
export type RecogniserPreparationTasks = typeof recogniserPreparationTasks
