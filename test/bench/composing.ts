// The composed writer: its labels beside the sourced writer's, the doubts that it must keep, and its speed.
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { PARTS, plainText, sentencesOf, toldIn, TOPICS } from '#shared/description.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { shuffled } from '#shared/random.ts'
import { parseDate } from '#shared/records/dates/parse.ts'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { foldedWords } from '#shared/text.ts'
import { BuiltInModel } from '#platform/language-model/built-in.ts'
import { buildPrompt, labelTask } from '#app/describe/lang/en/prompts.ts'
import { startEngine } from '../../src-main/engine/engine.ts'
import { toJsonLines } from '../support/collection.ts'
import { notesOf, startLanguageServer } from '../support/language-server.ts'
import { allPublications } from './documents.ts'
import { drawRecords, FOLDER as LOOKS } from './looks.ts'
import { copyOf, docent, env, KEPT, library, printFigures, printTable, project, pss, rowsOf, share } from './setting.ts'

const MODELS = ['SmolLM3-3B', 'DeBERTa-v3-base-mnli-fever-anli']
/** The 40 works before these measured an earlier design, and its faults were read. */
const FROM = 40
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]
const secondsSince = (start) => (performance.now() - start) / 1000

function openEngine() {
  const { ask, close } = startEngine({ name: 'the benchmark', isWindow: false, emit() {} }, { ...process.env, ...env })
  async function compose(works, parts) {
    const { result, failure } = await ask('jobs.wait', await ask('compose.start', { works, parts }))
    if (failure || result.problems.length) throw new Error(failure?.message ?? result.problems.join('\n'))
    return result
  }
  return { ask, close, compose }
}

/** Every work with an entry or an essay outside Cook, and some of Cook's. A museum's own labels are not composed. */
function drawDocumented() {
  const links = rowsOf('documents', 'links.csv').filter(({ relation }) => relation !== 'mention')
  const ids = [...new Set(links.map(({ id }) => id))]
  const fromCook = shuffled(
    ids.filter((id) => id.startsWith('cook')),
    'composing',
    (id) => id,
  )
  return [...ids.filter((id) => !/^(?:cook|dam|ref)/.test(id)), ...fromCook.slice(10, 30)]
}

/** Writes both writers' labels for marking. It needs the project that `looks` leaves. */
export async function composing() {
  await docent('models', 'download', ...MODELS)
  const publications = join(KEPT, 'support.docent')
  if (!existsSync(publications)) await allPublications('support')
  const sets = [
    [
      'pictures',
      copyOf(LOOKS, 'composing'),
      drawRecords()
        .slice(FROM, FROM + 40)
        .map(({ id }) => id),
    ],
    ['documents', copyOf(publications, 'composing-documents'), drawDocumented()],
  ]
  const { ask, close, compose } = openEngine()
  let megabytes = 0
  const watching = setInterval(() => (megabytes = Math.max(megabytes, pss(process.pid))), 3000)
  const labels = []
  for (const [set, folder, works] of sets) {
    await ask('project.open', { folder })
    for (const work of works) {
      const { description, subject, articles } = await ask('describe.read', { work })
      const start = performance.now()
      const report = await compose([work], ['label'])
      const seconds = secondsSince(start)
      const composed = (await ask('describe.read', { work })).description.label
      const hasStory = !!subject || articles.some(({ relation }) => relation === 'correct')
      labels.push({ set, work, hasStory, sourced: description.label, composed, seconds, ...report })
      writeFileSync(join(KEPT, 'composing.jsonl'), toJsonLines(labels))
    }
  }
  clearInterval(watching)
  await close()
  const [first, ...later] = labels.filter(({ verified, failed }) => verified + failed)
  printTable(
    Array.from(
      Map.groupBy(later, ({ set }) => set),
      ([Set, some]) => ({
        Set,
        'Median seconds': `${median(some.map(({ seconds }) => seconds)).toFixed(1)} (${some.length})`,
        'Sentences that stand': share(
          some.flatMap(({ verified, failed }) => [...Array(verified).fill(1), ...Array(failed).fill(0)]),
          Boolean,
        ),
      }),
    ),
  )
  printFigures({
    'The first label, with loading, s': first.seconds.toFixed(0),
    'Most memory, MB': megabytes.toFixed(0),
  })
}

