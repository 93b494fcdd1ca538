// Entry point of the child process that runs the neural networks. Each method that needs it lists its tasks here.
import assert from 'node:assert'
import { serveProcess } from '#platform/jobs/processes.ts'
import { deviceTasks } from '#platform/ml/runtime/self-test.ts'
import { trainingCalls } from '#platform/ml/train/worker-calls.ts'
import { captionTasks } from '#methods/captions/model-tasks.ts'
import { encoderTasks } from '#methods/embeddings/model-tasks.ts'
import { decoderTasks } from '#methods/ger-ald/recogniser/model-tasks.ts'
import { recogniserPreparationTasks } from '#methods/ger-ald/train/model-tasks.ts'
import { languageTasks } from '#methods/language/model-tasks.ts'
import { imageMatcherTasks } from '#methods/matching/model-tasks.ts'
import { explainTasks } from '#methods/topic-decoder/model-tasks.ts'
import { doctorTasks } from '#app/doctor/model-tasks.ts'

const tasks = [
  deviceTasks,
  doctorTasks,
  encoderTasks,
  imageMatcherTasks,
  captionTasks,
  languageTasks,
  explainTasks,
  decoderTasks,
  recogniserPreparationTasks,
  trainingCalls,
].flatMap((methodTasks) => Object.entries(methodTasks))
const tasksByName = Object.fromEntries(tasks)
assert.equal(Object.keys(tasksByName).length, tasks.length, 'Two methods give a task the same name.')

serveProcess(tasksByName)
