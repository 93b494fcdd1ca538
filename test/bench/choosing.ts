// Whether the sentence rated highest for an aspect is one that people put there. DOCENT_BENCH_SPLIT=val is for tuning.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { TOPICS } from '#shared/description.ts'
import { zip } from '#shared/lists.ts'
import { macroF1 } from '#shared/metrics/classification.ts'
import { mean } from '#shared/metrics/statistics.ts'
import { shuffled } from '#shared/random.ts'
import { normaliseSpace } from '#shared/text.ts'
import { argmax } from '#shared/vectors.ts'
import { openHome } from '#platform/project/home.ts'
import { createProject, isProject, openProject } from '#platform/project/project.ts'
import { rateWorkSentences } from '#methods/language/aspects.ts'
import { languageTasks } from '#methods/language/model-tasks.ts'
import { isPrivateMatter } from '#methods/language/private-matter.ts'
import { openSentenceEncoder } from '#methods/language/sentence-encoder.ts'
import { hasOfficeVoice, readsAsForVisitors } from '#methods/language/staff-remarks.ts'
import { countTopicCues } from '#methods/language/topic-cues.ts'
import privateCases from '../methods/language/private-matter.cases.json' with { type: 'json' }
import { data, env, KEPT, printFigures, printTable, rowsOf, share, sharedArticles } from './setting.ts'

const SPLIT = process.env.DOCENT_BENCH_SPLIT ?? 'test'

/** Ties are broken at random, since the files list sentences by their label. */
const inRandomOrder = (sentences) => shuffled(sentences, 'choosing', ({ text }) => text)
const textsOf = (sentences) => sentences.map(({ text }) => text)

/** The paintings that have both visual and contextual sentences. */
function readArtpedia() {
  const read = (kind) => JSON.parse(gunzipSync(readFileSync(data('artpedia', `artpedia_${SPLIT}_${kind}.json.gz`))))
  const labelled = ({ sentences }, isVisual) => sentences.map((text) => ({ text: normaliseSpace(text), isVisual }))
  return zip(read('visual'), read('context'))
    .filter((pair) => pair.every(({ sentences }) => sentences.length))
    .map(([visual, context]) => ({
      title: visual.title,
      sentences: inRandomOrder([...labelled(visual, true), ...labelled(context, false)]),
    }))
}

