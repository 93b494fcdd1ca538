import type { BirpcReturn } from 'birpc'
import { DEVICE_NAMES, type DeviceChoice } from '#shared/api/models.ts'
import type { Device, UserSettings } from '#shared/api/settings.ts'
import { Problem } from '#shared/problem.ts'
import { startProcess, type TaskProcess } from '#platform/jobs/processes.ts'
import { chooseDevice, CPU, providerError, toDeviceChoice } from './devices.ts'
import type { DeviceTasks } from './self-test.ts'

/** `now` is for what a person is waiting for: it goes ahead of `background` work, between batches. */
export type Urgency = 'now' | 'background'

type Remote<Tasks extends object> = BirpcReturn<Tasks, object>

const IDLE_TIMEOUT_MS = 5 * 60_000

/** The engine's handle on the process that runs models, which starts on demand and ends after a long idle time. */
export class ModelWorker {
  readonly #script: URL
  readonly #readDeviceSetting: () => UserSettings['device']
  readonly #onDeviceChosen: (choice: DeviceChoice) => void
  readonly #waiting: Record<Urgency, (() => void)[]> = { now: [], background: [] }
  /** Set when there is a window, which would otherwise lag while a model uses every core. */
  runsAtLowPriority = false
  /** Where quantised weights are kept. Without it, they are quantised at each load. */
  preparedFolder: string | undefined
  #busy = false
  #idleTimer: NodeJS.Timeout | undefined
  #process: TaskProcess<object> | undefined
  #chosenDevice: { deviceSetting: UserSettings['device']; choice: DeviceChoice } | undefined

  constructor(
    script: URL,
    readDeviceSetting: () => UserSettings['device'],
    onDeviceChosen: (choice: DeviceChoice) => void = () => {},
  ) {
    this.#script = script
    this.#readDeviceSetting = readDeviceSetting
    this.#onDeviceChosen = onDeviceChosen
  }

  device(): Promise<DeviceChoice> {
    return this.#runExclusively('now', () => this.#chooseDevice())
  }

  /** The devices are raced again before the next call. */
  forgetDevice(): void {
    this.#chosenDevice = undefined
  }

  /** Pictures in one background call. A small batch limits how long a search waits, and how much a crash loses. */
  async batchSize(): Promise<number> {
    return (await this.device()).device === 'cpu' ? 8 : 32
  }

  /** Calls the worker when its turn comes. If a GPU fails or the process dies, the call is repeated on the CPU. */
  run<Tasks extends object, Result>(urgency: Urgency, call: (tasks: Remote<Tasks>, device: Device) => Promise<Result>) {
    return this.#runExclusively(urgency, async () => {
      const { device, trials } = await this.#chooseDevice()
      const tasks = this.#connect<Tasks>()
      try {
        return await call(tasks, device)
      } catch (error) {
        const hasWorkerDied = tasks.$closed
        const isGpuSuspect = device !== 'cpu' && !(error instanceof Problem)
        if (!hasWorkerDied && !isGpuSuspect) throw error
        this.stop()
        const cause = hasWorkerDied ? 'its process stopped' : providerError(error)
        const reason = `${DEVICE_NAMES[device]} failed while it was working: ${cause}.`
        if (device !== 'cpu') this.#recordDevice(toDeviceChoice(CPU, reason, trials))
        return call(this.#connect<Tasks>(), 'cpu')
      }
    })
  }

  /** Ends the process, and so frees its models. */
  stop(): void {
    clearTimeout(this.#idleTimer)
    this.#process?.stop()
    this.#process = undefined
  }

  async #runExclusively<Result>(urgency: Urgency, work: () => Promise<Result>): Promise<Result> {
    if (this.#busy) await new Promise<void>((resume) => this.#waiting[urgency].push(resume))
    this.#busy = true
    clearTimeout(this.#idleTimer)
    try {
      return await work()
    } finally {
      const next = this.#waiting.now.shift() ?? this.#waiting.background.shift()
      this.#busy = next !== undefined
      if (next) next()
      else this.#idleTimer = setTimeout(() => this.stop(), IDLE_TIMEOUT_MS).unref()
    }
  }

  async #chooseDevice(): Promise<DeviceChoice> {
    const deviceSetting = this.#readDeviceSetting()
    if (this.#chosenDevice?.deviceSetting === deviceSetting) return this.#chosenDevice.choice
    this.stop()
    const builtIn = await this.#connect<DeviceTasks>().builtInDevices()
    const choice = await chooseDevice(deviceSetting, builtIn, (...tried) =>
      this.#connect<DeviceTasks>().selfTest(...tried),
    )
    await this.#connect<DeviceTasks>().useAdapter(choice.adapter ?? 0)
    return this.#recordDevice(choice)
  }

  #recordDevice(choice: DeviceChoice): DeviceChoice {
    this.#chosenDevice = { deviceSetting: this.#readDeviceSetting(), choice }
    this.#onDeviceChosen(choice)
    return choice
  }

  /** Starts the process if it is not running. */
  #connect<Tasks extends object>(): Remote<Tasks> {
    if (!this.#process || this.#process.tasks.$closed) {
      const started = startProcess<DeviceTasks>(this.#script, this.runsAtLowPriority)
      // Calls arrive in order. If the process dies first, the next call reports it.
      const adapter = this.#chosenDevice?.choice.adapter ?? 0
      void Promise.allSettled([
        started.tasks.useAdapter(adapter),
        started.tasks.keepPreparedWeightsIn(this.preparedFolder),
      ])
      this.#process = started
    }
    return this.#process.tasks as Remote<Tasks>
  }
}
