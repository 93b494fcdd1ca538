// The job that drafts works' texts in another language. Each text is stored as it is finished, so a restarted job catches up.
import pLimit from 'p-limit'
import { TRANSLATOR } from '#shared/api/describe.ts'
import type { TranslateReport, TranslateRequest } from '#shared/api/translate.ts'
import {
  HEADING_PARTS,
  plainText,
  type Sentence,
  TEXT_PART_NAMES,
  TEXT_PARTS,
  type TextPart,
} from '#shared/description.ts'
import { languageName } from '#shared/languages.ts'
import { Problem } from '#shared/problem.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import { writeTransaction } from '#platform/project/project.ts'
import type { EngineContext } from '#data/context.ts'
import { readCurrentSources } from '#app/describe/current-sources.ts'
import { describeWork } from '#app/describe/describe.ts'
import { saveAsOneStep, stepSummary } from '#app/describe/texts.ts'
import { appendVersions, latestVersions } from '#app/describe/versions.ts'
import { isConfidential } from '#app/describe/writers/composed/composer.ts'
import { checkTranslation } from './checks/check.ts'
import { translateMakerAndDate } from './heading.ts'
import { createTermFinder } from './terms.ts'
import { memoryKey, openHandbookTranslation, translatedFrom, translateText, type Translator } from './translate-text.ts'
import {
  buildTranslationBasis,
  originalOf,
  readOriginals,
  readTranslation,
  storeTranslation,
  type TranslationRef,
} from './translations.ts'

/** After so many texts in a row have failed, the fault is the model's or the server's, and the job stops. */
const MAX_FAILURES_IN_A_ROW = 3

/** The sentences that are translated already. A person's wording wins over a draft's. */
function recallTranslations({ project }: EngineContext, { work, language }: TranslationRef): Translator['memory'] {
  const versions = Object.values(latestVersions<TextPart>(project.db, work, language))
  const draftsFirst = versions.sort((a, b) => Number(b.state === 'draft') - Number(a.state === 'draft'))
  return new Map(
    draftsFirst.flatMap((version) => {
      const { sentences } = version
      const original = originalOf(version)
      // A typed sentence does not know its original, but for its place in a text of as many sentences.
      const byPlace = original.length === sentences.length ? original : []
      return [...Map.groupBy(sentences, (sentence, index) => memoryKey(translatedFrom(sentence) ?? byPlace[index]))]
    }),
  )
}

type WorkRequest = TranslationRef & Omit<TranslateRequest, 'works'>

function listPartsToDraft(context: EngineContext, { parts, replacesOutdated, ...ref }: WorkRequest): TextPart[] {
  const { texts } = readTranslation(context, ref)
  const wanted = parts.includes('label') ? [...HEADING_PARTS, ...parts] : parts
  return TEXT_PARTS.filter((part) => {
    const { state, sentences, original, isOutdated } = texts[part]
    const mayBeReplaced = state === 'draft' ? wanted.includes(part) : replacesOutdated && parts.includes(part)
    return mayBeReplaced && (isOutdated || (original !== '' && !sentences.length))
  })
}

/** Yields the outcome for each text that needed drafting: its part if it was stored, or else a problem. */
async function* translateWork(
  context: EngineContext,
  request: WorkRequest,
  shared: Pick<Translator, 'model' | 'findInHandbook' | 'signal'>,
): AsyncGenerator<{ stored: TextPart } | { problem: string; isModelsFault: boolean }> {
  const { project } = context
  const { work, language } = request
  const latestOf = (part: TextPart) => latestVersions<TextPart>(project.db, work, language)[part]
  await describeWork(context, work)
  const findTerms = createTermFinder(language, readCurrentSources(context, work))
  const translator = { ...shared, language, findTerms, memory: recallTranslations(context, request) }
  const replacedVersions = listPartsToDraft(context, request).map((part) => ({ part, replaced: latestOf(part) }))

  for (const { part, replaced } of replacedVersions) {
    // Read for each text, since a source may be made private while a batch runs.
    const sources = readCurrentSources(context, work)
    const original = readOriginals(context, work)[part]
    const basis = buildTranslationBasis(context, work, part, original)
    const where = `${work}, ${TEXT_PART_NAMES[part]}`
    if (original.some((sentence) => isConfidential(context, sources, sentence))) {
      const problem = `${where}: It has wording from a private source, which no language model is shown. Put it in your own words.`
      yield { problem, isModelsFault: false }
      continue
    }
    let sentences: Sentence[]
    if (part === 'maker' || part === 'date') {
      const text = translateMakerAndDate(sources.work, language)[part]
      sentences = text === plainText(original) ? [] : original.map((line) => ({ ...line, text }))
    } else {
      const outcome = await translateText(translator, part, original).catch(toProblem)
      if (outcome instanceof Problem) {
        yield { problem: `${where}: ${outcome.message}`, isModelsFault: true }
        continue
      }
      sentences = outcome
    }
    // A person may have typed the text meanwhile.
    if (latestOf(part)?.id !== replaced?.id || !(sentences.length || replaced?.sentences.length)) continue
    const change = { work, language, texts: { [part]: { state: 'draft', by: TRANSLATOR, sentences, basis } } }
    if (!replaced || replaced.state === 'draft') writeTransaction(project, () => appendVersions(project.db, change))
    else saveAsOneStep(project, stepSummary(project, work, 'Translation'), () => storeTranslation(project.db, change))
    yield { stored: part }
  }
}

function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error
  throw error
}

export async function translateWorks(
  context: EngineContext,
  { works, ...request }: TranslateRequest,
  report: ReportProgress,
  signal: AbortSignal,
): Promise<TranslateReport> {
  const outcome: TranslateReport = { texts: 0, flagged: 0, problems: [] }
  const { language } = request
  let done = 0
  const progress = () =>
    report({ stage: `Translating into ${languageName(language)}`, done, total: works.length, unit: 'items' })
  progress()
  const model = await context.languageModels.open(signal)
  const findInHandbook = await openHandbookTranslation(language)
  const errors: unknown[] = []
  let failuresInARow = 0
  const mustStop = () => signal.aborted || errors.length > 0 || failuresInARow >= MAX_FAILURES_IN_A_ROW

  async function translateAndCheck(work: string): Promise<void> {
    const stored: TextPart[] = []
    for await (const text of translateWork(context, { ...request, work }, { model, findInHandbook, signal })) {
      if ('stored' in text) stored.push(text.stored)
      else outcome.problems.push(text.problem)
      failuresInARow = 'stored' in text ? 0 : failuresInARow + Number(text.isModelsFault)
      if (mustStop()) break
    }
    const findings = stored.length ? await checkTranslation(context, { work, language, typed: {} }) : []
    outcome.texts += stored.length
    outcome.flagged += stored.filter((part) =>
      findings.some((found) => found.part === part && found.level === 'warning'),
    ).length
    done++
    progress()
  }

  await pLimit(model.slots).map(works, async (work) => {
    if (!mustStop()) await translateAndCheck(work).catch((error: unknown) => errors.push(error))
  })
  // Every work has ended by now, so none writes to the project after the job.
  if (errors.length) throw errors[0]
  if (failuresInARow >= MAX_FAILURES_IN_A_ROW)
    outcome.problems.push(
      'Translating has stopped. What was translated is stored, and translating again goes on from there.',
    )
  return outcome
}
