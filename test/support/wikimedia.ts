// A stand-in for Wikipedia's action API, Wikidata's query service and the picture server, in their documented shapes.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { REDIRECTS, WIKITEXT } from './wiki-pages.ts'

/** Texts in one reply. The rest come by continuation, as when a real reply would be too large. */
const TEXTS_A_REPLY = 2

export const MISHAPS = {
  tooMany: (response) => response.writeHead(429, { 'retry-after': '1' }).end('Too many requests'),
  lag: (response) =>
    response
      .writeHead(200, { 'retry-after': '1' })
      .end(
        JSON.stringify({ error: { code: 'maxlag', info: 'Waiting for a database server: 7 seconds lagged.', lag: 7 } }),
      ),
  dropped: (response) =>
    response.writeHead(200, { 'content-length': '999' }).write('{"query":', () => response.destroy()),
  broken: (response) => response.writeHead(500, { 'retry-after': '0' }).end(),
  signIn: (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<html>Guest wifi</html>'),
  untypedSignIn: (response) => response.end('<html>Guest wifi</html>'),
  silent: () => {},
  /** Wikidata has sent its status when a query runs out of time, so the error follows the results so far. */
  timedOut: (response) =>
    response.end('{"head":{"vars":["title"]},"results":{"bindings":[{"ti\njava.util.concurrent.TimeoutException'),
  gone: (response) => response.writeHead(410).end(),
  longPause: (response) => response.writeHead(429, { 'retry-after': '7200' }).end(),
}

/** `wiki` may be changed between fetches. `mishap` is asked about each request, and may answer it instead. */
export async function serveWikimedia({ pictures = {}, texts = WIKITEXT } = {}) {
  const wiki = {
    pages: new Map(
      Object.entries(texts).map(([title, content], at) => [title, { content, revid: 100 + at, qid: `Q${at + 1}` }]),
    ),
    redirects: { ...REDIRECTS },
    requests: [],
    connections: 0,
    mishap: () => undefined,
    thumbnail: (file) => `${origin}/thumb/${encodeURIComponent(file)}`,
  }

  function pageOf(title, asked, hasText) {
    if (title.startsWith('File:')) {
      const extmetadata = {
        Artist: { value: '<a href="/x">Ada Verel</a>' },
        LicenseShortName: { value: 'Public domain' },
      }
      const imageinfo = [
        {
          thumburl: wiki.thumbnail(asked.iistart ? 'First upload.jpg' : title.slice(5)),
          descriptionurl: 'https://commons.wikimedia.org/wiki/File:X',
          extmetadata,
        },
      ]
      return { ns: 6, title, missing: true, known: true, imagerepository: 'shared', imageinfo }
    }
    const page = wiki.pages.get(title)
    if (!page) return { ns: 0, title, missing: true }
    const { content, revid, qid } = page
    if (!asked.prop.includes('info'))
      return { ns: 0, title, ...(hasText && { revisions: [{ revid, slots: { main: { content } } }] }) }
    return {
      ns: 0,
      title,
      lastrevid: revid,
      pageprops: { wikibase_item: qid },
      redirects: Object.entries(wiki.redirects).flatMap(([from, to]) => (to === title ? { ns: 0, title: from } : [])),
      ...(pictures[title] && { pageimage: `${title.replaceAll(' ', '_')}.jpg` }),
    }
  }

  function query(asked) {
    if (asked.list === 'search') {
      const found = [...wiki.pages.keys()].filter((title) =>
        asked.srsearch.includes(title.split(' ').at(-1).toLowerCase()),
      )
      return { batchcomplete: true, query: { search: found.map((title) => ({ ns: 0, title })) } }
    }
    const given = asked.titles.split('|')
    if (given.length > 50)
      return { error: { code: 'toomanyvalues', info: 'Too many values supplied for parameter "titles".' } }
    const redirects = given.flatMap((from) =>
      asked.redirects && wiki.redirects[from] ? { from, to: wiki.redirects[from] } : [],
    )
    const titles = [...new Set(given.map((title) => redirects.find(({ from }) => from === title)?.to ?? title))]
    const first = Number(asked.rvcontinue ?? 0)
    const last = Number(asked.rvcontinue ?? 0) + TEXTS_A_REPLY
    const pages = titles.map((title, at) => pageOf(title, asked, at >= first && at < last))
    // Every file has an earlier upload, which is offered when it alone is asked about.
    if (asked.prop === 'imageinfo' && titles.length === 1 && !asked.iistart)
      return { continue: { iistart: '2005-01-01T00:00:00Z', continue: '||' }, query: { pages } }
    const hasMore = asked.prop.includes('revisions') && last < titles.length
    return {
      ...(hasMore ? { continue: { rvcontinue: String(last), continue: '||' } } : { batchcomplete: true }),
      query: { redirects, pages },
    }
  }

  function sparql({ query }) {
    const calling = query.includes('P106')
      ? / painter/
      : query.includes('P170')
        ? /Ada Verel]]\./
        : /is an? \d+ painting/
    const titles = [...wiki.pages].flatMap(([value, { content }]) =>
      calling.test(content) ? { title: { type: 'literal', value } } : [],
    )
    return { head: { vars: ['title'] }, results: { bindings: titles } }
  }

  const server = createServer(async (request, response) => {
    const url = new URL(request.url, origin)
    const asked = Object.fromEntries(
      request.method === 'POST' ? new URLSearchParams(await text(request)) : url.searchParams,
    )
    wiki.requests.push({ ...asked, path: url.pathname, agent: request.headers['user-agent'], at: Date.now() })
    const mishap = wiki.mishap(asked, url.pathname)
    // SPARQL itself knows no prefix, and its results are XML unless JSON is asked for.
    const lacksPrefix = asked.query?.match(/\b[a-z]+(?=:\w)/g).some((name) => !asked.query.includes(`PREFIX ${name}:`))
    if (mishap) mishap(response)
    else if (lacksPrefix) response.writeHead(400).end('Prefix was not registered')
    else if (asked.query && !request.headers.accept.includes('sparql-results+json'))
      response.end('<?xml version="1.0"?>')
    else if (url.pathname.startsWith('/thumb/')) response.end(pictures[decodeURIComponent(url.pathname.slice(7, -4))])
    else response.end(JSON.stringify(url.pathname === '/sparql' ? sparql(asked) : query(asked)))
  })
  await once(server.on('connection', () => wiki.connections++).listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  const origin = `http://127.0.0.1:${server.address().port}`
  return Object.assign(wiki, {
    origin,
    env: { DOCENT_WIKIPEDIA: `${origin}/{language}/api.php`, DOCENT_WIKIDATA: `${origin}/sparql` },
  })
}
