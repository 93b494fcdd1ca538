// Opens and writes the files of an annotation campaign: packs, answers files and retrieval runs.
import type { Campaign } from '#shared/api/campaigns.ts'
import { ANSWERS_EXTENSION, extensionOf, fileName, toFileName } from '#shared/files.ts'
import { Problem } from '#shared/problem.ts'
import { formatCount } from '#shared/text.ts'
import { ask, choosePaths } from '../../engine.ts'
import { saveToFile } from '../../save-to-file.ts'
import { useAppStore } from '../../stores/app.ts'
import { useJobStore } from '../../stores/jobs.ts'
import { useNoticeStore } from '../../stores/notices.ts'
import { useAnnotateStore } from './store.ts'

export async function openPack(path: string): Promise<void> {
  useNoticeStore().show(`Opening ${fileName(path)}…`)
  const { added, problems } = await ask('packs.open', { path })
  useNoticeStore().showReport(`${formatCount(added, 'new pair')} to judge`, problems)
}

/** Writes the judgements made in a pack to an answers file, which the annotator sends back to the organiser. */
export async function sendAnswers({ name, packFor }: Campaign): Promise<void> {
  const file = `${toFileName(`${name} ${packFor}`)}.${ANSWERS_EXTENSION}`
  const sent = await saveToFile(file, (output) => ask('packs.answers', output))
  if (!sent) return
  const { path, labelled, open } = sent
  useNoticeStore().show(
    `Send ${fileName(path)} to the campaign’s lead. It has ${formatCount(labelled, 'label')}${open ? `; ${open} are still open` : ''}.`,
    path,
  )
}

/** Writes a pack for each of `people`, or else for everyone. A top-up holds only what their earlier packs lacked. */
export async function writePacks(
  campaign: string,
  { people, topUp }: { people?: string[]; topUp: boolean },
): Promise<void> {
  const [folder] = await choosePaths('pack-folder')
  const reports =
    folder && (await useJobStore().waitFor(ask('packs.write', { campaign, folder, people, topUp })))?.result
  if (!reports) return
  const written = reports.flatMap(({ path }) => (path ? fileName(path) : []))
  useNoticeStore().showReport(
    `Wrote ${written.length === 1 ? written[0] : formatCount(written.length, 'pack')}`,
    reports.flatMap(({ problems }) => problems),
    reports.find(({ path }) => path)?.path ?? undefined,
  )
}

/** Imports judgements from each file. An unreadable file is reported, and does not stop the others. */
async function importAnswers(paths: string[]): Promise<void> {
  const app = useAppStore()
  const total = { added: 0, unchanged: 0, problems: [] as string[] }
  for (const path of paths) {
    const asProblemReport = (error: Error) => ({ added: 0, unchanged: 0, problems: [error.message] })
    const { added, unchanged, problems } = await ask('judgements.import', { path }).catch(asProblemReport)
    total.added += added
    total.unchanged += unchanged
    total.problems = total.problems.concat(problems)
  }
  useNoticeStore().showReport(
    `${formatCount(total.added, 'answer')} added, ${total.unchanged} here already`,
    total.problems,
  )
  await app.refresh()
}

export async function chooseAnswersFiles(): Promise<void> {
  const paths = await choosePaths('answers')
  if (paths.length) await importAnswers(paths)
}

async function importRun(path: string): Promise<void> {
  const annotate = useAnnotateStore()
  const { name, works, problems } = await ask('runs.import', { path })
  useNoticeStore().showReport(`${name}: results for ${formatCount(works, 'work')}`, problems)
  annotate.selectedRetrievers = [...new Set([...annotate.selectedRetrievers, name])]
  await useAppStore().refresh()
}

export async function chooseRunFile(): Promise<void> {
  const [path] = await choosePaths('run')
  if (path) await importRun(path)
}

/**
 * Imports files dropped on the Annotate screen as judgements. On the Results tab, a file with no labels is a retrieval
 * run.
 */
export async function importAnnotationFiles(paths: string[]): Promise<void> {
  const { tab } = useAnnotateStore()
  const answersFiles: string[] = []
  for (const path of paths) {
    if (tab !== 'results' || [ANSWERS_EXTENSION, 'json'].includes(extensionOf(path))) answersFiles.push(path)
    else
      await importRun(path).catch((error: unknown) => {
        if (error instanceof Problem && error.code === 'holds-labels') answersFiles.push(path)
        else useNoticeStore().showError(error)
      })
  }
  if (answersFiles.length) await importAnswers(answersFiles)
}
