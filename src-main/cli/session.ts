import assert from 'node:assert'
import { resolve } from 'node:path'
import { createInterface } from 'node:readline/promises'
import { Command } from 'commander'
import type { Picture } from '#shared/api/catalogue.ts'
import type { Ask } from '#shared/api/index.ts'
import type { Job } from '#shared/api/jobs.ts'
import { describeConversion, type ModelInfo, type ModelRole } from '#shared/api/models.ts'
import { fromFailure, Problem } from '#shared/problem.ts'
import { formatFileSize } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import { ProgressLine } from './progress-line.ts'

/** What a command works with: the engine and the terminal. */
export interface CommandSession {
  ask: Ask
  /** Prints one result on stdout: `data` with --json, else `text`. */
  print(data: object, text: string): void
  /** Prints on stderr, so that stdout holds only results. */
  printNotice(text: string): void
  /** Waits for a job, showing its progress. */
  waitForJob<Result>(job: Promise<Job<Result>>): Promise<Result>
  /** Downloads the model if it is missing and the user agrees. Otherwise throws. */
  requireModel(role: ModelRole): Promise<void>
  /** Like `requireModel`, but if the model stays missing it prints `consequence` and resolves to false. */
  suggestModel(role: ModelRole, consequence: string): Promise<boolean>
  /** Asks a yes-or-no question at a terminal. In a script it resolves to true without asking. */
  confirm(question: string): Promise<boolean>
  openProject(project: string, mode: 'read' | 'write'): Promise<void>
  /** The works that --work or --set named, or else all of them. */
  selectWorks(options: { work?: string[]; set?: string | undefined }): Promise<string[]>
  /** One work's record and pictures. */
  readWork(id: string): Promise<Work & { pictures: Picture[] }>
}

const isAtTerminal = () => process.stdin.isTTY && process.stderr.isTTY

async function askYesOrNo(question: string): Promise<boolean> {
  if (!isAtTerminal()) return false
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  return /^y/i.test(await terminal.question(`${question} [y/N] `).finally(() => terminal.close()))
}

const describeModel = ({ name, downloadBytes }: ModelInfo) => `the model ${name} (${formatFileSize(downloadBytes)})`

/** Stops text in catalogues and articles from injecting terminal escape sequences. Newlines and tabs are kept. */
const stripControlCharacters = (text: string) => text.replace(/[^\P{Cc}\n\t]/gu, '')

/** Starts the engine in this process, runs a command with it, and closes it. */
export async function withSession(command: Command, run: (session: CommandSession) => Promise<void>): Promise<void> {
  const { json, download } = command.optsWithGlobals<{ json?: boolean; download?: boolean }>()
  const progress = new ProgressLine(process.stderr)
  // Imported late, so that --help and usage errors do not wait for the engine to load.
  const { startEngine } = await import('../engine/engine.ts')
  const { ask, close } = startEngine({
    name: `the command "docent ${command.name()}"`,
    isWindow: false,
    emit: (event) => event.type === 'job' && progress.show(event.job),
  })

  const findMissingModel = async (role: ModelRole) =>
    (await ask('models.list')).find((model) => model.role === role && model.active && !model.installed)

  async function offerDownload(model: ModelInfo): Promise<boolean> {
    if (!download && (await ask('settings.read')).offline) return false
    if (describeConversion(model)) session.printNotice(describeConversion(model))
    if (!download && !(await askYesOrNo(`This needs ${describeModel(model)}. Download it now?`))) return false
    session.printNotice(`Downloading ${describeModel(model)}.`)
    await session.waitForJob(ask('models.download', { names: [model.name] }))
    return true
  }

  const session: CommandSession = {
    ask,
    print: (data, text) => console.log(json ? JSON.stringify(data) : stripControlCharacters(text)),
    printNotice: (text) => console.error(stripControlCharacters(text)),
    async waitForJob<Result>(started: Promise<Job<Result>>) {
      const { failure, result } = await ask('jobs.wait', { id: (await started).id })
      if (failure) throw fromFailure(failure)
      return result as Result
    },
    async requireModel(role) {
      const model = await findMissingModel(role)
      if (!model || (await offerDownload(model))) return
      throw new Problem(
        `This needs ${describeModel(model)}. Add --download, or take it from a folder with "docent models add".`,
      )
    },
    async suggestModel(role, consequence) {
      const model = await findMissingModel(role)
      if (!model || (await offerDownload(model))) return true
      session.printNotice(`${consequence} Add --download to fetch ${describeModel(model)}.`)
      return false
    },
    confirm: async (question) => !isAtTerminal() || askYesOrNo(question),
    async openProject(project, mode) {
      const { warning } = await ask('project.open', { folder: resolve(project), reading: mode === 'read' })
      if (warning && mode === 'write') session.printNotice(warning)
    },
    async selectWorks({ work: ids, set }) {
      if (set !== undefined) return (await ask('sets.read', { name: set })).works
      if (!ids) return ask('works.find', {})
      return (await ask('works.read', { ids })).map(({ id }) => id)
    },
    async readWork(id) {
      const [work] = await ask('works.read', { ids: [id] })
      assert(work, 'The call throws for an unknown work.')
      return work
    },
  }
  // Cancel the jobs on Ctrl-C. Otherwise the window would treat them as interrupted, and resume them.
  process.once('SIGINT', async () => {
    for (const { id } of await ask('jobs.unfinished')) void ask('jobs.cancel', { id })
    process.kill(process.pid, 'SIGINT')
  })
  await run(session).finally(close)
}

/** An action is given a session, then the command's arguments, and last its options. */
type Action<Args extends unknown[]> = (session: CommandSession, ...args: Args) => Promise<void>

/** A Commander command with Docent's help settings, whose action can run in a session. */
export class CliCommand extends Command {
  constructor(name?: string) {
    super(name)
    this.configureHelp({ showGlobalOptions: true }).showHelpAfterError('Add --help to see the usage.').exitOverride()
  }

  /** Commander calls this to make each subcommand. */
  override createCommand(name?: string): CliCommand {
    return new CliCommand(name)
  }

  sessionAction<Args extends unknown[]>(run: Action<Args>): this {
    return this.action((...args) => withSession(this, (session) => run(session, ...(args as Args))))
  }

  /** Opens the project that the first argument names, and gives `run` the remaining arguments. */
  projectAction<Args extends unknown[]>(mode: 'read' | 'write', run: Action<Args>): this {
    return this.sessionAction(async (session, project: string, ...args: Args) => {
      await session.openProject(project, mode)
      await run(session, ...args)
    })
  }
}
