import { Option } from 'commander'
import type { CheckupRequest } from '#shared/api/doctor.ts'
import { DEVICES } from '#shared/api/settings.ts'
import { checkupText } from '#shared/checkup.ts'
import { CliCommand } from '../session.ts'

const GPUS = DEVICES.filter((device) => device !== 'cpu')

export const doctorCommand = new CliCommand('doctor')
  .description('report versions, folders and devices, and try every net on the GPU')
  .addOption(new Option('--device <name>', 'try the nets on this device, even if it is not in use').choices(GPUS))
  .option('--add-cuda', 'first download onnxruntime’s CUDA provider from Microsoft, for an NVIDIA card on Linux')
  .sessionAction(
    async ({ ask, waitForJob, print }, { addCuda, ...request }: CheckupRequest & { addCuda?: boolean }) => {
      if (addCuda) await waitForJob(ask('doctor.addCuda'))
      const checkup = await waitForJob(ask('doctor.examine', request))
      print(checkup, checkupText(checkup))
      const isHealthy =
        checkup.nets.every(({ agrees }) => agrees) && checkup.folders.every((folder) => folder.isWritable)
      if (!isHealthy || (request.device && !checkup.netsOn)) process.exitCode = 1
    },
  )
