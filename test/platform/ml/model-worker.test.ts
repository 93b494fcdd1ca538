import { expect, onTestFinished, test, vi } from 'vitest'
import { ModelWorker } from '#platform/ml/runtime/worker.ts'

function startWorker() {
  const script = new URL('../../support/failing-worker.ts', import.meta.url)
  const worker = new ModelWorker(
    script,
    () => 'auto',
    () => {},
  )
  onTestFinished(() => worker.stop())
  return worker
}

test('when a GPU takes the worker down, the call is repeated on the CPU', async () => {
  const worker = startWorker()
  expect((await worker.device()).device).toBe('webgpu')
  expect(await worker.run('now', (tasks, device) => tasks.crashOnGpu(device))).toBe('done on the CPU')
  expect(await worker.device()).toMatchObject({
    device: 'cpu',
    reason: 'WebGPU failed while it was working: its process stopped.',
  })
})

test('a call that always kills the worker fails, and the next one is served', async () => {
  const worker = startWorker()
  await expect(worker.run('now', (tasks) => tasks.crash())).rejects.toThrow(/runs models stopped/)
  await expect(worker.run('now', (tasks) => tasks.quit())).rejects.toThrow(/stopped \(exit code 1\)\. Try again/)
  expect(await worker.run('now', (tasks) => tasks.echo(1))).toBe(1)
})

test('what a person waits for goes ahead of background work', async () => {
  const worker = startWorker()
  const order = []
  const run = (urgency, name) => worker.run(urgency, async (tasks) => order.push(await tasks.echo(name)))
  await Promise.all([run('background', 'batch 1'), run('background', 'batch 2'), run('now', 'search')])
  expect(order).toEqual(['batch 1', 'search', 'batch 2'])
})

test('an idle worker ends, and so frees its models, but keeps its choice of device', async () => {
  const worker = startWorker()
  const pid = () => worker.run('now', (tasks) => tasks.pid())
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => vi.useRealTimers())
  const first = await pid()
  vi.advanceTimersByTime(4 * 60_000)
  expect(await pid()).toBe(first)
  vi.advanceTimersByTime(4 * 60_000)
  expect(await pid()).toBe(first)
  vi.advanceTimersByTime(6 * 60_000)
  expect(await pid()).not.toBe(first)
  expect(await worker.batchSize()).toBe(32)
})
