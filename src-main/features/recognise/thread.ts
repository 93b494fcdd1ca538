import { serveThread } from '../../jobs/threads.ts'
import { viewOf } from './same-work/keypoints.ts'
import { fit } from './same-work/verify.ts'
import { findFrames, squaresOf } from './same-work/windows.ts'

const tasks = { findFrames, squaresOf, viewOf, fit }
export type ComparingTasks = typeof tasks

serveThread(tasks)
