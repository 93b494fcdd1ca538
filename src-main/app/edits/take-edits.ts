// Takes in the edits of a returned file, as if the editor had typed them: a sentence that is unchanged keeps its sources.
import type { EditsReport, EditsRequest, ReturnedEdit } from '#shared/api/edits.ts'
import { fileName } from '#shared/files.ts'
import { ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { groupBy } from '#shared/lists.ts'
import { Problem } from '#shared/problem.ts'
import { formatCount } from '#shared/text.ts'
import { mapWithProgress, type ReportProgress } from '#platform/jobs/progress.ts'
import { withThread } from '#platform/jobs/threads.ts'
import { performUndoable } from '#platform/project/undo.ts'
import { workIds } from '#data/catalogue/works.ts'
import type { EngineContext } from '#data/context.ts'
import type { ProjectAndLibrary } from '#app/describe/current-sources.ts'
import { draftWork } from '#app/describe/describe.ts'
import { versionsFromTyping } from '#app/describe/edit.ts'
import { currentVersions, saveAsOneStep, stepSummary, storeRevision } from '#app/describe/texts.ts'
import type { TextsChange } from '#app/describe/versions.ts'
import { storeTranslation, versionsFromTypedTranslation } from '#app/translate/translations.ts'
import { addComment, requireComment, resolveCommentCommand } from './comments.ts'
import { compareReturned, isChanged } from './compare.ts'
import { startReturnedFileThread } from './sort-returned.ts'

type NamedEdit = Pick<ReturnedEdit, 'work' | 'part' | 'language' | 'after'> & { by: string }

/** Reads the file, and brings the drafts of the edited works up to date. Returns the comparison, which is synchronous. */
async function prepareComparison(context: EngineContext, request: EditsRequest, report: ReportProgress) {
  report({ stage: 'Reading the edits', done: 0, total: 0, unit: 'items' })
  const { path, encoding } = request
  const file = await withThread(startReturnedFileThread(), (tasks) =>
    tasks.read(path, workIds(context.project.db), encoding),
  )
  const editedWorks = [...new Set(file.texts.filter(isChanged).map(({ work }) => work))]
  const unsaved = await mapWithProgress(
    editedWorks,
    'Comparing',
    report,
    async (work) => [work, (await draftWork(context, work)).unsaved] as const,
  )
  return () => compareReturned(context, file, request, new Map(unsaved))
}

export const previewEdits = async (context: EngineContext, request: EditsRequest, report: ReportProgress) =>
  (await prepareComparison(context, request, report))()

/** Stores edits, and returns their reversals. English goes first, so that a new translation is of the text as it now stands. */
function storeEdits(context: ProjectAndLibrary, edits: NamedEdit[]): TextsChange[] {
  // A quotation that the editor has moved to another work keeps its credit, even if this library lacks its article.
  const quotations = [...new Set(edits.map(({ work }) => work))]
    .flatMap((work) => Object.values(currentVersions(context, work)).flatMap(({ sentences }) => sentences))
    .filter(({ source }) => source.kind === 'article')
  const englishFirst = edits.toSorted(
    (a, b) => Number(b.language === ORIGINAL_LANGUAGE) - Number(a.language === ORIGINAL_LANGUAGE),
  )
  return [...groupBy(englishFirst, ({ work, language }) => `${language} ${work}`).values()].flatMap((group) => {
    const [{ work, language }] = group
    const typed = group.map(({ part, after, by }) => ({ work, language, by, texts: { [part]: after }, articles: [] }))
    if (language === ORIGINAL_LANGUAGE)
      return storeRevision(
        context,
        work,
        Object.assign(
          {},
          ...typed.map((edit) =>
            versionsFromTyping(
              context,
              edit,
              quotations.filter(({ text }) => group.some(({ after }) => after.includes(text))),
            ),
          ),
        ),
      )
    const texts = Object.assign({}, ...typed.map((edit) => versionsFromTypedTranslation(context, edit)))
    return storeTranslation(context.project.db, { work, language, texts })
  })
}

export async function takeEdits(
  context: EngineContext,
  request: EditsRequest,
  progress: ReportProgress,
): Promise<EditsReport> {
  const { project } = context
  // Nothing is awaited between comparing and storing, so no text can change in between.
  const report = (await prepareComparison(context, request, progress))()
  const named = report.edits.flatMap(({ by, ...edit }) => (by ? { ...edit, by } : []))
  const unnamedCount = report.edits.length - named.length
  if (unnamedCount)
    throw new Problem(
      `${request.path} does not say who changed ${formatCount(unnamedCount, 'text')}, so nothing was taken in. Name the editor with --by.`,
      'usage',
    )
  saveAsOneStep(project, `Edits from ${fileName(request.path)}`, () => {
    for (const comment of report.comments) addComment(project.db, comment, { isConflict: false })
    for (const conflict of named.filter(({ isConflict }) => isConflict))
      addComment(project.db, { ...conflict, quote: '', text: conflict.after }, { isConflict: true })
    return storeEdits(
      context,
      named.filter(({ isConflict }) => !isConflict),
    )
  })
  return report
}

/** With `takesVersion`, the editor's version of a text that was in conflict becomes the text. */
export function resolveComment(
  context: ProjectAndLibrary,
  { id, takesVersion }: { id: number; takesVersion: boolean },
): void {
  const { project } = context
  const { work, part, language, text, by, isConflict } = requireComment(project.db, id)
  if (takesVersion && !isConflict)
    throw new Problem(`Comment ${id} is no version of a text, so it can only be resolved.`, 'usage')
  saveAsOneStep(project, stepSummary(project, work, 'Edit'), () => {
    const step = { summary: stepSummary(project, work, 'Closing a comment'), place: { work } }
    performUndoable(project, resolveCommentCommand, { work, id, isResolved: true }, step)
    return takesVersion && part ? storeEdits(context, [{ work, part, language, after: text, by }]) : []
  })
}
