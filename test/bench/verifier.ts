// Fits the verifier of picture claims, by cross-validation on the Art Institute of Chicago's train and val pictures.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createPublishedModels } from '#platform/ml/published/registry.ts'
import { openHome } from '#platform/project/home.ts'
import { claimFeatures } from '#methods/captions/claim-features.ts'
import { LanguageModels } from '#platform/language-model/language-models.ts'
import { listUnscored, lookAt, openLookModels } from '#methods/captions/look.ts'
import { captionTasks } from '#methods/captions/model-tasks.ts'
import { proposeClaims } from '#methods/captions/proposals.ts'
import { guessesSex } from '#methods/captions/verifier.ts'
import { encoderTasks } from '#methods/embeddings/model-tasks.ts'
import { readRecordSubjects } from '#methods/subjects/from-record.ts'
import { expectationsOf } from '#app/describe/evidence.ts'
import { data, env, KEPT, labelsOf, printTable, rowsOf, share } from './setting.ts'

const FOLDS = 8
const PENALTY = 1
const PRECISION = { threshold: 0.95, sexThreshold: 0.98 }

/** Looks are kept between runs, since each takes seconds. */
async function lookOf(models, row, expected) {
  const file = join(KEPT, 'looks', `${row.id}.json`)
  const kept = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined
  if (kept && !listUnscored(kept, expected).length) return kept
  const look = await lookAt(models, data('paintings', row.image), expected, kept)
  writeFileSync(file, JSON.stringify(look))
  return look
}

/** A claim that has no label, as when a model answers otherwise on another processor, is left out. */
async function labelledClaims() {
  const home = openHome(env)
  const worker = { run: (_, call) => call({ ...captionTasks, ...encoderTasks }, 'cpu') }
  const models = await openLookModels({
    home,
    worker,
    published: createPublishedModels(home),
    languageModels: new LanguageModels(home),
  })
  const rows = new Map(rowsOf('paintings', 'catalogue.csv').map((row) => [row.id, row]))
  mkdirSync(join(KEPT, 'looks'), { recursive: true })
  const examples = []
  for (const [index, labels] of labelsOf('claims-fit').entries()) {
    const row = rows.get(labels.work)
    const expected = expectationsOf(row, { entries: readRecordSubjects(row).sure.map(({ entry }) => entry) })
    const look = await lookOf(models, row, expected)
    for (const claim of proposeClaims(look, expected)) {
      const isTrue = labels.true.includes(claim.statement)
      if (!isTrue && !labels.false.includes(claim.statement)) continue
      const features = claimFeatures(claim, look.scores[claim.statement], look)
      examples.push({ work: row.id, claim, isTrue, features, fold: index % FOLDS })
    }
  }
  return examples
}

const sigmoid = (logit) => 1 / (1 + Math.exp(-logit))
const predict = (weights, { features }) =>
  sigmoid(Object.entries(features).reduce((sum, [name, value]) => sum + value * (weights[name] ?? 0), 0))

/** Ridge logistic regression, by Newton's method on one weight at a time. */
function fit(examples) {
  const cells = examples.flatMap(({ features, isTrue }, row) =>
    Object.entries(features).flatMap(([name, value]) => (value ? { name, value, row, target: Number(isTrue) } : [])),
  )
  const columns = Map.groupBy(cells, ({ name }) => name)
  const weights = Object.fromEntries([...columns.keys()].sort().map((name) => [name, 0]))
  const logits = examples.map(() => 0)
  for (let pass = 0; pass < 300; pass++)
    for (const [name, column] of columns) {
      let slope = PENALTY * weights[name]
      let curvature = PENALTY
      for (const { value, row, target } of column) {
        const probability = sigmoid(logits[row])
        slope += (probability - target) * value
        curvature += probability * (1 - probability) * value ** 2
      }
      weights[name] -= slope / curvature
      for (const { value, row } of column) logits[row] -= (slope / curvature) * value
    }
  return weights
}

/** The lowest probability above which this share of claims is true. */
function thresholdFor(examples, precision) {
  let trueCount = 0
  const ranked = examples.toSorted((a, b) => b.probability - a.probability)
  const precisions = ranked.map(({ isTrue }, index) => (trueCount += Number(isTrue)) / (index + 1))
  return ranked[precisions.findLastIndex((reached) => reached >= precision)].probability
}

const round = (value) => Number(value.toFixed(3))

export async function verifier() {
  const examples = await labelledClaims()
  for (let fold = 0; fold < FOLDS; fold++) {
    const weights = fit(examples.filter((example) => example.fold !== fold))
    for (const example of examples) if (example.fold === fold) example.probability = predict(weights, example)
  }
  const onSex = examples.filter(({ claim }) => guessesSex(claim))
  // "A figure" is nearly always right, and would hide the faults of the rest.
  const telling = examples.filter(({ claim }) => !['a figure', 'people'].includes(claim.statement))
  const threshold = round(thresholdFor(telling, PRECISION.threshold))
  const sexThreshold = Math.max(threshold, round(thresholdFor(onSex, PRECISION.sexThreshold)))
  const weights = Object.entries(fit(examples))
    .map(([name, weight]) => [name, round(weight)])
    .filter(([, weight]) => weight)
  const file = join(KEPT, 'verifier.json')
  writeFileSync(file, JSON.stringify({ weights: Object.fromEntries(weights), threshold, sexThreshold }, null, 2))

  const isStated = (example) => example.probability >= (onSex.includes(example) ? sexThreshold : threshold)
  const groups = [['all', examples], ...Map.groupBy(examples, ({ claim }) => claim.kind), ['sex', onSex]]
  printTable(
    groups.map(([Claims, group]) => ({
      Claims,
      'True, of those proposed': share(group, ({ isTrue }) => isTrue),
      'True, of those stated': share(group.filter(isStated), ({ isTrue }) => isTrue),
      'Stated, of those true': share(
        group.filter(({ isTrue }) => isTrue),
        isStated,
      ),
    })),
  )
  const bands = Map.groupBy(examples, ({ probability }) => Math.min(0.9, Math.floor(10 * probability) / 10))
  printTable(
    [...bands].sort(([a], [b]) => a - b).map(([From, band]) => ({ From, True: share(band, ({ isTrue }) => isTrue) })),
  )
  console.log(`Thresholds ${threshold} and ${sexThreshold}. To ship these weights, copy ${file} to models/.`)
}
