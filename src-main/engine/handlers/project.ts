import { arch, release, type } from 'node:os'
import { join, resolve } from 'node:path'
import type { EngineEvent, Handlers } from '#shared/api/index.ts'
import type { StepFilter } from '#shared/api/project.ts'
import { messageOf, Problem } from '#shared/problem.ts'
import { changeSettings, readSettings } from '#platform/project/home.ts'
import { log, logFilePath } from '#platform/project/log.ts'
import { createProject, isProject, openProject } from '#platform/project/project.ts'
import { undoOrRedo } from '#platform/project/undo.ts'
import { answerWordingCommand } from '#data/catalogue/answer-wordings.ts'
import { surveyPictures } from '#data/catalogue/pictures/read-pictures.ts'
import { relinkAfterProjectMove } from '#data/catalogue/pictures/relink.ts'
import { changeSetCommand } from '#data/catalogue/sets.ts'
import { resolveCommentCommand } from '#app/edits/comments.ts'
import { restoreRecordsCommand } from '#data/catalogue/undo-steps.ts'
import { decideLinksCommand } from '#data/documents/link-decisions.ts'
import { judgementCommand, rulingCommand } from '#data/judgements/judgements.ts'
import { confirmMakerCommand } from '#data/judgements/maker-confirmations.ts'
import { respellStepFilter } from '#data/judgements/name-resolver.ts'
import { correctionCommand } from '#methods/attributes/suggestions.ts'
import { checkPack } from '#app/annotate/packs/pack-file.ts'
import { defaultPackFolder, importPack } from '#app/annotate/packs/packs.ts'
import { changeRunCommand } from '#app/annotate/retrievers/change-runs.ts'
import { backUp, listBackups } from '#app/backup/backups.ts'
import { describeBackup, restore } from '#app/backup/restore.ts'
import { decideFactCommand } from '#app/describe/facts/decisions.ts'
import { noteCommand } from '#app/describe/museum-texts.ts'
import { reviseTextsCommand } from '#app/describe/versions.ts'
import { ensureFamousWorksSample } from '#app/sample/famous-works.ts'
import { ensureSample } from '#app/sample/sample.ts'
import packageJson from '../../../package.json' with { type: 'json' }
import type { Jobs } from '../jobs.ts'
import type { Workspace } from '../workspace.ts'

export interface EngineClient {
  /** Shown to another engine that finds the project locked by this one. */
  name: string
  /** The window resumes interrupted jobs by itself. The command line runs only the job that was asked for. */
  isWindow: boolean
  emit(event: EngineEvent): void
}

/** Undo finds a stored step's command here, by its `kind`. */
const UNDOABLE_COMMANDS = [
  judgementCommand,
  rulingCommand,
  changeRunCommand,
  confirmMakerCommand,
  reviseTextsCommand,
  decideFactCommand,
  noteCommand,
  decideLinksCommand,
  correctionCommand,
  restoreRecordsCommand,
  answerWordingCommand,
  changeSetCommand,
  resolveCommentCommand,
]
const MAX_RECENT_PROJECTS = 10

/** Opening and closing projects, undo, backups and the log. */
export function projectHandlers(workspace: Workspace, jobs: Jobs, client: EngineClient) {
  async function close() {
    if (workspace.currentProject) await jobs.suspend(workspace.currentProject.folder)
    await workspace.pendingBackup
    workspace.switchTo(null)
    client.emit({ type: 'project', project: null })
  }

  async function open(folder: string, isReadOnly = false) {
    if (workspace.currentProject?.folder === resolve(folder) && !workspace.currentProject.readOnly)
      return workspace.projectInfo
    // The new project is opened first, so that a failure leaves the old one as it was.
    const project = openProject(folder, isReadOnly ? null : client.name)
    if (workspace.currentProject) await jobs.suspend(workspace.currentProject.folder)
    workspace.switchTo(project)
    try {
      if (!project.readOnly) relinkAfterProjectMove(project)
      const otherRecent = readSettings(workspace.home).recent.filter((recent) => recent !== project.folder)
      changeSettings(workspace.home, { recent: [project.folder, ...otherRecent].slice(0, MAX_RECENT_PROJECTS) })
    } catch (error) {
      // Not fatal: on a full disk the project can still be read and exported.
      log(workspace.home, `Opening a project could not be noted: ${messageOf(error)}`)
    }
    client.emit({ type: 'project', project: workspace.projectInfo })
    if (client.isWindow && !project.readOnly) jobs.resumeAbandoned(project.folder)
    return workspace.projectInfo
  }

  function undoOrRedoStep(direction: 'undo' | 'redo', filter: StepFilter) {
    const mayChangeRecords = !filter.onOneWork && [filter.kind ?? 'record'].flat().includes('record')
    if (mayChangeRecords && jobs.unfinished().some(({ kind }) => kind === 'import' || kind === 'crop'))
      throw new Problem('Records are still being changed. Let that finish, or cancel it, then undo.')
    return undoOrRedo(workspace.project, direction, UNDOABLE_COMMANDS, respellStepFilter(workspace.project.db, filter))
  }

  return {
    'project.current': () => workspace.currentProject && workspace.projectInfo,
    'project.create': ({ folder }) => {
      createProject(resolve(folder))
      return open(folder)
    },
    'project.open': ({ folder, reading: isReadOnly }) => open(folder, isReadOnly),
    'project.openSample': async ({ folder = join(workspace.home.folder, 'Sample.docent') }) => {
      await ensureSample(resolve(folder), client.name)
      return open(folder)
    },
    'project.openFamous': async ({ folder = join(workspace.home.folder, 'Famous works.docent') }) => {
      await close()
      await ensureFamousWorksSample(resolve(folder), client.name, workspace.library)
      return open(folder)
    },
    'packs.open': async ({ path, folder: chosen }) => {
      const header = await checkPack(path)
      const folder = resolve(chosen ?? defaultPackFolder(workspace.home.folder, header))
      if (workspace.currentProject?.folder === folder) await close()
      if (!isProject(folder)) createProject(folder)
      const project = openProject(folder, client.name)
      const imported = await importPack(project, path, header).finally(project.close)
      return { ...imported, project: await open(folder) }
    },
    'project.close': close,
    'project.undo': (filter) => undoOrRedoStep('undo', filter),
    'project.redo': (filter) => undoOrRedoStep('redo', filter),

    'project.check': (input) => jobs.start('check', workspace.project.folder, input),
    'backups.list': ({ folder }) => listBackups(resolve(folder)),
    'backups.make': ({ path }) => backUp(workspace.project, path),
    'backups.describe': ({ folder, from }) => describeBackup(resolve(folder), resolve(from)),
    'backups.restore': async ({ folder, from: chosen }) => {
      const wasOpen = workspace.currentProject?.folder === resolve(folder)
      if (wasOpen) await close()
      const from = await restore(resolve(folder), chosen && resolve(chosen), client.name).catch(
        async (error: unknown) => {
          if (wasOpen) await open(folder)
          throw error
        },
      )
      const project = await open(folder)
      return { from, project, missingPictures: (await surveyPictures(workspace.project)).missing }
    },
    'log.file': () => {
      const system = `${type()} ${release()} ${arch()}`
      log(workspace.home, `Docent ${packageJson.version} with Node ${process.versions.node}, on ${system}`)
      return logFilePath(workspace.home)
    },
    'log.note': ({ text }) => log(workspace.home, text),
  } satisfies Partial<Handlers>
}
