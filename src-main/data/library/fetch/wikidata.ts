// Asks Wikidata's SPARQL service which paintings and painters have a Wikipedia article.
import { z } from 'zod'
import { type Persistence, unexpectedResponseProblem, type WikimediaClient } from './client.ts'

// SPARQL patterns that bind `?item`. P31 is "instance of", P106 "occupation" and P170 "creator".
// Q3305213 is "painting" and Q1028181 "painter". A `qid` is such an id of a Wikidata item.
export const PAINTINGS_PATTERN = '?item wdt:P31 wd:Q3305213 .'
export const PAINTERS_PATTERN = '?item wdt:P106 wd:Q1028181 .'

export function worksByMakersPattern(qids: string[]): string {
  const makers = qids.filter((qid) => /^Q\d+$/.test(qid)).map((qid) => `wd:${qid}`)
  return `VALUES ?maker { ${makers.join(' ')} } ?item wdt:P170 ?maker .`
}

const responseSchema = z.object({
  results: z.object({ bindings: z.array(z.object({ title: z.object({ value: z.string() }) })) }),
})

/** Wikidata's present server knows these by itself, but SPARQL requires them, and so do other servers. */
const PREFIXES =
  'PREFIX wd: <http://www.wikidata.org/entity/> PREFIX wdt: <http://www.wikidata.org/prop/direct/> PREFIX schema: <http://schema.org/>'
/** A query that times out has used a minute of the server's time, which is all that a client may have in each minute. */
const PERSISTENCE: Persistence = { attempts: 2, maxWaitSeconds: 120 }

export async function queryArticleTitles(client: WikimediaClient, itemPattern: string, language: string) {
  const articlePattern = `?article schema:about ?item ; schema:isPartOf <https://${language}.wikipedia.org/> ; schema:name ?title .`
  const query = `${PREFIXES} SELECT DISTINCT ?title WHERE { ${itemPattern} ${articlePattern} }`
  const options = { accept: 'application/sparql-results+json', persistence: PERSISTENCE }
  const { data } = responseSchema.safeParse(await client.getJson(client.endpoints.wikidata, { query }, options))
  if (!data) throw unexpectedResponseProblem('Wikidata')
  return data.results.bindings.map(({ title }) => title.value).sort()
}
