// Drafts with a look, on works drawn from the test splits of both sets.
import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { shuffled } from '#shared/random.ts'
import { standardModelEntry } from '#platform/ml/published/registry.ts'
import { defaultModelSetup } from '#platform/ml/runtime/model-setup.ts'
import { openProject } from '#platform/project/project.ts'
import { squarePixels } from '#data/catalogue/pictures/imaging.ts'
import { mainPicture } from '#data/catalogue/pictures/pictures.ts'
import { readWork } from '#data/catalogue/works.ts'
import { toCsv } from '#data/formats/csv.ts'
import { readLook } from '#methods/captions/look.ts'
import { captionTasks } from '#methods/captions/model-tasks.ts'
import { proposeClaims } from '#methods/captions/proposals.ts'
import { factIdOf } from '#methods/language/quotations.ts'
import { expectationsOf } from '#app/describe/evidence.ts'
import { readSubject } from '#app/describe/subject.ts'
import { startEngine } from '../../src-main/engine/engine.ts'
import { sourcing } from './drafts.ts'
import { data, docent, env, KEPT, labelsOf, library, printTable, python, rowsOf, share } from './setting.ts'

/** Those before `FROM` have been read, and their faults mended, so they no longer measure anything. */
const FROM = 440
const WORKS = 100
/** The verifier was fitted on this museum's pictures. */
const ART_INSTITUTE = 'klv4de/ArtWall'

export const FOLDER = join(KEPT, 'looks.docent')

const setupOf = (role) => defaultModelSetup('cpu', join(env.DOCENT_MODELS, standardModelEntry(role).name))

export function drawRecords() {
  const fitted = rowsOf('paintings', 'sources.csv').filter((row) => row.source_repo === ART_INSTITUTE)
  const records = ['paintings', 'semart'].flatMap((set) =>
    rowsOf(set, 'catalogue.csv')
      .filter(({ split }) => split === 'test')
      .map(({ description: _, ...row }) => ({ ...row, image: data(set, row.image) })),
  )
  return shuffled(records, 'looks', ({ id }) => id)
    .slice(FROM)
    .filter((record) => !fitted.some(({ id }) => id === record.id))
    .slice(0, WORKS)
}

async function prepareProject(records) {
  const table = join(KEPT, 'looks.csv')
  const headers = [...new Set(records.flatMap(Object.keys))]
  const rows = records.map((record) => headers.map((header) => record[header] ?? ''))
  writeFileSync(table, toCsv(headers, rows))
  await library()
  if (!existsSync(FOLDER)) await docent('init', FOLDER)
  await docent('import', FOLDER, table)
  await docent('analyse', FOLDER)
}

async function secondsFor(task) {
  const start = performance.now()
  await task()
  return (performance.now() - start) / 1000
}

/** Opens each work as the window does: a draft, then a look, then the draft again. */
async function describeAll(records) {
  const { ask, close } = startEngine({ name: 'the benchmark', isWindow: false, emit() {} }, { ...process.env, ...env })
  await ask('project.open', { folder: FOLDER })
  const drafts = []
  for (const record of records) {
    const work = { work: record.id }
    const draft = await secondsFor(() => ask('describe.read', work))
    const look = await secondsFor(() => ask('describe.caption', work))
    const { description } = await ask('describe.read', work)
    drafts.push({ record, seconds: { draft, look }, ...description, ...(await ask('facts.read', work)) })
  }
  await close()
  return drafts
}

/** Each work's statements: those that the captioner volunteered, and those that Docent states. */
function listClaims(drafts) {
  const project = openProject(FOLDER, null)
  const claimsByWork = drafts.map(({ record, facts }) => {
    const work = readWork(project.db, record.id)
    const { hash } = mainPicture(project.db, record.id)
    const claims = proposeClaims(readLook(project, hash), expectationsOf(work, readSubject(project.db, work)))
    const isStated = ({ statement }) =>
      facts.some(({ id, standing }) => id === factIdOf(hash, statement) && standing === 'stated')
    const statementsOf = (passes) => claims.filter(passes).map(({ statement }) => statement)
    return { work: record.id, volunteered: statementsOf(({ votes }) => votes > 0), stated: statementsOf(isStated) }
  })
  project.close()
  return claimsByWork
}

