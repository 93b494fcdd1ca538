// Chooses the back end: the user's server if they have set one, else the built-in model.
import { join } from 'node:path'
import { GGUF_FILE, requireModel } from '#platform/ml/published/registry.ts'
import { type Home, readSettings } from '#platform/project/home.ts'
import { BuiltInModel } from './built-in.ts'
import type { LanguageModel } from './language-model.ts'
import { openServerModel, type ServerModel } from './server.ts'

export class LanguageModels {
  readonly builtIn = new BuiltInModel()
  readonly #home: Home

  constructor(home: Home) {
    this.#home = home
  }

  /** It changes with any setting that bears on the server. */
  get serverFingerprint(): string {
    const { server, offline } = readSettings(this.#home)
    return JSON.stringify([server, offline])
  }

  /** Throws if there is neither a server nor an installed model. */
  async open(signal: AbortSignal): Promise<LanguageModel> {
    return (await this.openServer(signal)) ?? this.#openBuiltIn()
  }

  async openServer(signal: AbortSignal): Promise<ServerModel | undefined> {
    const { server } = readSettings(this.#home)
    return server ? openServerModel(this.#home, server, signal) : undefined
  }

  #openBuiltIn(): LanguageModel {
    const { name, folder } = requireModel(this.#home, 'language')
    const setup = { path: join(folder, GGUF_FILE), mayUseGpu: readSettings(this.#home).device !== 'cpu' }
    return { name, slots: 1, reply: (request, signal) => this.builtIn.reply(setup, request, signal) }
  }
}
