import { readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import * as fc from 'fast-check'
import { parquetWriteBuffer } from 'hyparquet-writer'
import { expect, onTestFinished, test } from 'vitest'
import { Problem } from '#shared/problem.ts'
import { layOutArticle } from '#data/library/article-view.ts'
import { addSource } from '#data/library/import/add-source.ts'
import { allTitles, openLibrary, readArticle, searchFullText } from '#data/library/library.ts'
import { listSources } from '#data/library/writer.ts'
import { closeZimFiles } from '#data/library/zim/read-in-place.ts'
import { ZimWiki } from '#data/library/zim/wiki.ts'
import { lookUpName } from '#app/lookup/by-name.ts'
import { emptyProject, testFolder } from '../../support/engine.ts'
import { ROOT } from '../../support/folders.ts'
import { CLEAN_TEXT, HTML_PAGES, xmlDump } from '../../support/wiki-pages.ts'
import { wikiZim } from '../../support/zim.ts'

function shelf() {
  const library = openLibrary(':memory:')
  const folder = testFolder()
  onTestFinished(() => library.close())
  onTestFinished(closeZimFiles)
  const add = (name, content, artOnly = false) =>
    addSource(library, folder.write(name, content), artOnly, async () => {})
  const found = (text) => lookUpName(library, text, 5).map(({ title }) => title)
  return { library, folder, add, found }
}

/** `xmlDump()`, cut in two and each half packed by `bzip2`. */
const MULTISTREAM = readFileSync(join(ROOT, 'test/support/multistream.xml.bz2'))

const WIKIS = {
  'plain.xml': xmlDump(),
  'zipped.xml.gz': gzipSync(xmlDump()),
  'multistream.xml.bz2': MULTISTREAM,
  'new.zim': wikiZim(HTML_PAGES),
  'old.zim': wikiZim(HTML_PAGES, { isOld: true, compression: 'xz' }),
  'extended.zim': wikiZim(HTML_PAGES, { width: 8 }),
  'unpacked.zim': wikiZim(HTML_PAGES, { compression: 'none' }),
}

test.each(Object.keys(WIKIS))('%s gives clean text, sections, links, redirects and namesakes', async (name) => {
  const { library, add, found } = shelf()
  expect(await add(name, WIKIS[name])).toMatchObject({ articles: 5, skipped: 0 })
  expect(listSources(library)).toMatchObject([
    { edition: 'English Wikipedia', date: '2026-01-15', licence: 'CC BY-SA' },
  ])
  const url = 'https://en.wikipedia.org/wiki/The_Red_Sail'
  expect(readArticle(library, 'The Red Sail')).toEqual({ title: 'The Red Sail', url, text: CLEAN_TEXT })
  const { blocks, revision } = layOutArticle(library, 'The Red Sail')
  expect([revision, blocks.map(({ level }) => level)]).toEqual([77, [undefined, 2, undefined]])
  expect(blocks.flatMap(({ parts }) => parts.filter(({ link }) => link))).toEqual([
    { text: 'Ada Verel', link: 'Ada Verel' },
    { text: 'harbour', link: 'Ostrand' },
  ])
  expect(found('adriana wouter')).toEqual(['Ada Verel'])
  expect(found('red sail').sort()).toEqual(['Red Sail (Holm)', 'The Red Sail'])
})

test('a ZIM file’s apology for a page that it lacks is no article', async () => {
  const { library, add } = shelf()
  const html =
    '<link href="./download_error_placeholder.css" rel="stylesheet"><p>Oops. The page could not be fetched.</p>'
  await add('lacking.zim', wikiZim([...HTML_PAGES, { title: 'Lost Sail', html }]))
  expect([allTitles(library).length, readArticle(library, 'Lost Sail')]).toEqual([5, undefined])
})

test.each(['plain.xml', 'new.zim'])('of %s, the art and what it links to can be taken alone', async (name) => {
  const { library, add, found } = shelf()
  await add(name, WIKIS[name], true)
  expect(allTitles(library).sort()).toEqual(['Ada Verel', 'Ostrand', 'Red Sail (Holm)', 'The Red Sail'])
  expect([found('neep'), found('verel')[0]]).toEqual([[], 'Ada Verel'])
})

const ROW = { id: '7', url: 'https://en.wikipedia.org/wiki?curid=7', title: 'The Red Sail' }
const EXTRACTED = CLEAN_TEXT.replace('zeil)', 'zeil; )')
  .replace('Description', 'Description.')
  .replace('harbour', '&lt;a href="Ostrand"&gt;harbour&lt;/a&gt;')
const PLAIN = `${CLEAN_TEXT.replaceAll('\n', ' \n\n')}\n\nReferences\n\n1871 paintings\nShips in art`
const parquetOf = (row) =>
  Buffer.from(
    parquetWriteBuffer({
      columnData: Object.entries(row).map(([name, cell]) => ({ name, data: [cell], type: 'STRING' })),
    }),
  )

const EXTRACTS = {
  wiki_00: `<doc id="7" url="${ROW.url}" title="The Red Sail">\nThe Red Sail\n\n${EXTRACTED}\n</doc>\n`,
  wiki_01: [
    { ...ROW, text: EXTRACTED },
    { ...ROW, title: 'Redirected', text: '' },
  ]
    .map((row) => JSON.stringify(row))
    .join('\n'),
  'train.parquet': parquetOf({ ...ROW, url: 'https://en.wikipedia.org/wiki/The%20Red%20Sail', text: PLAIN }),
  'reply.json': JSON.stringify({
    query: {
      pages: {
        7: {
          title: ROW.title,
          extract: `${CLEAN_TEXT.replace('Description', '== Description ==')}\n== Notes ==\nOne.`,
        },
      },
    },
  }),
}

test.each(Object.keys(EXTRACTS))('%s gives the same text and sections', async (name) => {
  const { library, add } = shelf()
  expect(await add(name, EXTRACTS[name])).toMatchObject({ articles: 1, skipped: 0 })
  expect(readArticle(library, ROW.title).text).toBe(CLEAN_TEXT)
  expect(layOutArticle(library, ROW.title).blocks[1].level).toBe(2)
})

test('prose under “Sources” stays, and a list of books under it goes', async () => {
  const { library, add } = shelf()
  const prose =
    'The painter took the subject from a story that she had heard as a child, and from a print that hung in her father’s shop.'
  const pages = Object.entries({ Told: prose, Cited: 'Holm, Nils (1950). Sails. Ostrand. ISBN 1.' }).map(
    ([title, text]) => ({ title, html: `<p>It is a painting.</p><h2>Sources</h2><p>${text}</p>` }),
  )
  await add('w.zim', wikiZim(pages))
  expect(['Told', 'Cited'].map((title) => readArticle(library, title).text)).toEqual([
    `It is a painting.\nSources\n${prose}`,
    'It is a painting.',
  ])
})

test('a folder is one source', async () => {
  const { library, folder } = shelf()
  folder.write('text/AA/wiki_00', EXTRACTS.wiki_00)
  folder.write('text/AB/wiki_00', EXTRACTS.wiki_00.replaceAll('Red', 'Blue'))
  folder.write('text/README.md', '# Not an article')
  expect(await addSource(library, folder.path('text'), false, async () => {})).toMatchObject({
    name: 'text',
    articles: 2,
  })
})

const cut = (bytes) => Buffer.from(bytes).subarray(0, -40)
const spoilt = (bytes) => Buffer.from(bytes).fill(7, bytes.length >> 1, (bytes.length >> 1) + 8)

test.each([
  ['cut.zim', cut(WIKIS['new.zim']), /ends 1 kB too early/],
  ['spoilt.zim', spoilt(WIKIS['new.zim']), /checksum is wrong/],
  ['page.zim', '<html>Not found</html>'.repeat(9), /does not begin as one/],
  ['cut.xml', cut(xmlDump()), /damaged or ends too early/],
  ['cut.xml.bz2', cut(MULTISTREAM), /damaged or ends too early/],
  ['half.xml.bz2', MULTISTREAM.subarray(0, MULTISTREAM.lastIndexOf('BZh9')), /damaged or ends too early/],
  ['spoilt.xml.bz2', spoilt(MULTISTREAM), /damaged or ends too early/],
  ['cut.parquet', cut(EXTRACTS['train.parquet']), /damaged or unfinished Parquet/],
  ['other.parquet', parquetOf({ name: 'x' }), /needs the columns/],
  ['wiki_09', EXTRACTS.wiki_00 + cut(EXTRACTS.wiki_00), /breaks off inside “The Red Sail”/],
  ['index.txt', '611:18:One\n611:20:Two\n', /index of a multistream dump/],
  ['answer.json', '{"head":{},"results":{"bindings":[]}}', /answer to a Wikidata query/],
  ['cut.jsonl', '{"title":"Sail","text":"A sail."}\n{"title":"Mast","te', /ends too early, in the middle of line 2/],
  ['works.txt', 'id;title;artist\n1;Sail;Verel\n2;Mast;Holm\n', /Docent reads JSON Lines/],
  ['empty.txt', '', /is empty/],
])('%s is refused by name, and the library stays as it was', async (name, content, cause) => {
  const { library, add } = shelf()
  await add('mine.jsonl', '{"title":"Turnip","text":"My own."}')
  const state = () => [
    listSources(library),
    allTitles(library),
    readArticle(library, 'Turnip'),
    searchFullText(library, 'sail', 5),
  ]
  const before = state()
  const refusal = await add(name, content).catch((error) => error)
  expect([refusal instanceof Problem, refusal.message]).toEqual([true, expect.stringContaining(name)])
  expect(refusal.message).toMatch(cause)
  expect(state()).toEqual(before)
})

test('damage that comes after some articles were stored takes them out again', async () => {
  const { library, folder } = shelf()
  const long = Array.from({ length: 60 }, (_, n) => JSON.stringify({ title: `N ${n}`, text: 'Text. '.repeat(20_000) }))
  let most = 0
  const watch = async () => void (most = Math.max(most, allTitles(library).length))
  await expect(
    addSource(library, folder.write('cut.jsonl.gz', cut(gzipSync(long.join('\n')))), false, watch),
  ).rejects.toThrow(/too early/)
  expect([most > 0, allTitles(library), listSources(library)]).toEqual([true, [], []])
})

test('no change to a ZIM’s bytes gives anything but articles or a named refusal', () => {
  const folder = testFolder()
  const change = fc.tuple(
    fc.constantFrom('new.zim', 'old.zim', 'unpacked.zim'),
    fc.nat(),
    fc.integer({ min: 0, max: 255 }),
  )
  const property = fc.property(change, ([name, place, byte]) => {
    const bytes = Buffer.from(WIKIS[name])
    // The header and the directory are at the two ends.
    bytes[place % 2 ? place % 80 : bytes.length - 1 - (place % 800)] = byte
    let wiki
    try {
      wiki = new ZimWiki(folder.write(name, bytes))
      for (const entry of wiki.findByPrefix('', 20)) wiki.read(entry)
    } catch (error) {
      expect(error).toBeInstanceOf(Problem)
    } finally {
      wiki?.archive.close()
    }
  })
  fc.assert(property, { seed: 9, numRuns: 1500 })
})

test('a ZIM’s odd titles all open, a redirect is its target, and a loop is reported', async () => {
  const { library, add } = shelf()
  const titles = ['A/B', 'C++', 'Why?']
  const redirects = Object.entries({ Cpp: 'C++', Ping: 'Pong', Pong: 'Ping' }).map(([title, redirect]) => ({
    title,
    redirect,
  }))
  const { problems } = await add(
    'w.zim',
    wikiZim([...titles.map((title) => ({ title, html: `<p>On ${title}</p>` })), ...redirects]),
  )
  expect([...titles, 'Cpp'].map((title) => layOutArticle(library, title).title)).toEqual([...titles, 'C++'])
  expect(problems).toEqual([expect.stringMatching(/“Ping” leads round in a loop/), expect.stringContaining('Pong')])
})

test('a split ZIM is read by any of its names, and a missing part is noticed', async () => {
  const { library, folder } = shelf()
  const bytes = WIKIS['new.zim']
  const add = () => addSource(library, folder.path('w.zimaa'), false, async () => {})
  folder.write('w.zimaa', bytes.subarray(0, 50))
  folder.write('w.zimab', bytes.subarray(50, 700))
  await expect(add()).rejects.toThrow(/with all its parts/)
  folder.write('w.zimac', bytes.subarray(700))
  expect(await add()).toMatchObject({ name: 'w', articles: 5 })
})

test('a ZIM’s titles are found before it is indexed, and its text stays in the file', async () => {
  const { library, folder, found } = shelf()
  const html = `<p>The opening.</p>${'<p>More words follow here.</p>'.repeat(200)}<p>Zeppelin.</p>`
  const path = folder.write('w.zim', wikiZim([...HTML_PAGES, { title: 'Long', html }]))
  await expect(addSource(library, path, false, () => Promise.reject(new Error('paused')))).rejects.toThrow('paused')
  expect([allTitles(library), found('the red s'), found('verel')]).toEqual([[], ['The Red Sail'], ['Ada Verel']])
  expect(readArticle(library, 'The Red Sail').text).toBe(CLEAN_TEXT)

  await addSource(library, path, false, async () => {})
  expect([searchFullText(library, 'zeppelin', 1)[0].title, listSources(library)[0].bytes < 2500]).toEqual([
    'Long',
    true,
  ])
  expect(readArticle(library, 'Long').text).toMatch(/Zeppelin\.$/)
  renameSync(path, `${path}.away`)
  expect(readArticle(library, 'Long').text).toMatch(/^The opening[^Z]*$/)
  expect([layOutArticle(library, 'Long').notice, listSources(library)[0].state]).toEqual([
    expect.stringContaining(path),
    'missing',
  ])

  const moved = folder.write('elsewhere/w.zim', readFileSync(`${path}.away`))
  await addSource(library, moved, false, () => Promise.reject(new Error('It is being indexed again.')))
  expect([listSources(library).length, layOutArticle(library, 'long').notice]).toEqual([1, null])
  await expect(addSource(library, moved, true, async () => {})).rejects.toThrow(/has all of .* already/)
})

test('another edition is searched beside the English one', async () => {
  const { library, add, found } = shelf()
  await add('en.xml', xmlDump())
  await add(
    'de.zim',
    wikiZim([{ title: 'Ada Verel', html: '<p>Ada Verel war eine Malerin.</p>' }], { language: 'deu' }),
  )
  expect(found('ada verel').slice(0, 2)).toEqual(['Ada Verel', 'de:Ada Verel'])
  expect(readArticle(library, searchFullText(library, 'malerin', 1)[0].title).url).toBe(
    'https://de.wikipedia.org/wiki/Ada_Verel',
  )
})

test('the linker knows a maker by a redirect, tells namesakes, and offers bare titles', async () => {
  const { ask, run, folder } = await emptyProject()
  const catalogue = 'id,title,artist,date\n1,Red Sail,Adriana Wouters,1871\n2,Low Tide,Nils Holm,1922\n'
  await run('import.start', { paths: [folder.write('works.csv', catalogue)] })
  const titles = 'page_title\nLow_Tide_(Holm)\nLow_Tide_(song)\nNils_Holm\nNils_Holm_(painter)\nAda_Verel\n'
  const paths = [folder.write('w.xml', xmlDump()), folder.write('enwiki-all-titles-in-ns0.gz', gzipSync(titles))]
  expect(await ask('library.estimate', { paths })).toMatchObject([
    { format: 'XML dump', all: { seconds: expect.any(Number) } },
    { format: 'Titles' },
  ])
  await run('library.add', { paths })
  const linked = async (work) =>
    (await ask('articles.retrieve', { work, retriever: 'linked', top: 10 })).map(
      ({ title, relation }) => `${title}: ${relation}`,
    )
  expect((await linked('1')).slice(0, 3)).toEqual([
    'The Red Sail: correct',
    'Ada Verel: author',
    'Red Sail (Holm): ambiguation',
  ])
  expect(await linked('2')).toEqual(expect.arrayContaining(['Low Tide (Holm): null', 'Nils Holm (painter): null']))
  expect(await linked('2')).not.toContain('Low Tide (song): null')
  expect(await ask('lookup.name', { text: 'low tyde holm', top: 1 })).toEqual([
    { title: 'Low Tide (Holm)', summary: '', url: 'https://en.wikipedia.org/wiki/Low_Tide_(Holm)' },
  ])
})
