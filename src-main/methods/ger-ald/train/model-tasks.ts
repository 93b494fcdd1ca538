// The steps that the model worker runs before a recogniser is trained.
import { initDecoderFromTeacher } from './decoder-init.ts'
import { fitFeatureSpace, maxCosines } from './feature-space.ts'
import { makeCodes } from './make-codes.ts'

export const recogniserPreparationTasks = { makeCodes, maxCosines, fitFeatureSpace, initDecoderFromTeacher }
export type RecogniserPreparationTasks = typeof recogniserPreparationTasks
