// Turns the results of `docent doctor` into steps that the user can take.
import type { Checkup } from '#shared/api/doctor.ts'
import { formatFileSize } from '#shared/text.ts'

/** Room for the models and a library. */
const MIN_FREE_BYTES = 5e9

const GPU_SETUP_ADVICE: Partial<Record<NodeJS.Platform, string[]>> = {
  linux: [
    'For WebGPU, install the Vulkan driver of your graphics card: on Debian or Ubuntu, libvulkan1 with mesa-vulkan-drivers (AMD, Intel) or NVIDIA’s own.',
    'For CUDA, install NVIDIA’s CUDA 13 and cuDNN 9. Then choose Add CUDA in Help › Check This Computer, or run "docent doctor --add-cuda".',
  ],
  win32: ['For DirectML or WebGPU, update your graphics driver. The card must support DirectX 12.'],
  darwin: ['Core ML and WebGPU come with macOS. If neither works, update macOS.'],
}

export function buildAdvice(
  { folders, missingModels, choice: deviceChoice, nets }: Omit<Checkup, 'advice'>,
  platform = process.platform,
): string[] {
  const advice = folders.flatMap(({ path, isWritable, freeBytes }) => {
    if (!isWritable) return `Make ${path} writable, or name another folder in DOCENT_HOME or DOCENT_MODELS.`
    if ((freeBytes ?? Infinity) >= MIN_FREE_BYTES) return []
    return `Free some space for ${path}: Docent may need ${formatFileSize(MIN_FREE_BYTES)}.`
  })
  if (missingModels.length)
    advice.push(
      'Docent offers each model when it first needs it. To have them now, download them in Library, or run "docent models download".',
    )
  if (deviceChoice.device === 'cpu')
    advice.push('Docent needs no GPU, though one may be quicker.', ...(GPU_SETUP_ADVICE[platform] ?? []))
  else if (nets.some(({ agrees: agreesWithCpu }) => !agreesWithCpu))
    advice.push('A net went wrong on the GPU. Choose the CPU in Library, or run "docent settings --device cpu".')
  return advice
}
