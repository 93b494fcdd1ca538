import type { JudgementExportRequest, PackRequest } from '#shared/api/annotation-files.ts'
import type { CampaignPlan, PoolExtension } from '#shared/api/campaigns.ts'
import type { ComposeRequest, RewriteRequest } from '#shared/api/compose.ts'
import type { DraftRequest } from '#shared/api/describe.ts'
import type { CheckupRequest } from '#shared/api/doctor.ts'
import type { AddDocumentsRequest } from '#shared/api/documents.ts'
import type { EditsRequest } from '#shared/api/edits.ts'
import type { RetrievalEvaluationRequest } from '#shared/api/evaluate.ts'
import type { WriterEvaluationRequest } from '#shared/api/explain.ts'
import type { ImportRequest } from '#shared/api/import.ts'
import type { Job } from '#shared/api/jobs.ts'
import type { PublishRequest } from '#shared/api/publish.ts'
import { type AblationRequest, NAMES_BY_DEFAULT } from '#shared/api/recognition.ts'
import type { ReviewQueueRequest } from '#shared/api/review.ts'
import type { TrainRequest } from '#shared/api/train.ts'
import type { TranslateRequest } from '#shared/api/translate.ts'
import type { Split } from '#shared/work.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import { JobQueue, type JobRunner } from '#platform/jobs/queue.ts'
import { addModel, downloadModels } from '#platform/ml/published/install.ts'
import { hasModel } from '#platform/ml/published/registry.ts'
import { addCuda } from '#platform/ml/runtime/cuda.ts'
import { ModelWorker } from '#platform/ml/runtime/worker.ts'
import { cropAll } from '#data/catalogue/edit-records.ts'
import { rescanPictures } from '#data/catalogue/pictures/relink.ts'
import type { FetchPlan } from '#data/library/fetch/plan.ts'
import { addToLibrary, fetchIntoLibrary } from '#data/library/writer.ts'
import { analysePictures } from '#methods/attributes/analyse.ts'
import { attributeChoices } from '#methods/attributes/choices.ts'
import { evaluateAttributes } from '#methods/attributes/train/evaluation.ts'
import { openZeroShotPredictor } from '#methods/attributes/zero-shot.ts'
import { openLookModels } from '#methods/captions/look.ts'
import { indexArticlePictures, unindexedArticlePictures } from '#methods/embeddings/article-picture-index.ts'
import { openRecogniser, summariseRecogniser } from '#methods/ger-ald/open-recogniser.ts'
import { runTrials } from '#methods/ger-ald/train/method-comparison.ts'
import { evaluateTopics } from '#methods/language/train-topics/trainer.ts'
import { findDuplicates } from '#methods/matching/duplicates.ts'
import { projectGallery } from '#methods/matching/gallery.ts'
import { prepareThings } from '#methods/things/prepare.ts'
import { createCampaign, extendCampaign } from '#app/annotate/campaigns/pooling.ts'
import { readCampaignStatus } from '#app/annotate/campaigns/status.ts'
import { evaluateRetrieval } from '#app/annotate/evaluation/evaluate-retrieval.ts'
import { exportJudgements } from '#app/annotate/files/export.ts'
import { writePacks } from '#app/annotate/packs/packs.ts'
import { loadRetriever } from '#app/annotate/retrievers/retrievers.ts'
import { checkProject } from '#app/backup/check-project.ts'
import { draftWorks } from '#app/describe/describe.ts'
import { auditDescriptions } from '#app/describe/support/check-support.ts'
import { composeWorks } from '#app/describe/writers/composed/compose.ts'
import { proposeRewrite } from '#app/describe/writers/composed/rewrite.ts'
import { evaluateWriters } from '#app/describe/writers/evaluate.ts'
import { runCheckup } from '#app/doctor/checkup.ts'
import { addDocuments } from '#app/documents/add-documents.ts'
import { previewEdits, takeEdits } from '#app/edits/take-edits.ts'
import { importFiles } from '#app/import/import.ts'
import { withUsersLibrary } from '#app/offline/bundle-contents.ts'
import { installBundle } from '#app/offline/install-bundle.ts'
import { restoreReplacedLibrary } from '#app/offline/replaced-libraries.ts'
import { writeBundle } from '#app/offline/write-bundle.ts'
import { publish } from '#app/publish/publish.ts'
import { buildReviewQueue } from '#app/review/queue.ts'
import { refreshPredictions, trainSkill } from '#app/train/train.ts'
import { translateWorks } from '#app/translate/draft.ts'
import { WORKER_SCRIPT, type Workspace } from './workspace.ts'

