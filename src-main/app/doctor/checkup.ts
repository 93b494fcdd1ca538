// `docent doctor`: gathers the versions, folders, devices and model checks that a set-up or a bug report needs.
import { accessSync, constants, existsSync, statfsSync } from 'node:fs'
import { arch, cpus, release, totalmem, type } from 'node:os'
import { dirname } from 'node:path'
import type { Checkup, CheckupRequest } from '#shared/api/doctor.ts'
import type { DeviceChoice, DeviceTrial } from '#shared/api/models.ts'
import type { Device } from '#shared/api/settings.ts'
import { formatFileSize } from '#shared/text.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import { createPublishedModels, listMissingModels } from '#platform/ml/published/registry.ts'
import { canAddCuda } from '#platform/ml/runtime/cuda.ts'
import { tryDevice } from '#platform/ml/runtime/devices.ts'
import type { DeviceTasks, SelfTestResult } from '#platform/ml/runtime/self-test.ts'
import type { ModelWorker } from '#platform/ml/runtime/worker.ts'
import { sql } from '#platform/project/database.ts'
import type { Home } from '#platform/project/home.ts'
import { imagingVersion } from '#data/catalogue/pictures/imaging.ts'
import packageJson from '../../../package.json' with { type: 'json' }
import { buildAdvice } from './advice.ts'
import type { DoctorTasks } from './model-tasks.ts'
import { tryNets } from './try-nets.ts'

function checkFolder(name: string, path: string): Checkup['folders'][number] {
  let existingAncestor = path
  while (!existsSync(existingAncestor) && dirname(existingAncestor) !== existingAncestor)
    existingAncestor = dirname(existingAncestor)
  try {
    accessSync(existingAncestor, constants.W_OK)
    const { bavail: freeBlocks, bsize: blockSize } = statfsSync(existingAncestor)
    return { name, path, isWritable: true, freeBytes: freeBlocks * blockSize }
  } catch {
    return { name, path, isWritable: false, freeBytes: null }
  }
}

async function tryDevices(worker: ModelWorker, requestedDevice: Device | undefined): Promise<DeviceTrial[]> {
  const selfTest = (device: Device, adapter?: number) =>
    worker.run<DeviceTasks, SelfTestResult>('now', (tasks) => tasks.selfTest(device, adapter))
  const cpuResult = await selfTest('cpu')
  const trials: DeviceTrial[] = [
    { device: 'cpu', usable: true, note: `ran the self-test in ${cpuResult.milliseconds.toFixed(0)} ms` },
  ]
  for (const device of await worker.run<DeviceTasks, Device[]>('now', (tasks) => tasks.builtInDevices()))
    if (device !== 'cpu') trials.push(await tryDevice(device, cpuResult, selfTest, device === requestedDevice))
  return trials
}

/** `worker` must be a dedicated one, so that a driver's crash takes no other work down with it. */
export async function runCheckup(
  { home, worker, choice }: { home: Home; worker: ModelWorker; choice: DeviceChoice },
  { device: requestedDevice }: CheckupRequest,
  report: ReportProgress,
): Promise<Checkup> {
  report({ stage: 'Trying the devices', done: 0, total: 1, unit: 'parts' })
  const versions = {
    Docent: packageJson.version,
    Node: process.versions.node,
    onnxruntime: await worker.run<DoctorTasks, string>('now', (tasks) => tasks.runtimeVersion()),
    SQLite: String(sql(home.db, 'SELECT sqlite_version()').pluck().get()),
    libvips: imagingVersion(),
    System: `${type()} ${release()} ${arch()}`,
    Processor: `${cpus()[0]?.model.trim()}, with ${formatFileSize(totalmem())} of memory`,
  }
  const devices = await tryDevices(worker, requestedDevice)
  const gpuInUse = choice.device === 'cpu' ? null : choice.device
  // The nets are tried on the requested device if it works, and by default on the GPU in use.
  const usableTrial = devices.find(({ device, usable }) => device === requestedDevice && usable)
  const netDevice = requestedDevice ? (usableTrial?.device ?? null) : gpuInUse
  const { adapter = 0 } = devices.find(({ device }) => device === netDevice) ?? {}
  await worker.run<DeviceTasks, void>('now', (tasks) => tasks.useAdapter(adapter))
  const results = {
    versions,
    folders: [checkFolder('Settings, library and log', home.folder), checkFolder('Models', home.modelsFolder)],
    missingModels: listMissingModels(home),
    devices,
    choice,
    canAddCuda: canAddCuda(),
    netsOn: netDevice,
    nets: netDevice ? await tryNets(worker, createPublishedModels(home), netDevice, report) : [],
  }
  return { ...results, advice: buildAdvice(results) }
}
