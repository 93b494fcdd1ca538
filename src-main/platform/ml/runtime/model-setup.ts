import type { Device } from '#shared/api/settings.ts'
import type { Precision } from '../graph/weights.ts'

/** Which model to run, on which device and at what precision. */
export interface ModelSetup {
  folder: string
  device: Device
  /** `faster` means whichever precision runs faster on the device, which precision.ts measures. */
  precision: Precision | 'faster'
  /** For a long job, in which the rate matters more than memory or the wait for one result. */
  isBulk?: boolean
}

export function defaultModelSetup(device: Device, folder: string): ModelSetup {
  return { folder, device, precision: 'faster' }
}