function readSemart() {
  const splits = new Map(rowsOf('semart', 'catalogue.csv').map(({ id, split }) => [id, split]))
  return readFileSync(data('semart/topics.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ id }) => splits.get(id) === SPLIT)
    .map((work) => ({
      id: work.id,
      sentences: inRandomOrder(TOPICS.flatMap((topic) => work[topic].map((text) => ({ text, topic })))),
    }))
}

/** Each sentence with its `scores`, which are in the order of `TOPICS`. */
async function scoreWorks(works, score) {
  const scored = []
  for (const work of works) {
    const scores = await score(textsOf(work.sentences), work)
    scored.push(zip(work.sentences, scores).map(([sentence, scores]) => ({ ...sentence, scores })))
  }
  return scored
}

const rankedBy = (sentences, index) => sentences.toSorted((a, b) => b.scores[index] - a.scores[index])

/** The chance that a visual sentence scores above a contextual one of the same painting. */
function areaUnderCurve(sentences) {
  const scoresOf = (label) => sentences.filter(({ isVisual }) => isVisual === label).map(({ scores }) => scores[0])
  return mean(scoresOf(true).flatMap((high) => scoresOf(false).map((low) => (Math.sign(high - low) + 1) / 2)))
}

function artpediaFigures(works) {
  const ranked = works.map((sentences) => rankedBy(sentences, 0))
  const topThrees = ranked.flatMap((sentences) => sentences.slice(0, 3))
  return {
    'Top sentence is visual': share(ranked, ([top]) => top.isVisual),
    'Top three are visual': share(topThrees, ({ isVisual }) => isVisual),
    AUC: mean(works.map(areaUnderCurve)).toFixed(3),
  }
}

/** A work counts for a topic only if there is a choice: it has sentences both on it and off it. */
function topSentenceFigures(works) {
  const figures = TOPICS.map((topic, index) => {
    const isOnTopic = (sentence) => sentence.topic === topic
    const withChoice = works.filter((sentences) => sentences.some(isOnTopic) && !sentences.every(isOnTopic))
    return [`Top for ${topic}`, share(withChoice, (sentences) => isOnTopic(rankedBy(sentences, index)[0]))]
  })
  return Object.fromEntries(figures)
}

function meanF1(works) {
  const predictions = works.flat().map(({ topic, scores }) => ({ truth: topic, guess: TOPICS[argmax(scores).index] }))
  return `${macroF1(predictions).toFixed(3)} (${predictions.length})`
}

/** Earlier is better, and a sentence that is not found comes last. */
function scoreByPosition(texts, source = '') {
  const positions = texts.map((text) => normaliseSpace(source).indexOf(normaliseSpace(text).slice(0, 60)))
  return positions.map((position) => TOPICS.map(() => -(position < 0 ? source.length : position)))
}

/** With no cue at all, a sentence is taken for context. */
const scoreByCues = (texts) =>
  texts.map(countTopicCues).map(([content, form, context]) => [content, form, context || 0.5])

async function printArtpedia(paintings, encoder) {
  // Artpedia lost the order. The library's copy has the true opening, and then each kind of sentence in a block.
  const articles = new Map(sharedArticles().map(({ title, text }) => [title, text]))
  const byShown = (encoder) => async (texts) => (await rateWorkSentences(texts, encoder)).map(({ shown }) => [shown])
  const methods = {
    'Article’s order': (texts, { title }) => scoreByPosition(texts, articles.get(title)),
    'Cue counts': scoreByCues,
    'Aspects, no encoder': byShown(undefined),
    Aspects: byShown(encoder),
  }
  const rows = []
  for (const [Artpedia, score] of Object.entries(methods))
    rows.push({ Artpedia, ...artpediaFigures(await scoreWorks(paintings, score)) })
  printTable(rows)
}

async function printSemart(encoder) {
  const descriptions = new Map(rowsOf('semart', 'catalogue.csv').map(({ id, description }) => [id, description]))
  const byTopic = (encoder) => async (texts) =>
    (await rateWorkSentences(texts, encoder)).map(({ shown, meaning, manner }) => {
      return [shown + meaning, manner, 1 - shown - meaning - manner]
    })
  const methods = { 'Cue counts': scoreByCues, 'Aspects, no encoder': byTopic(undefined), Aspects: byTopic(encoder) }
  const works = readSemart()
  const inOrder = await scoreWorks(works, (texts, { id }) => scoreByPosition(texts, descriptions.get(id)))
  const rows = [{ SemArt: 'Text’s order', ...topSentenceFigures(inOrder), 'Mean F1': '-' }]
  for (const [SemArt, score] of Object.entries(methods)) {
    const scored = await scoreWorks(works, score)
    rows.push({ SemArt, ...topSentenceFigures(scored), 'Mean F1': meanF1(scored) })
  }
  printTable(rows)
}

/** The cases are model-written, and the rules were adjusted on the `seen` ones only. */
async function printPrivateMatter(encoder) {
  const cases = privateCases[SPLIT === 'test' ? 'unseen' : 'seen']
  const areStated = async (texts, encoder) =>
    zip(texts, await rateWorkSentences(texts, encoder)).map(
      ([text, aspects]) => !isPrivateMatter(text) && !hasOfficeVoice(text) && readsAsForVisitors(text, aspects),
    )
  const rows = []
  for (const [name, used] of Object.entries({ 'No encoder': undefined, MiniLM: encoder }))
    rows.push({
      'A notes column': name,
      'Private sentences stated': share(await areStated(cases.private, used), Boolean),
      'Visitors’ sentences stated': share(await areStated(cases.public, used), Boolean),
    })
  printTable(rows)
}

async function printSpeed(paintings, encoder) {
  const texts = textsOf(paintings.flatMap(({ sentences }) => sentences))
  const times = []
  for (let start = 0; start < 1100; start += 100) {
    const before = performance.now()
    await rateWorkSentences(texts.slice(start, start + 100), encoder)
    times.push(performance.now() - before)
  }
  printFigures({ 'Rating 100 cached sentences, median ms': times.toSorted((a, b) => a - b)[5].toFixed(1) })
}

export async function choosing() {
  const folder = join(KEPT, 'choosing.docent')
  if (!isProject(folder)) createProject(folder)
  const project = openProject(folder, null)
  const inThisProcess = { run: (_priority, task) => task(languageTasks, 'cpu') }
  const encoder = openSentenceEncoder({ home: openHome(env), project, worker: inThisProcess })
  const paintings = readArtpedia()
  await printArtpedia(paintings, encoder)
  await printSemart(encoder)
  await printPrivateMatter(encoder)
  await printSpeed(paintings, encoder)
  project.close()
}
