import { modelsNeededToCompose, type RewriteProposal } from '#shared/api/compose.ts'
import type { Handlers } from '#shared/api/index.ts'
import { ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { Problem } from '#shared/problem.ts'
import { requireModel } from '#platform/ml/published/registry.ts'
import { readSettings } from '#platform/project/home.ts'
import { requireWritable } from '#platform/project/project.ts'
import { readWork } from '#data/catalogue/works.ts'
import { listLookModels, openLookModels } from '#methods/captions/look.ts'
import { checkTexts } from '#app/describe/checks/check.ts'
import { decideFact, searchSubjects, setSubject } from '#app/describe/decide.ts'
import { describeWork, readFacts, redraftWork, suggestSentences } from '#app/describe/describe.ts'
import { approveTexts, editTexts, markOwnWords, restoreVersion, textHistory } from '#app/describe/edit.ts'
import { lookAtWork } from '#app/describe/evidence.ts'
import { changeHouseStyle, listUnmappedColumns, readHouseStyle } from '#app/describe/house-style.ts'
import { readMakerNote, readWorkNote, writeMakerNote, writeWorkNote } from '#app/describe/museum-texts.ts'
import { checkSupport } from '#app/describe/support/check-support.ts'
import { readTexts } from '#app/describe/texts.ts'
import { latestVersions, requireVersion } from '#app/describe/versions.ts'
import { acceptRewrite } from '#app/describe/writers/composed/rewrite.ts'
import { adoptDecoderText, previewDecoderText, suggestDecodedSentences } from '#app/describe/writers/decoder/preview.ts'
import { restoreTranslation } from '#app/translate/translations.ts'
import type { Jobs } from '../jobs.ts'
import type { Workspace } from '../workspace.ts'

export function describeHandlers(workspace: Workspace, jobs: Jobs) {
  function requireComposer(): void {
    requireWritable(workspace.project)
    for (const role of modelsNeededToCompose(readSettings(workspace.home))) requireModel(workspace.home, role)
  }

  return {
    'describe.read': ({ work }) => describeWork(workspace.context, work),
    'describe.caption': async ({ work }) =>
      lookAtWork(workspace.context, await openLookModels(workspace.context), work),
    'describe.lookModels': () => listLookModels(workspace.languageModels),
    'describe.draft': async (request) => {
      requireWritable(workspace.project)
      for (const role of request.look ? await listLookModels(workspace.languageModels) : [])
        requireModel(workspace.home, role)
      return jobs.start('draft', workspace.project.folder, request)
    },
    'describe.edit': async (edit) => {
      requireWritable(workspace.project)
      // Store a draft first, so that the history shows what the person started from.
      const hasStoredTexts = Boolean(latestVersions(workspace.project.db, edit.work).content)
      if (!hasStoredTexts) await describeWork(workspace.context, edit.work)
      return editTexts(workspace, edit)
    },
    'describe.markOwnWords': (request) => markOwnWords(workspace, request),
    'describe.redraft': ({ work, discard }) => redraftWork(workspace.context, work, discard),
    'describe.candidates': ({ work, topic }) => suggestSentences(workspace.context, work, topic),
    'describe.history': ({ work, ...text }) => textHistory(workspace.project.db, work, text),
    'describe.restore': ({ work, version, by }) => {
      const { language, ...restored } = requireVersion(workspace.project.db, work, version)
      if (language === ORIGINAL_LANGUAGE) return restoreVersion(workspace, work, restored, by)
      restoreTranslation(workspace, { work, language }, restored, by)
      return readTexts(workspace, work)
    },

    'compose.start': (request) => {
      requireComposer()
      // The open work does not wait behind a batch.
      return jobs.start(request.works.length === 1 ? 'compose-one' : 'compose', workspace.project.folder, request)
    },
    'rewrite.propose': (request) => {
      requireComposer()
      return jobs.start('rewrite', workspace.project.folder, request)
    },
    'rewrite.accept': async ({ job, by }) => {
      const { kind, result } = await jobs.wait(job)
      if (kind !== 'rewrite' || !result) throw new Problem('That rewording was not finished. Reword the text again.')
      return acceptRewrite(workspace, result as RewriteProposal, by)
    },

    'facts.read': ({ work }) => readFacts(workspace.context, work),
    'facts.decide': (request) => decideFact(workspace.context, request),
    'subject.set': (request) => setSubject(workspace.context, request),
    'subject.search': ({ query }) => searchSubjects(query),
    'works.readNote': ({ work }) => readWorkNote(workspace.project.db, readWork(workspace.project.db, work).id),
    'works.writeNote': (note) => writeWorkNote(workspace.project, note),

    'explain.write': (request) => previewDecoderText(workspace.context, request),
    'explain.suggest': ({ work, topic }) => suggestDecodedSentences(workspace.context, work, topic),
    'explain.adopt': (request) => adoptDecoderText(workspace.context, request),
    'evaluate.descriptions': (request) => jobs.start('writers', workspace.project.folder, request),

    'review.check': ({ work, typed }) => checkTexts(workspace.context, work, typed),
    'review.support': ({ work, typed }) => checkSupport(workspace.context, work, typed),
    'review.audit': (request) => {
      requireModel(workspace.home, 'entailment')
      return jobs.start('audit', workspace.project.folder, request)
    },
    'review.approve': (approval) => approveTexts(workspace, approval),
    'review.queue': (request) => jobs.start('queue', workspace.project.folder, request),
    'style.read': () => readHouseStyle(workspace.project.db),
    'style.change': (changes) => changeHouseStyle(workspace.project, changes),
    'style.columns': () => listUnmappedColumns(workspace.project.db),
    'makers.readNote': ({ maker }) => readMakerNote(workspace.project.db, maker),
    'makers.writeNote': (note) => writeMakerNote(workspace.project, note),
  } satisfies Partial<Handlers>
}
