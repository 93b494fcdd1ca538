// Naming things among all of Wikipedia's titles: in photographs, in boxes on paintings, and by a question.
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { startEngine } from '../../src-main/engine/engine.ts'
import { toJsonLines } from '../support/collection.ts'
import { data, env, KEPT, labelsOf, printFigures, printTable, rowsOf, share, timedIn } from './setting.ts'

const HOME = join(KEPT, 'things-home')
const SIDE = 288

/** The odd lines of the file were for choosing, and the even ones are reported. */
const photographsOf = (split) =>
  rowsOf('things/truth.csv')
    .filter((_, index) => index % 2 === Number(split === 'test'))
    .map(({ image, article }) => ({ path: data('things', image), thing: article }))

async function prepare() {
  const [{ path }] = photographsOf('val')
  const identify = (...flags) => timedIn(HOME, 'identify', path, '--download', ...flags)
  if (!existsSync(HOME)) {
    const files = ['art.jsonl.gz', 'general.jsonl.gz', 'titles.tsv.gz'].map((name) => data('wikipedia', name))
    await timedIn(HOME, 'wiki', 'add', ...files)
    await identify('--no-things')
    const { seconds, megabytes } = await identify()
    printFigures({ 'Preparing, minutes': (seconds / 60).toFixed(1), 'Its memory, MB': megabytes.toFixed(0) })
  }
  const [alone, withThings] = [await identify('--no-things'), await identify()]
  printFigures({
    'A command of its own, s': withThings.seconds.toFixed(1),
    'With --no-things': alone.seconds.toFixed(1),
  })
}

/** Names each in one engine, as the window does. */
async function named(queries) {
  const { ask, close } = startEngine(
    { name: 'a benchmark', isWindow: false, emit: () => {} },
    { ...process.env, ...env, DOCENT_HOME: HOME },
  )
  const results = []
  for (const query of [queries[0], ...queries]) {
    const start = performance.now()
    const { things } = await ask('things.name', {
      picture: { path: query.path },
      box: query.box,
      question: query.question,
    })
    results.push({
      ...query,
      things,
      titles: things.map(({ title }) => title),
      seconds: (performance.now() - start) / 1000,
    })
  }
  await close()
  // The first only loads the models.
  return results.slice(1)
}

function line(name, results, rightTitlesOf) {
  const isInTop = (count) => (result) =>
    result.titles.slice(0, count).some((title) => rightTitlesOf(result).includes(title))
  const seconds = results.map((result) => result.seconds).sort((a, b) => a - b)
  return {
    Pictures: name,
    First: share(results, isInTop(1)),
    'Top three': share(results, isInTop(3)),
    'Top five': share(results, isInTop(5)),
    'Right, of the likely': share(
      results.filter(({ things }) => things[0]?.isLikely),
      isInTop(1),
    ),
    'Median and most, s': [seconds[seconds.length >> 1], seconds.at(-1)].map((time) => time.toFixed(1)).join(', '),
  }
}

const boxesOf = (wanted) =>
  labelsOf('thing-boxes')
    .filter(({ split }) => split === wanted)
    .map(({ set, work, box: [left, top, width, height], ...truth }) => ({
      ...truth,
      path: data(set, 'images', `${work}.jpg`),
      box: { left, top, width, height },
    }))

/** Two of the reported photographs in one picture. The one that is asked for is on each side in turn. */
async function sideBySide(photographs) {
  const square = (title) =>
    sharp(photographs.find(({ thing }) => thing === title).path)
      .resize(SIDE, SIDE)
      .toBuffer()
  const pairs = []
  for (const [index, pair] of labelsOf('thing-pairs').entries()) {
    const halves = await Promise.all(
      (index % 4 < 2 ? [pair.thing, pair.beside] : [pair.beside, pair.thing]).map(square),
    )
    const path = join(KEPT, `thing-pair-${index}.png`)
    await sharp(halves, { join: { across: 2 } }).toFile(path)
    pairs.push({ ...pair, path })
  }
  return pairs
}

async function nameThings(split) {
  await prepare()
  const photographs = await named(photographsOf(split))
  const boxes = await named(boxesOf(split))
  const synonyms = new Map(labelsOf('thing-synonyms').map(({ thing, also }) => [thing, also]))
  const withSynonyms = ({ thing }) => [thing, ...(synonyms.get(thing) ?? [])]
  const lines = [
    line('Photographs, by exact title', photographs, ({ thing }) => [thing]),
    line('Boxes on paintings', boxes, ({ thing, also }) => [thing, ...also]),
  ]
  if (split === 'test') {
    const pairs = await sideBySide(photographs)
    // The question has picked the right one if the answer is its title, or one that it was given alone.
    const ofItsOwn = ({ thing }) => [thing, ...photographs.find((alone) => alone.thing === thing).titles]
    lines.push(
      line('Photographs, with synonyms', photographs, withSynonyms),
      line('Two things, and a question', await named(pairs), ofItsOwn),
      line('Two things, and no question', await named(pairs.map((pair) => ({ ...pair, question: '' }))), ofItsOwn),
    )
  }
  printTable(lines)
  writeFileSync(join(KEPT, `things-${split}.jsonl`), toJsonLines([...photographs, ...boxes]))
}

export const things = () => nameThings('test')
export const thingsVal = () => nameThings('val')
