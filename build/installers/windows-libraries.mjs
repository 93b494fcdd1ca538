// Sees that every native module in a Windows package can load on a computer that has only Windows.
import { copyFileSync, existsSync, readdirSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { attempt, onPath, TOOLS } from '../processes.mjs'
import { readPe } from './pe.mjs'

/** In every Windows 10 and 11, as are the API sets `api-ms-win-*`. Add a name only if a fresh Windows has it. */
const OF_WINDOWS = new Set(
  `advapi32 bcrypt bcryptprimitives crypt32 d3d12 dbghelp dnsapi dxgi iphlpapi kernel32 ntdll ole32 oleaut32 setupapi
  shell32 shlwapi user32 userenv winhttp winmm ws2_32`
    .split(/\s+/)
    .map((name) => `${name}.dll`),
)
const isOfWindows = (library) => OF_WINDOWS.has(library) || library.startsWith('api-ms-win-')

/** A graphics driver brings it. Without it, llama.cpp's Vulkan build fails to load, and its CPU build is taken. */
const isOfDriver = (library) => library === 'vulkan-1.dll'

/** It must be at least as new as the compiler that built onnxruntime. */
const CONDA_RUNTIME = '14.51.36247'

/** A folder with Microsoft's Visual C++ runtime: Visual Studio's own where its prompt names one, else conda-forge's. */
export function findRuntime(arch) {
  const studio = join(process.env.VCToolsRedistDir ?? '', arch)
  const crt = process.env.VCToolsRedistDir && readdirSync(studio).find((name) => name.endsWith('.CRT'))
  if (crt) return join(studio, crt)
  const folder = join(TOOLS, `vc-runtime-${CONDA_RUNTIME}`)
  const isThere = () => arch === 'x64' && existsSync(join(folder, 'vcruntime140.dll'))
  const from = ['--platform', 'win-64', '--override-channels', '-c', 'conda-forge', '--no-deps']
  if (!isThere() && onPath('micromamba'))
    attempt('micromamba', ['create', '-yq', '-p', folder, ...from, `vc14_runtime=${CONDA_RUNTIME}`])
  if (isThere()) return folder
  throw new Error(
    'The Visual C++ runtime was not found. Package from Visual Studio’s developer prompt, or for x64 install micromamba.',
  )
}

const binariesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.(?:dll|exe|node)$/i.test(name))
    .sort()
    .map((name) => join(folder, name))

/** Windows ignores the case of names. */
function fileIn(folder, library) {
  const name = readdirSync(folder).find((other) => other.toLowerCase() === library)
  return name && join(folder, name)
}

/** Beside each binary that needs them, since Node has Windows look in a module's own folder and not in Node's. */
export function addRuntime(folder, runtime) {
  const waiting = binariesIn(folder)
  for (const binary of waiting) {
    for (const { library } of readPe(binary).imports) {
      const source = !isOfWindows(library) && !fileIn(dirname(binary), library) && fileIn(runtime, library)
      if (!source) continue
      copyFileSync(source, join(dirname(binary), library))
      waiting.push(join(dirname(binary), library))
    }
  }
}

/** Fails if a binary imports a library that is neither beside it nor part of Windows, or a function that it lacks. */
export function checkImports(folder) {
  const faults = binariesIn(folder).flatMap((binary) =>
    readPe(binary).imports.flatMap(({ library, functions }) => {
      const name = relative(folder, binary)
      const beside = fileIn(dirname(binary), library)
      if (!beside)
        return isOfWindows(library) || isOfDriver(library) ? [] : `${name} needs ${library}, which is not packaged.`
      const { exports } = readPe(beside)
      const lacking = functions.find((wanted) => !exports.has(wanted))
      return lacking ? `${name} needs ${lacking}, which the packaged ${library} lacks. Package a newer one.` : []
    }),
  )
  if (faults.length) throw new Error(['This package would not load on Windows.', ...faults].join('\n'))
}
