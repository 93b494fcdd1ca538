import { z } from 'zod'
import type { ModelRole } from '../model-roles.ts'
import { formatFileSize } from '../text.ts'
import { takes } from './contract.ts'
import type { Job } from './jobs.ts'
import type { Device } from './settings.ts'

export type { ModelRole }

export interface ModelInfo {
  name: string
  role: ModelRole
  purpose: string
  licence: string
  /** On the disk. */
  bytes: number
  /** More than `bytes` for a model that is converted once it has arrived. */
  downloadBytes: number
  installed: boolean
  /** Set while a download that is running or queued has yet to fetch it. */
  isComing?: boolean
  /** Whether this is the model in use for its role. */
  active: boolean
  /** Downloaded only when asked for by name, and never reported as missing. */
  optional: boolean
}

/** What to say before a model that is converted is downloaded. Empty for any other. */
export const describeConversion = ({ name, bytes, downloadBytes }: ModelInfo) =>
  downloadBytes === bytes
    ? ''
    : `${name} is converted once, which needs ${formatFileSize(downloadBytes + bytes)} of free space, and then takes ${formatFileSize(bytes)}.`

/** The result of a device's self-test, compared with the CPU's. */
export interface DeviceTrial {
  device: Device
  /** Which of the computer's graphics adapters, for a device that can choose. They count from 0. */
  adapter?: number
  usable: boolean
  note: string
}

export interface DeviceChoice extends Pick<DeviceTrial, 'device' | 'adapter'> {
  label: string
  reason: string
  trials: DeviceTrial[]
}

export const DEVICE_NAMES: Record<Device, string> = {
  cuda: 'CUDA',
  dml: 'DirectML',
  coreml: 'Core ML',
  webgpu: 'WebGPU',
  cpu: 'CPU',
}

export const modelCalls = {
  'models.list': takes(z.void()).returns<ModelInfo[]>(),
  /** With no names, downloads every standard model that is missing and not optional. */
  'models.download': takes(z.object({ names: z.array(z.string()).default([]) })).returns<Job<string[]>>(),
  /** `folder` may also be a GGUF file. */
  'models.add': takes(z.object({ folder: z.string() })).returns<Job<string>>(),
  'models.use': takes(z.object({ name: z.string() })).returns(),
  /** The first call runs the self-test on the devices. */
  'models.device': takes(z.void()).returns<DeviceChoice>(),
}
