// A server that speaks OpenAI's chat protocol, and says whatever a test tells it to.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import pLimit from 'p-limit'

const event = (data) => `data: ${JSON.stringify(data)}\n\n`

/** The notes of a request's last message. */
export function notesOf({ messages }) {
  const { content } = messages.at(-1)
  return typeof content === 'string' ? Array.from(content.matchAll(/^- (.*)$/gm), ([, note]) => note) : []
}

/**
 * `reply(body, response)` returns a text, or `{ text, ending, logprob }`, or nothing if it has answered by itself. The ending is a
 * finish reason, `stall`, `mumble`, `hang up` or `error`.
 */
export async function startLanguageServer(reply, { slots = 8, models = ['test-model'] } = {}) {
  const requests = []
  const inTurn = pLimit(slots)

  async function chat(body, response) {
    const answer = await reply(body, response)
    if (answer === undefined) return
    const { text, ending = 'stop', logprob } = typeof answer === 'string' ? { text: answer } : answer
    const logprobs = logprob === undefined ? null : { content: [{ logprob }] }
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.write(event({ choices: [{ delta: { role: 'assistant', content: null } }] }))
    for (const content of text.split(/(?= )/)) response.write(event({ choices: [{ delta: { content }, logprobs }] }))
    if (ending === 'stall') return
    if (ending === 'mumble') {
      const timer = setInterval(() => response.write(event({ choices: [{ delta: { content: '' } }] })), 200)
      return void response.on('close', () => clearInterval(timer))
    }
    if (ending === 'hang up') return void response.end()
    if (ending === 'error') return void response.end(event({ error: { message: 'out of memory', code: 500 } }))
    response.end(`${event({ choices: [{ delta: {}, finish_reason: ending }] })}data: [DONE]\n\n`)
  }

  const server = createServer(async (request, response) => {
    const body = request.method === 'POST' ? await json(request) : undefined
    requests.push({ url: request.url, headers: request.headers, body })
    if (request.url === '/v1/models') response.end(JSON.stringify({ data: models.map((id) => ({ id })) }))
    else if (request.url === '/v1/chat/completions') await inTurn(() => chat(body, response))
    else response.writeHead(404).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    address: `http://127.0.0.1:${server.address().port}`,
    requests,
    /** Everything that it has been sent, as one text. */
    heard: () => JSON.stringify(requests.map(({ body }) => body)),
    close: () => server.close().closeAllConnections(),
  }
}
