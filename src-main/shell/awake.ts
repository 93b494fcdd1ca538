import { powerSaveBlocker } from 'electron'
import type { WindowEvent } from '#shared/bridge.ts'

const running = new Set<string>()
let blocker: number | undefined

/** The computer stays awake while a job runs. Its screen may still go dark. */
export function keepAwake(event: WindowEvent): void {
  if (event.type === 'restarted') running.clear()
  if (event.type === 'job') running[event.job.state === 'running' ? 'add' : 'delete'](event.job.id)
  if (running.size) blocker ??= powerSaveBlocker.start('prevent-app-suspension')
  else if (blocker !== undefined) {
    powerSaveBlocker.stop(blocker)
    blocker = undefined
  }
}
