// The readers on real samples, and on a large ZIM file that libzim writes.
import { createHash } from 'node:crypto'
import { readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import sharp from 'sharp'
import { shuffled } from '#shared/random.ts'
import { splitParagraphs } from '#shared/sentences.ts'
import { addSource } from '#data/library/import/add-source.ts'
import { openLibrary } from '#data/library/library.ts'
import { ZimArchive } from '#data/library/zim/archive.ts'
import { data, newHome, printTable, python, rowsOf, share, sharedArticles, timedIn } from './setting.ts'

const FORMATS = data('wikipedia/formats')
const PEER = join(import.meta.dirname, 'zim.py')
const samples = () =>
  readdirSync(FORMATS, { recursive: true })
    .filter((name) => statSync(join(FORMATS, name)).isFile() && !/zima[b-z]$/.test(name))
    .sort()

export async function dumps() {
  const rows = []
  for (const Sample of samples()) {
    const library = openLibrary(':memory:')
    const path = join(FORMATS, Sample)
    const start = performance.now()
    const Result = await addSource(library, path, false, async () => {}).then(
      ({ articles, names }) => `${articles} articles, ${names} names`,
      ({ message }) => message.replace(`${path} `, '').split('. ')[0],
    )
    const text = library.prepare('SELECT total(bytes) FROM sources').pluck().get()
    rows.push({
      Sample,
      Result,
      Seconds: ((performance.now() - start) / 1000).toFixed(2),
      'Text, kB': (text / 1000).toFixed(0),
    })
  }
  printTable(rows)
}

/** For each entry, whether its path, title, redirect, type and bytes are libzim's. */
function agreement(file) {
  const archive = new ZimArchive(file)
  const theirs = python(PEER, 'list', file.replace(/zimaa$/, 'zim'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const hasNamespaces = theirs[0][0] === archive.entry(0).path
  const entries = Array.from({ length: Math.max(archive.entryCount, theirs.length) }, (_, index) =>
    archive.entry(index),
  )
  const marks = entries
    .sort((a, b) => (a.cluster ?? -1) - (b.cluster ?? -1))
    .map((entry) => {
      const held =
        'redirect' in entry
          ? [entry.redirect]
          : [entry.type, createHash('md5').update(archive.content(entry)).digest('hex')]
      const ours = [hasNamespaces ? entry.path : entry.path.slice(2), entry.title || entry.path.slice(2), ...held]
      return isDeepStrictEqual(ours, theirs[entry.index])
    })
  archive.close()
  return marks
}

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
const pathOf = (title) => title.replaceAll(' ', '_')
const ASKED = 40
const STRANGERS = 20

/** The shared library, and an article for each painting that is led by it at Kiwix's size. One picture of each work. */
async function largeZim(folder, paintings) {
  const pages = []
  const add = (title, text, image = '') => {
    const html = `<html><body><h1>${escaped(title)}</h1>${image}${splitParagraphs(text)
      .map((one) => `<p>${escaped(one)}</p>`)
      .join('')}</body></html>`
    pages.push(
      { path: pathOf(title), title, html },
      { path: `Of_${pathOf(title)}_again`, title: `Of ${title} again`, redirect: pathOf(title) },
    )
  }
  for (const { title, text } of sharedArticles()) add(title, text)
  for (const { id, article, artist, image } of paintings) {
    const file = join(folder, `${id}.webp`)
    await sharp(data('paintings', image)).resize(330, 500, { fit: 'inside' }).webp({ quality: 50 }).toFile(file)
    pages.push({ path: `_assets_/${id}.webp`, file })
    add(article, `${article} is a painting by ${artist}.`, `<figure><img src="./_assets_/${id}.webp"></figure>`)
  }
  writeFileSync(join(folder, 'pages.jsonl'), pages.map((page) => JSON.stringify(page)).join('\n'))
  python(PEER, 'write', join(folder, 'pages.jsonl'), join(folder, 'large.zim'))
  return join(folder, 'large.zim')
}

/** Turned by 4 to 11 degrees, and cut to the middle 70% each way. */
async function photographOf({ id, image }, at, folder) {
  const { width, height } = await sharp(data('paintings', image)).metadata()
  const { data: turned, info } = await sharp(data('paintings', image))
    .rotate((4 + (at % 8)) * (at % 2 ? 1 : -1))
    .toBuffer({ resolveWithObject: true })
  const size = { width: Math.round(0.7 * width), height: Math.round(0.7 * height) }
  const path = join(folder, `photograph-${id}.jpg`)
  await sharp(turned)
    .extract({ left: (info.width - size.width) >> 1, top: (info.height - size.height) >> 1, ...size })
    .toFile(path)
  return path
}

export async function zim() {
  const home = newHome('zim')
  const groups = new Map(rowsOf('paintings/sources.csv').map(({ id, work }) => [id, work]))
  const distinct = Array.from(
    Map.groupBy(rowsOf('paintings/catalogue.csv'), ({ id }) => groups.get(id)).values(),
    ([row]) => row,
  )
  const all = shuffled(distinct, 'zim', ({ id }) => id).map((row, at) => ({ ...row, article: `Painting number ${at}` }))
  const strangers = all.slice(0, STRANGERS)
  const paintings = all.slice(STRANGERS)
  const large = await largeZim(home, paintings)
  const files = samples().filter((name) => name.startsWith('zim'))
  printTable([
    {
      [`Entries that agree, in ${files.length} samples`]: share(
        files.flatMap((name) => agreement(join(FORMATS, name))),
        Boolean,
      ),
      'In the large file': share(agreement(large), Boolean),
    },
  ])

  const [estimate] = (await timedIn(home, 'wiki', 'add', large, '--dry-run', '--json')).lines()
  const { seconds, megabytes, lines } = await timedIn(home, 'wiki', 'add', large, '--json')
  const { articles, pictures } = lines()[0]
  const disk = (path) => (statSync(path).size / 1e6).toFixed(0)
  printTable([
    {
      'ZIM, MB': disk(large),
      Articles: articles,
      Pictures: pictures,
      'Seconds (estimated)': `${seconds.toFixed(0)} (${estimate.all.seconds})`,
      'Library, MB (estimated)': `${disk(join(home, 'library.db'))} (${(estimate.all.bytes / 1e6).toFixed(0)})`,
      'Memory, MB': megabytes.toFixed(0),
    },
  ])

  const asked = [...paintings.slice(0, ASKED), ...strangers]
  const paths = await Promise.all(asked.map((row, at) => photographOf(row, at, home)))
  const named = (await timedIn(home, 'identify', ...paths, '--no-things', '--json', '--download'))
    .lines()
    .map(({ entities }) => entities.find(({ basis }) => basis === 'article')?.title)
  printTable([
    {
      'Its article is named': share(asked.slice(0, ASKED), ({ article }, at) => named[at] === article),
      'Another is named': share(asked.slice(0, ASKED), ({ article }, at) => named[at] && named[at] !== article),
      'A painting with no article is given one': share(named.slice(ASKED), Boolean),
    },
  ])
}
