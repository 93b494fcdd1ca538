// Chooses the device that runs models, by comparing each one's self-test with the CPU's.
import { availableParallelism } from 'node:os'
import { DEVICE_NAMES, type DeviceChoice, type DeviceTrial } from '#shared/api/models.ts'
import type { Device, UserSettings } from '#shared/api/settings.ts'
import { itemAt } from '#shared/lists.ts'
import { messageOf } from '#shared/problem.ts'
import { formatCount } from '#shared/text.ts'
import { dot, toUnitVector } from '#shared/vectors.ts'
import type { SelfTestResult } from './self-test.ts'

/** The lowest cosine similarity with the CPU's output that counts as the same answer. */
const MIN_COSINE = 0.9999
/** A device must beat the CPU by this factor, since the fp32 self-test understates the CPU's speed in 8 bits. */
const MIN_SPEEDUP = 1.5

function compareWithCpu(result: SelfTestResult, cpuResult: SelfTestResult, isUserChoice: boolean) {
  // The comparison is negated so that NaN fails it.
  if (!(dot(toUnitVector(result.output), toUnitVector(cpuResult.output)) >= MIN_COSINE)) {
    return { usable: false, note: 'gave a different answer from the CPU' }
  }
  const speedup = cpuResult.milliseconds / result.milliseconds
  const note = `gave the CPU’s answer at ${speedup.toFixed(speedup < 1 ? 2 : 1)} times its speed`
  return { usable: isUserChoice || speedup >= MIN_SPEEDUP, note }
}

type RunSelfTest = (device: Device, adapter?: number) => Promise<SelfTestResult>
type TimedTrial = DeviceTrial & { milliseconds: number }

/** A laptop's first adapter is its weaker one. onnxruntime cannot list them, so they are tried until one is missing. */
const MAX_ADAPTERS: Partial<Record<Device, number>> = { cuda: 4, dml: 4 }

/** The first line of onnxruntime's message, less the place in its source. */
export function providerError(error: unknown): string {
  const [line = ''] = messageOf(error).split(/[\r\n]/)
  return line.replace(/^.*\[ONNXRuntimeError\] : \d+ : \w+ : |^.* was false\. /, '').replace(/[. ]+$/, '')
}

const fastestUsable = (trials: TimedTrial[]) =>
  trials.filter(({ usable }) => usable).sort((a, b) => a.milliseconds - b.milliseconds)[0]

/** The trial of a device's fastest adapter. `isUserChoice` makes a device usable however slow it is. */
export async function tryDevice(
  device: Device,
  cpuResult: SelfTestResult,
  selfTest: RunSelfTest,
  isUserChoice = false,
): Promise<TimedTrial> {
  const trials: TimedTrial[] = []
  for (let adapter = 0; adapter < (MAX_ADAPTERS[device] ?? 1); adapter++) {
    try {
      const result = await selfTest(device, adapter)
      trials.push({
        device,
        adapter,
        milliseconds: result.milliseconds,
        ...compareWithCpu(result, cpuResult, isUserChoice),
      })
    } catch (error) {
      trials.push({ device, milliseconds: 0, usable: false, note: `is not available: ${providerError(error)}` })
      // A first adapter may be too old for the device, and the second not.
      if (adapter) break
    }
  }
  return fastestUsable(trials) ?? itemAt(trials, 0)
}

export const CPU = { device: 'cpu' } as const

export function toDeviceChoice(
  { device, adapter }: Pick<DeviceTrial, 'device' | 'adapter'>,
  reason: string,
  trials: DeviceTrial[],
): DeviceChoice {
  const gpuLabel = `${DEVICE_NAMES[device]}${adapter ? `, adapter ${adapter + 1}` : ''}`
  const label = device === 'cpu' ? `CPU, ${formatCount(availableParallelism(), 'thread')}` : gpuLabel
  return { device, ...(adapter && { adapter }), label, reason, trials }
}

/** Takes the fastest device that gives the CPU's answer and beats it, or the user's choice if it gives that answer. */
export async function chooseDevice(
  preference: UserSettings['device'],
  builtInDevices: Device[],
  selfTest: RunSelfTest,
): Promise<DeviceChoice> {
  if (preference === 'cpu') return toDeviceChoice(CPU, 'You chose it.', [])
  const cpuResult = await selfTest('cpu')
  const trials: TimedTrial[] = []
  for (const device of preference === 'auto' ? builtInDevices.filter((device) => device !== 'cpu') : [preference])
    trials.push(await tryDevice(device, cpuResult, selfTest, preference === device))
  const winner = fastestUsable(trials)
  if (winner) return toDeviceChoice(winner, `It ${winner.note}.`, trials)
  const reasons = trials.map(({ device, note }) => `${DEVICE_NAMES[device]} ${note}.`)
  return toDeviceChoice(CPU, reasons.join(' ') || 'No other device was found.', trials)
}
