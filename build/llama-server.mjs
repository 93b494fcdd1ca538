// The tests of the language server's path run against llama.cpp's own server.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { attempt, onPath, say, TOOLS } from './processes.mjs'

const FOLDER = join(TOOLS, 'llama.cpp')
const FETCHED = join(FOLDER, 'bin', 'llama-server')

export function findLlamaServer() {
  if (onPath('llama-server')) return 'llama-server'
  if (!existsSync(FETCHED) && onPath('micromamba')) {
    say('Putting conda-forge’s llama.cpp in .tools/, once.')
    attempt('micromamba', ['create', '-yq', '-p', FOLDER, '-c', 'conda-forge', 'llama.cpp=*=cpu*'])
  }
  if (!existsSync(FETCHED)) throw new Error('These tests need llama-server. Install llama.cpp, or micromamba.')
  return FETCHED
}
