// One lane of a batch session. onnxruntime blocks the thread that calls it, so each lane has its own.
import assert from 'node:assert'
import { serveThread } from '#platform/jobs/threads.ts'
import { type OnnxModel, type OnnxSession, openModel } from './session.ts'

let session: OnnxSession<'output'> | undefined

const tasks = {
  async open(model: OnnxModel<'output'>, cores: number): Promise<void> {
    session = await openModel(model, cores)
  },
  async run(input: Float32Array | Uint8Array): Promise<Float32Array> {
    assert(session, 'The lane is not open.')
    return (await session({ input })).output
  },
  close: async () => session?.close(),
}
export type LaneTasks = typeof tasks

serveThread(tasks)