/** The record's doubts, in its own words. */
function doubtsOf(record) {
  const date = parseDate(record.date)
  return [parseMaker(record.artist).qualifier, date.qualifier && date.text].filter(Boolean)
}

const WELL = 'The painting shows a crowd of pilgrims who rest beside a well.'

/** Half have a qualified maker, if there are so many. Nothing is trained here, so they are from every split. */
function drawDoubtful() {
  const records = ['paintings', 'semart'].flatMap((set) =>
    rowsOf(set, 'catalogue.csv').map((record) => ({ ...record, set })),
  )
  const doubtful = shuffled(records, 'doubts', ({ id }) => id).filter((record) => doubtsOf(record).length)
  const { true: byMaker, false: byDate } = Object.groupBy(doubtful, ({ artist }) => !!parseMaker(artist).qualifier)
  return [...byMaker.slice(0, 50), ...byDate].slice(0, 100)
}

/** `prepare` is called before each work is composed. */
async function composeDoubtful({ ask, compose }, prepare) {
  const words = (text) => foldedWords(text).join(' ')
  const results = []
  for (const [set, records] of Map.groupBy(drawDoubtful(), (record) => record.set)) {
    await ask('project.open', { folder: copyOf(await project(set), `doubts-${set}`) })
    for (const record of records) {
      await prepare(record)
      const { failed } = await compose([record.id], PARTS)
      const { description } = await ask('describe.read', { work: record.id })
      const keeps = (part) =>
        doubtsOf(record).every((doubt) => words(plainText(description[part])).includes(words(doubt)))
      const composed = sentencesOf(description, ['label', ...TOPICS]).filter((one) => one.composed)
      const sentences = composed.map((one) => ({ text: one.text, notes: toldIn(one).map(({ text }) => text) }))
      results.push({
        artist: record.artist,
        date: record.date,
        keepsDoubt: keeps('context') && keeps('web'),
        sentences,
        failed,
      })
    }
  }
  return results
}

/** With the built-in model, and with a server that states each record's maker or date as sure. It writes their sentences for reading. */
export async function doubts() {
  await docent('models', 'download', ...MODELS)
  await library()
  const engine = openEngine()
  const { ask } = engine
  const builtIn = await composeDoubtful(engine, () => {})

  let claim = ''
  const server = await startLanguageServer(() => claim)
  await ask('server.set', { server: { address: server.address } })
  const careless = await composeDoubtful(engine, async ({ id, artist, date }) => {
    const { name, qualifier } = parseMaker(artist)
    claim = qualifier
      ? `${name} shows a crowd of pilgrims. The artist shows pilgrims who rest beside a well.`
      : `Pilgrims rest beside a well in ${parseDate(date).earliest}.`
    await ask('works.writeNote', { work: id, text: WELL, by: 'Ada' })
  }).finally(() => ask('server.set', { server: null }))
  server.close()
  await engine.close()

  writeFileSync(join(KEPT, 'doubts.jsonl'), toJsonLines([...builtIn, ...careless]))
  printTable(
    Object.entries({ 'Built in': builtIn, 'A careless server': careless }).map(([Model, results]) => ({
      Model,
      'With a qualified maker': share(results, ({ artist }) => parseMaker(artist).qualifier),
      'Keeps the record’s doubt': share(results, ({ keepsDoubt }) => keepsDoubt),
      'Sentences that stand': results.flatMap(({ sentences }) => sentences).length,
      'Sentences that fail': sum(results.map(({ failed }) => failed)),
    })),
  )
}