/** Look up indexes new article pictures while the user waits, but only if there are no more than this. */
const MAX_PICTURES_INDEXED_ON_LOOKUP = 200

/** A job of these kinds that is requested while it runs will run again, to cover what was stored meanwhile. */
const RERUN_KINDS = [
  'analyse',
  'apply',
  'draft',
  'evaluate',
  'index',
  'leads',
  'names',
  'prompts',
  'queue',
  'things',
] as const

/** Maps each kind of job to its function. Kinds and inputs are stored in home.db, so neither may be renamed. */
export function createJobs(workspace: Workspace, env: NodeJS.ProcessEnv, onJobChange: (job: Job) => void) {
  const modelMirrorUrl = env.HF_ENDPOINT?.replace(/\/$/, '')

  /** Indexes article pictures with the model that Look up searches by, unless over `maxPictures` are pending. */
  async function indexPendingPictures(report: ReportProgress, maxPictures = Infinity, library = workspace.library) {
    const embedder = workspace.imageMatcher ?? workspace.encoder
    const pending = unindexedArticlePictures(library, embedder.id)
    if (pending.length <= maxPictures) await indexArticlePictures(library, embedder, pending, report)
  }

  const compose = (request: ComposeRequest, report: ReportProgress, signal: AbortSignal) =>
    composeWorks(workspace.context, request, report, signal)

  const translate = (request: TranslateRequest, report: ReportProgress, signal: AbortSignal) =>
    translateWorks(workspace.context, request, report, signal)

  const runners = {
    import: (request: ImportRequest, report) => importFiles(workspace.project, workspace.home, request, report),
    documents: (request: AddDocumentsRequest, report) => addDocuments(workspace.project, request, report),
    /** Finds moved pictures and rereads changed ones. */
    rescan: ({ folder }: { folder?: string | undefined }, report) => rescanPictures(workspace.project, folder, report),
    crop: ({ works }: { works: string[] }, report) => cropAll(workspace.project, works, report),
    check: ({ repair }: { repair: boolean }, report) => checkProject(workspace.project, repair, report),
    analyse: ({ only }: { only?: 'vectors' }, report) =>
      analysePictures(workspace.project, workspace.encoder, workspace.imageMatcher, only, report),
    /** Embeds the text prompts that Look up needs for its first picture. */
    prompts: async (_: object, report) => {
      await openZeroShotPredictor(workspace.encoder, attributeChoices(workspace.currentProject?.db), 'now', report)
      await openRecogniser(workspace.lookupContext, { urgency: 'now', report })
      await indexPendingPictures(report, MAX_PICTURES_INDEXED_ON_LOOKUP)
    },
    /** Embeds the recogniser's likeliest names, by default all. */
    names: async ({ limit: names = Infinity }: { limit?: number | undefined }, report) =>
      summariseRecogniser(await openRecogniser(workspace.lookupContext, { urgency: 'background', names, report })),
    /** Embeds the terms through which things are found among the library's titles. */
    things: (_: object, report, signal) => prepareThings(workspace.lookupContext, report, signal),
    duplicates: (_: object, report) =>
      findDuplicates(
        workspace.project,
        workspace.matchingContext(projectGallery(workspace.project)),
        workspace.imageMatcher?.id ?? workspace.encoderId,
        report,
      ),
    /** Reads ZIM files or dumps into the library at `file`. */
    library: ({ file, paths, artOnly = false }: { file: string; paths: string[]; artOnly?: boolean }, report) =>
      addToLibrary(file, paths, artOnly, report),
    /** Fetches articles from Wikipedia into the library at `file`. */
    fetch: ({ file, plan }: { file: string; plan: FetchPlan }, report, signal) =>
      fetchIntoLibrary(file, plan, workspace.home, env, report, signal),
    /** Indexes the article pictures, which are also called lead pictures. */
    leads: (_: object, report) => indexPendingPictures(report),
    /** Writes an offline bundle, after filling the caches that it includes. */
    bundle: (file: { path: string; replace?: boolean | undefined }, report) =>
      withUsersLibrary(workspace.home, async (library) => {
        if (hasModel(workspace.home, 'encoder')) {
          const standardChoices = attributeChoices(undefined)
          await openZeroShotPredictor(workspace.encoder, standardChoices, 'background', report)
          const withoutProject = { ...workspace.lookupContext, project: null, library }
          await openRecogniser(withoutProject, { urgency: 'background', names: NAMES_BY_DEFAULT, report })
          await indexPendingPictures(report, Infinity, library)
        }
        return writeBundle(workspace.outputFile('offline', file), library, report)
      }),
    'bring-back': ({ file }: { file: string }) => restoreReplacedLibrary(workspace.home, file),
    unbundle: (input: { path: string; replace: boolean }, report) => installBundle(workspace.home, input, report),
    /** Builds a retriever's index. */
    index: ({ retriever }: { retriever: string }, report) => loadRetriever(workspace.context, retriever, report),
    draft: (request: DraftRequest, report) =>
      draftWorks(workspace.context, () => openLookModels(workspace.context), request, report),
    compose,
    'compose-one': compose,
    translate,
    'translate-one': translate,
    'preview-edits': (request: EditsRequest, report) => previewEdits(workspace.context, request, report),
    edits: (request: EditsRequest, report) => takeEdits(workspace.context, request, report),
    rewrite: (request: RewriteRequest, report, signal) => proposeRewrite(workspace.context, request, report, signal),
    queue: (request: ReviewQueueRequest, report) => buildReviewQueue(workspace.context, request, report),
    audit: ({ works }: { works: string[] }, report) => auditDescriptions(workspace.context, works, report),
    publish: (request: PublishRequest, report) => publish(workspace.context, workspace.home, request, report),
    campaign: async (plan: CampaignPlan, report) =>
      readCampaignStatus(workspace.project.db, await createCampaign(workspace.context, plan, report)),
    /** Extends a campaign's pool. */
    pool: (extension: PoolExtension, report) => extendCampaign(workspace.context, extension, report),
    packs: (request: PackRequest, report) => writePacks(workspace.project, workspace.home, request, report),
    evaluate: (request: RetrievalEvaluationRequest, report) => evaluateRetrieval(workspace.context, request, report),
    export: (request: JudgementExportRequest, report) =>
      exportJudgements(workspace.context, workspace.home, request, report),
    train: (request: TrainRequest, report) => trainSkill(workspace.context, request, report),
    /** Recomputes predictions after another trained model is put in use. */
    apply: (_: object, report) => refreshPredictions(workspace.context, report),
    // 'measure' and 'sort' evaluate the attribute classifier and the topic classifier.
    measure: ({ split }: { split: Split }, report) =>
      evaluateAttributes(workspace.project, workspace.encoder, split, report),
    sort: ({ split }: { split: Split }, report) => evaluateTopics(workspace.context, split, report),
    writers: (request: WriterEvaluationRequest, report) => evaluateWriters(workspace.context, request, report),
    /** Trains and compares recognisers. */
    trials: (request: AblationRequest, report) => runTrials(workspace.context, request, report),
    download: ({ names }: { names: string[] }, report, signal) =>
      downloadModels(workspace.home, names, modelMirrorUrl, report, signal),
    /** Installs a published model from a folder. */
    model: ({ folder }: { folder: string }, report) => addModel(workspace.home, folder, report),
    cuda: async (_: object, report, signal) => {
      await addCuda(workspace.home, report, signal)
      workspace.worker.forgetDevice()
    },
    doctor: async (request: CheckupRequest, report) => {
      const choice = await workspace.worker.device()
      const worker = new ModelWorker(WORKER_SCRIPT, () => 'cpu')
      return runCheckup({ home: workspace.home, worker, choice }, request, report).finally(() => worker.stop())
    },
  } satisfies Record<string, JobRunner>
  return new JobQueue(workspace.home.db, runners, onJobChange, [...RERUN_KINDS])
}

export type Jobs = ReturnType<typeof createJobs>
