// Adds onnxruntime's CUDA provider, which is too large to ship. onnxruntime's own installer fetches it from NuGet.
import { execFile } from 'node:child_process'
import { accessSync, constants, existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { Problem } from '#shared/problem.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import type { Home } from '#platform/project/home.ts'
import { findSystemProxy, requireOnline } from '#platform/project/network.ts'

const hasCudaBuild = () => process.platform === 'linux' && process.arch === 'x64'
const runtimeFolder = () => dirname(createRequire(import.meta.url).resolve('onnxruntime-node/package.json'))
const binariesIn = (folder: string) => join(folder, 'bin', 'napi-v6', 'linux', 'x64')
const hasProvider = (folder: string) => existsSync(join(binariesIn(folder), 'libonnxruntime_providers_cuda.so'))

export const canAddCuda = () => hasCudaBuild() && !hasProvider(runtimeFolder())

function requireWritableFolder(folder: string): void {
  try {
    accessSync(folder, constants.W_OK)
  } catch {
    const remedy = 'Run "sudo docent doctor --add-cuda". An AppImage cannot be changed, so install the deb instead.'
    throw new Problem(`CUDA’s files belong in ${folder}, which you cannot write to. ${remedy}`)
  }
}

/** `folder` is that of the package onnxruntime-node. */
export async function addCuda(home: Home, report: ReportProgress, signal: AbortSignal, folder = runtimeFolder()) {
  if (!hasCudaBuild())
    throw new Problem(
      'onnxruntime has CUDA only for Linux on x64. Windows uses DirectML and macOS Core ML, which need nothing added.',
    )
  requireOnline(home, 'CUDA is not downloaded', 'use WebGPU')
  requireWritableFolder(binariesIn(folder))
  report({ stage: 'Downloading CUDA’s provider', done: 0, total: 1, unit: 'parts' })
  const proxy = process.env.https_proxy || process.env.HTTPS_PROXY || (await findSystemProxy('https://api.nuget.org'))
  // The installer calls its only choice `cuda12`, whichever version of CUDA the files need.
  const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'cuda12', GLOBAL_AGENT_HTTPS_PROXY: proxy }
  const { stderr } = await promisify(execFile)(process.execPath, [join(folder, 'script', 'install.js')], {
    env,
    signal,
  }).catch((error: { stderr: string }) => error)
  signal.throwIfAborted()
  if (hasProvider(folder)) return
  const cause = /^\w*Error\b.*/m.exec(stderr)?.[0] ?? 'its installer gave no reason'
  throw new Problem(`CUDA’s provider could not be downloaded (${cause}). Check the connection, then try again.`)
}