/** A claim that has no label, as when a model answers otherwise on another processor, is left out. */
function scoreClaims(claimsByWork, list) {
  const labels = new Map(labelsOf('claims-test').map((label) => [label.work, label]))
  const marked = claimsByWork.map((claims) => {
    const label = labels.get(claims.work)
    return claims[list]
      .filter((statement) => [...label.true, ...label.false].includes(statement))
      .map((statement) => ({ isTrue: label.true.includes(statement), isSpecific: label.specific.includes(statement) }))
  })
  return {
    Claims: list,
    True: share(marked.flat(), ({ isTrue }) => isTrue),
    'Works with a true and specific one': share(marked, (claims) => claims.some(({ isSpecific }) => isSpecific)),
    'Works with a false one': share(marked, (claims) => claims.some(({ isTrue }) => !isTrue)),
  }
}

function timesOf(drafts, step) {
  const [first, ...rest] = drafts.map(({ seconds }) => seconds[step])
  rest.sort((a, b) => a - b)
  const times = { First: first, Median: rest[rest.length >> 1] }
  return { Seconds: step, ...Object.fromEntries(Object.entries(times).map(([name, time]) => [name, time.toFixed(2)])) }
}

export async function looks() {
  const records = drawRecords()
  rmSync(FOLDER, { recursive: true, force: true })
  await prepareProject(records)
  const drafts = await describeAll(records)
  printTable(['draft', 'look'].map((step) => timesOf(drafts, step)))
}

/** It reuses the looks that an earlier run has cached. */
export async function claims() {
  const records = drawRecords()
  await prepareProject(records)
  const drafts = await describeAll(records)
  const claimsByWork = listClaims(drafts)
  const toRead = join(KEPT, 'looks.jsonl')
  const lines = drafts.map((draft, index) => JSON.stringify({ ...draft, ...claimsByWork[index] }))
  writeFileSync(toRead, lines.join('\n'))
  console.log(`The drafts and their claims are in ${toRead}.\n`)
  printTable([await sourcing(drafts)])
  printTable(['volunteered', 'stated'].map((list) => scoreClaims(claimsByWork, list)))
}

const TOKENS = 64
const QUESTION = 'Describe this painting in detail.'

/** One answer at a time, without the picture's encoding, which is timed apart. */
export async function tokens() {
  const setup = setupOf('captioner')
  const paths = drawRecords()
    .slice(0, 6)
    .map(({ image }) => image)
  const theirs = JSON.parse(python(join(import.meta.dirname, 'tokens.py'), QUESTION, String(TOKENS), ...paths))
  const ours = []
  for (const path of paths) {
    const pixels = await squarePixels(path, 512)
    const written = []
    const ask = async (maxTokens) =>
      written.push(...(await captionTasks.answer(setup, pixels, [{ text: QUESTION, maxTokens }], false)))
    const first = await secondsFor(() => ask(1))
    const again = await secondsFor(() => ask(1))
    const whole = await secondsFor(() => ask(TOKENS))
    ours.push({ first, rest: whole - again, tokens: written.at(-1).tokens.length - 1 })
  }
  // The first picture also loads the model.
  const [a, b] = [ours, theirs].map(([, ...runs]) => {
    const total = (key) => runs.reduce((sum, run) => sum + run[key], 0)
    return { first: total('first') / runs.length, token: (1000 * total('rest')) / total('tokens') }
  })
  printTable([{ 'Seconds to the first token, Docent': a.first.toFixed(1), transformers: b.first.toFixed(1) }])
  return { task: 'A token of SmolVLM, ms', peer: 'transformers', ours: a.token, theirs: b.token, target: 1.5 }
}
