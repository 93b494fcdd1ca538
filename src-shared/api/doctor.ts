import { z } from 'zod'
import { takes } from './contract.ts'
import type { Job } from './jobs.ts'
import type { DeviceChoice, DeviceTrial } from './models.ts'
import { type Device, DEVICES } from './settings.ts'

/** A neural network's output on a GPU, compared with the CPU's on a fixed input. */
export interface NetCheck {
  net: string
  /** Whether the output matched the CPU's. */
  agrees: boolean
  /** Cosine similarity to the CPU's fp32 output. Null if the network could not be run. */
  cosine: number | null
  /** Operators that the GPU does not support, which fall back to the CPU. */
  onCpu: string[]
}

export interface Checkup {
  versions: Record<string, string>
  folders: { name: string; path: string; isWritable: boolean; freeBytes: number | null }[]
  /** Names of the active models that are not downloaded. */
  missingModels: string[]
  devices: DeviceTrial[]
  /** The device in use, and why. */
  choice: DeviceChoice
  /** Whether onnxruntime has CUDA for this system, and it has not been added. */
  canAddCuda: boolean
  /** The GPU that `nets` were checked on. When it is null, `nets` is empty. */
  netsOn: Device | null
  nets: NetCheck[]
  advice: string[]
}

const checkupSchema = z.object({ device: z.enum(DEVICES).exclude(['cpu']).optional() })
export type CheckupRequest = z.infer<typeof checkupSchema>

export const doctorCalls = {
  /** Checks the networks on `device`, or else on the GPU that is in use. */
  'doctor.examine': takes(checkupSchema).returns<Job<Checkup>>(),
  /** Downloads onnxruntime's CUDA provider into the program's folder. */
  'doctor.addCuda': takes(z.void()).returns<Job<void>>(),
}
