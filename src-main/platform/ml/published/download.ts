import { existsSync, statSync } from 'node:fs'
import { open, rm } from 'node:fs/promises'
import { basename, dirname } from 'node:path'
import { causeOf, Problem } from '#shared/problem.ts'
import { renameWithRetry } from '#platform/project/atomic-write.ts'
import { hashFile } from '#platform/project/digest.ts'
import { fileProblem } from '#platform/project/file-problem.ts'
import { httpRequest, refuseWebPage } from '#platform/project/network.ts'

export interface Download {
  url: string
  path: string
  size: number
  sha256: string
}

type OnBytes = (bytes: number) => void

async function fetchRemainder(
  { url, size }: Download,
  partPath: string,
  onBytes: OnBytes,
  signal: AbortSignal,
): Promise<void> {
  let receivedBytes = existsSync(partPath) ? statSync(partPath).size : 0
  if (receivedBytes >= size) return
  const headers = receivedBytes ? { range: `bytes=${receivedBytes}-` } : {}
  const response = await httpRequest(url, { headers, signal })
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`)
  await refuseWebPage(response, url)
  // A server may ignore the range and send the whole file.
  if (response.status !== 206) receivedBytes = 0
  const file = await open(partPath, receivedBytes ? 'a' : 'w')
  try {
    for await (const chunk of response.body) {
      await file.appendFile(chunk)
      receivedBytes += chunk.length
      if (receivedBytes > size) return
      onBytes(receivedBytes)
    }
  } finally {
    await file.close()
  }
  if (receivedBytes < size) throw new Error('the connection closed early')
}

/** Downloads a file, resuming an earlier attempt. It stays a `.part` file until its hash has been verified. */
export async function download(file: Download, onBytes: OnBytes, signal: AbortSignal): Promise<void> {
  const partPath = `${file.path}.part`
  const name = `${basename(dirname(file.path))}/${basename(file.path)}`
  try {
    await fetchRemainder(file, partPath, onBytes, signal)
  } catch (error) {
    const explained = fileProblem(partPath, error)
    if (explained instanceof Problem || signal.aborted) throw explained
    const cause = causeOf(explained)
    throw new Problem(
      `${name} could not be downloaded from ${new URL(file.url).host} (${cause}). Check the connection and try again: it will resume.`,
    )
  }
  if ((await hashFile(partPath)) !== file.sha256) {
    await rm(partPath)
    throw new Problem(`${name} arrived damaged: its hash is wrong. Download it again.`)
  }
  await renameWithRetry(partPath, file.path)
}
