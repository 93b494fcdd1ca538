// A curator at the small collection.
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import yauzl from 'yauzl'
import { PARTS, plainText } from '#shared/description.ts'
import { filledProject } from './engine.ts'

export const WORKS = ['A1', 'A2', 'A3']

/** All the words in a file, a workbook, a Word file or a folder. */
async function wordsAt(path) {
  const pieces = []
  if (statSync(path).isDirectory()) for (const name of readdirSync(path)) pieces.push(await wordsAt(join(path, name)))
  else if (!/\.(?:xlsx|docx)$/.test(path)) pieces.push(readFileSync(path, 'utf8'))
  else {
    const zip = await yauzl.openPromise(path)
    for await (const entry of zip.eachEntry()) pieces.push(await text(await zip.openReadStreamPromise(entry)))
  }
  return pieces.join('\n')
}

export function deskAt(engine) {
  const { ask, run, folder } = engine
  const read = (work = 'A1') => ask('describe.read', { work })
  const factWith = async (words, work = 'A1') =>
    (await ask('facts.read', { work })).facts.find(({ text }) => text.includes(words))
  const decide = async (words, decision, work = 'A1') =>
    ask('facts.decide', { work, fact: (await factWith(words, work)).id, by: 'Ada', ...decision })
  let exports = 0
  return {
    ...engine,
    read,
    factWith,
    decide,
    /** Puts a fact into the drafts, whether or not Docent would have chosen it. */
    accept: (words, work = 'A1') => decide(words, { standing: 'stated' }, work),
    said: async (part, work = 'A1') => plainText((await read(work)).description[part]),
    edit: (texts, work = 'A1') => ask('describe.edit', { work, by: 'Ada', texts, articles: ['Sandro Botticelli'] }),
    importing: (table) => run('import.start', { paths: [folder.write('more.csv', table)] }),
    async approve(work = 'A1', parts = PARTS) {
      const { description } = await read(work)
      const seen = Object.fromEntries(parts.map((part) => [part, plainText(description[part])]))
      return ask('review.approve', { work, by: 'Ben', seen })
    },
    async lapsed(work = 'A1') {
      const { standing } = await read(work)
      return PARTS.filter((part) => standing[part].state === 'approved' && standing[part].isOutdated)
    },
    /** Exports to a new name. With nothing to export, `words` is empty. */
    async exported(format, more = {}) {
      const path = folder.path(`out/${exports++}.${format}`)
      const returnColumns = Object.fromEntries([...PARTS, 'credits'].map((part) => [part, part]))
      const request = { works: WORKS, format, path, base: 'https://example.org', returnColumns, again: true, ...more }
      try {
        return { ...(await run('publish.start', request)), words: await wordsAt(path) }
      } catch (error) {
        if (!/was not written/.test(error.message)) throw error
        return { words: '', refusal: error.message }
      }
    },
  }
}

export const openDesk = async () => deskAt(await filledProject())
