import { type Ask, type CallName, calls, type Handlers } from '#shared/api/index.ts'
import { type Failure, Problem, toFailure } from '#shared/problem.ts'
import { toUserFacingError } from '#platform/project/file-problem.ts'
import { log } from '#platform/project/log.ts'
import { updateLinks } from '#app/documents/update-links.ts'
import { analyseHandlers } from './handlers/analyse.ts'
import { annotateHandlers } from './handlers/annotate.ts'
import { catalogueHandlers } from './handlers/catalogue.ts'
import { describeHandlers } from './handlers/describe.ts'
import { documentHandlers } from './handlers/documents.ts'
import { editHandlers } from './handlers/edits.ts'
import { importHandlers } from './handlers/import.ts'
import { libraryHandlers } from './handlers/library.ts'
import { lookupHandlers } from './handlers/lookup.ts'
import { offlineHandlers } from './handlers/offline.ts'
import { type EngineClient, projectHandlers } from './handlers/project.ts'
import { publishHandlers } from './handlers/publish.ts'
import { searchHandlers } from './handlers/search.ts'
import { setHandlers } from './handlers/sets.ts'
import { systemHandlers } from './handlers/system.ts'
import { thingHandlers } from './handlers/things.ts'
import { trainHandlers } from './handlers/train.ts'
import { translateHandlers } from './handlers/translate.ts'
import { createJobs } from './jobs.ts'
import { validateInput } from './validate-input.ts'
import { Workspace } from './workspace.ts'

/** All of Docent except its user interface. The window and the command line both call it through `ask`. */
export interface Engine {
  ask: Ask
  /** Stops the jobs so that they can resume later, and releases every file, thread and process. */
  close(): Promise<void>
}

export function startEngine(client: EngineClient, env: NodeJS.ProcessEnv = process.env): Engine {
  const workspace = new Workspace(env, client.emit)
  const logFailure = (what: string, { message, stack }: Failure) => log(workspace.home, `${what}: ${stack ?? message}`)
  const logCrash = (error: Error) => logFailure('The engine crashed', toFailure(error))
  process.on('uncaughtExceptionMonitor', logCrash)
  const jobs = createJobs(workspace, env, (job) => {
    if (job.failure) logFailure(`The job "${job.kind}" failed`, job.failure)
    client.emit({ type: 'job', job })
  })
  const handlers: Handlers = {
    ...analyseHandlers(workspace, jobs),
    ...annotateHandlers(workspace, jobs),
    ...catalogueHandlers(workspace, jobs),
    ...describeHandlers(workspace, jobs),
    ...documentHandlers(workspace, jobs),
    ...editHandlers(workspace, jobs),
    ...importHandlers(workspace, jobs),
    ...libraryHandlers(workspace, jobs, env),
    ...lookupHandlers(workspace, jobs),
    ...thingHandlers(workspace, jobs),
    ...offlineHandlers(workspace, jobs),
    ...projectHandlers(workspace, jobs, client),
    ...publishHandlers(workspace, jobs),
    ...searchHandlers(workspace),
    ...setHandlers(workspace),
    ...systemHandlers(workspace, jobs),
    ...trainHandlers(workspace, jobs),
    ...translateHandlers(workspace, jobs),
  }
  workspace.worker.runsAtLowPriority = client.isWindow
  workspace.languageModels.builtIn.runsAtLowPriority = client.isWindow
  if (client.isWindow) jobs.resumeAbandoned(null)

  async function ask(name: CallName, input?: unknown): Promise<unknown> {
    if (!Object.hasOwn(calls, name)) throw new Problem(`The engine has no call "${name}".`, 'usage')
    const validInput = validateInput(calls[name].input, input)
    try {
      return await handlers[name](validInput as never)
    } catch (error) {
      logFailure(`The call "${name}" failed`, toFailure(error))
      throw toUserFacingError(error)
    }
  }

  return {
    ask: ask as Ask,
    async close() {
      await jobs.suspend()
      // A command that only reads the project cannot do this for itself.
      if (workspace.currentProject)
        await updateLinks(workspace.project).catch((error) => logFailure('Linking failed', toFailure(error)))
      await workspace.close()
      process.off('uncaughtExceptionMonitor', logCrash)
    },
  }
}