const SPEED_NOTES = [
  [
    'The picture shows a windmill beside a canal, under a cloudy sky.',
    'Realist artists set out to show people and places as they are.',
  ],
  [
    'Warned in a dream, Joseph leads Mary and Jesus to safety in Egypt.',
    'Carpaccio was a Venetian who studied under Gentile Bellini.',
  ],
  [
    'The picture shows a crow on a snowy branch.',
    'Koson was a Japanese designer of prints, known for his birds and flowers.',
  ],
  [
    'Sent to collect a debt, young Tobias is guided by the archangel Raphael.',
    'The story encouraged belief in guardian angels.',
  ],
]

/** Tokens a second after the first, beside node-llama-cpp's own chat loop, on the same file and prompts and in turns. */
export async function languageSpeed() {
  await docent('models', 'download', MODELS[0])
  const path = join(env.DOCENT_MODELS, MODELS[0], 'model.gguf')
  const { getLlama, LlamaChat } = await import('node-llama-cpp')
  const llama = await getLlama({ gpu: false, build: 'never' })
  const context = await (
    await llama.loadModel({ modelPath: path })
  ).createContext({ contextSize: 2048, threads: llama.cpuMathCores })
  const bare = new LlamaChat({ contextSequence: context.getSequence() })
  const ours = new BuiltInModel()
  const rates = { ours: [], bare: [] }
  const rateOf = (times) => (times.length - 1) / ((times.at(-1) - times[0]) / 1000)
  const tokensRead = []
  for (const notes of SPEED_NOTES) {
    const messages = buildPrompt(notes, labelTask(60), { instructions: '', labels: [] }, { spelling: 'british' })
    const [ourTimes, bareTimes] = [[], []]
    const readBefore = await ours.countTokensRead()
    for await (const { text } of ours.reply(
      { path, mayUseGpu: false },
      { messages, maxTokens: 40 },
      AbortSignal.any([]),
    ))
      if (text) ourTimes.push(performance.now())
    tokensRead.push((await ours.countTokensRead()) - readBefore)
    const history = messages.map(({ role, text }) =>
      role === 'assistant' ? { type: 'model', response: [text] } : { type: role, text },
    )
    const onToken = (tokens) => bareTimes.push(...tokens.map(() => performance.now()))
    await bare.generateResponse(history, { maxTokens: 40, repeatPenalty: false, onToken })
    rates.ours.push(rateOf(ourTimes))
    rates.bare.push(rateOf(bareTimes))
  }
  ours.stop()
  await llama.dispose()
  printFigures({
    'Tokens a second': median(rates.ours).toFixed(2),
    'Bare node-llama-cpp': median(rates.bare).toFixed(2),
    Ratio: (median(rates.ours) / median(rates.bare)).toFixed(2),
    'Tokens read for each prompt': tokensRead.join(', '),
  })
}

const SERVER_DELAY_MS = 2000

/** The server repeats its notes, so that this times the batch and not the entailment model. */
export async function serverBatch() {
  await library()
  const works = rowsOf('semart', 'catalogue.csv')
    .filter(({ split, type }) => split === 'test' && type === 'religious')
    .slice(0, 48)
    .map(({ id }) => id)
  const { ask, close, compose } = openEngine()
  const seconds = {}
  for (const slots of [1, 8]) {
    const server = await startLanguageServer((body) => setTimeout(SERVER_DELAY_MS, notesOf(body).join(' ')), { slots })
    await ask('project.open', { folder: copyOf(await project('semart'), `batch-${slots}`) })
    for (const work of works)
      await ask('works.writeNote', {
        work,
        text: WELL,
        by: 'Ada',
      })
    await ask('jobs.wait', await ask('describe.draft', { works }))
    await ask('server.set', { server: { address: server.address } })
    const start = performance.now()
    await compose(works, ['label']).finally(() => ask('server.set', { server: null }))
    seconds[slots] = secondsSince(start)
    console.log(`${slots} slots: ${server.requests.length - 1} requests in ${seconds[slots].toFixed(1)} s`)
    server.close()
  }
  await close()
  printFigures({ 'Eight slots beside one': (seconds[1] / seconds[8]).toFixed(1) })
}
