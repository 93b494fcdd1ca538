// A curator whose language server says what the test wants.
import { onTestFinished } from 'vitest'
import { deskAt } from './desk.ts'
import { filledProject } from './engine.ts'
import { notesOf, startLanguageServer } from './language-server.ts'
import { writeTinyEntailment } from './tiny-language.ts'

export const WINDS = 'The painting shows two winds that blow the goddess to the shore and scatter roses over the water.'
export const NYMPH = 'The nymph on the right is probably a portrait of a Florentine bride.'
export const WINDS_RETOLD = 'Two winds blow the goddess to the shore and scatter roses.'
export const CLOAK = 'The painting shows a maiden holding out a flowered cloak beneath the orange trees.'
export const JOINED = 'A maiden holds out a cloak while two winds blow the goddess to the shore.'

export async function serverFor(reply, options) {
  const server = await startLanguageServer(reply, options)
  onTestFinished(server.close)
  return server
}

/** Answers a request for a label with `reply`, and any other by repeating its notes. */
export const forLabels = (reply) => (body) =>
  body.messages.at(-1).content.includes('wall label') ? reply : notesOf(body).join(' ')

/** The Birth of Venus has a note, and an article. */
export async function composingDesk(reply, { engine, server: settings, note = `${WINDS} ${CLOAK} ${NYMPH}` } = {}) {
  const desk = deskAt(engine ?? (await filledProject()))
  const { ask, run, folder } = desk
  const server = await serverFor(reply)
  if (!engine) await run('models.add', { folder: writeTinyEntailment(folder.path('entailment')) })
  await ask('server.set', { server: { address: server.address, ...settings } })
  await ask('works.writeNote', { work: 'A1', text: note, by: 'Ada' })
  const compose = (parts = ['label'], works = ['A1']) => run('compose.start', { works, parts })
  return { ...desk, server, compose }
}
