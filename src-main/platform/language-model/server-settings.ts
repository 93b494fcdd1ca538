// Where the user's language server is, and its key. The key has a file of its own, so that no call returns it.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isThisComputer, type LanguageServer, type ServerChoice } from '#shared/api/language-server.ts'
import { Problem } from '#shared/problem.ts'
import { changeSettings, type Home, readSettings } from '#platform/project/home.ts'
import { requireOnline } from '#platform/project/network.ts'

const keyFile = ({ folder }: Home) => join(folder, 'server-key')

export const readServerKey = (home: Home) => (existsSync(keyFile(home)) ? readFileSync(keyFile(home), 'utf8') : '')

/** A key is kept only while the server's host stays the same, so that it is never sent to another. */
export function setServer(home: Home, choice: ServerChoice | null) {
  const hostOf = (server: LanguageServer | null) => server && new URL(server.address).origin
  if (choice?.key !== undefined || hostOf(choice) !== hostOf(readSettings(home).server))
    rmSync(keyFile(home), { force: true })
  if (!choice) return changeSettings(home, { server: null })
  const { key, ...server } = choice
  if (key) writeFileSync(keyFile(home), key, { mode: 0o600 })
  return changeSettings(home, { server })
}

/** Checked before every request, since the settings may change while a job runs. */
export function requireServerAllowed(home: Home, { address }: LanguageServer): void {
  if (readSettings(home).server?.address !== address)
    throw new Problem(`${address} is no longer the language server, so nothing more was sent to it. Try again.`)
  if (!isThisComputer(address))
    requireOnline(home, `nothing was sent to ${new URL(address).host}`, 'use a model on this computer')
}
