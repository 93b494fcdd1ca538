// A language model behind OpenAI's chat protocol, as Ollama, llama.cpp, LM Studio and vLLM serve it.
import { createParser } from 'eventsource-parser'
import { z } from 'zod'
import type { LanguageServer } from '#shared/api/language-server.ts'
import { fileName } from '#shared/files.ts'
import { tryParseJson } from '#shared/json.ts'
import { Problem } from '#shared/problem.ts'
import { formatList } from '#shared/text.ts'
import type { Home } from '#platform/project/home.ts'
import type { ChatRequest, LanguageModel, ReplyPiece } from './language-model.ts'
import { serverErrorSchema, ServerRequests } from './server-requests.ts'

export interface ServerModel extends LanguageModel {
  /** `jpeg` goes before the last message's text, so that a server reads it once for all the questions on it. */
  reply(request: ChatRequest & { jpeg?: Buffer }, signal: AbortSignal): AsyncIterable<ReplyPiece>
}

/** No reply that Docent asks for comes near this, with its framing. */
const MAX_RESPONSE_LENGTH = 8e6

const modelListSchema = z.object({ data: z.array(z.object({ id: z.string() })).nullable() })

const content = z.looseObject({ content: z.string().nullish() }).nullish()
const chunkSchema = z.object({
  choices: z.array(
    z.object({
      delta: content,
      finish_reason: z.string().nullish(),
      logprobs: z
        .object({ content: z.array(z.object({ logprob: z.number() })).nullish() })
        .nullish()
        .catch(null),
    }),
  ),
})

function toBody(model: string, { messages, maxTokens, jpeg }: Parameters<ServerModel['reply']>[0]) {
  const withPicture = (text: string) => [
    { type: 'image_url', image_url: { url: `data:image/jpeg;base64,${jpeg?.toString('base64')}` } },
    { type: 'text', text },
  ]
  return {
    model,
    messages: messages.map(({ role, text }, index) => ({
      role,
      content: jpeg && index === messages.length - 1 ? withPicture(text) : text,
    })),
    stream: true,
    temperature: 0,
    max_tokens: maxTokens,
    // Thoughts would use up the tokens. llama.cpp and vLLM read this, and the others ignore it.
    chat_template_kwargs: { enable_thinking: false },
    ...(jpeg && { logprobs: true }),
  }
}

async function* readLimited(requests: ServerRequests, ...request: Parameters<ServerRequests['send']>) {
  let length = 0
  for await (const text of requests.send(...request)) {
    length += text.length
    if (length > MAX_RESPONSE_LENGTH) throw new Problem(requests.explain('sent an endless answer'))
    yield text
  }
}

async function* streamReply(requests: ServerRequests, body: object, signal: AbortSignal): AsyncGenerator<ReplyPiece> {
  const events: string[] = []
  let lastWordAt: number | undefined
  const parser = createParser({ onEvent: ({ data }) => events.push(data) })
  for await (const text of readLimited(requests, 'chat/completions', body, signal)) {
    parser.feed(text)
    for (const data of events.splice(0)) {
      if (data === '[DONE]') return yield { text: '', isEnd: true }
      const json = tryParseJson(data)
      const failure = serverErrorSchema.safeParse(json).data
      if (failure !== undefined) throw new Problem(requests.explain('failed', failure))
      const [choice] = chunkSchema.safeParse(json).data?.choices ?? []
      // A delta may also hold thoughts. One that holds nothing is silence, however often it comes.
      const hasWords = Object.values(choice?.delta ?? {}).some(Boolean)
      if (!hasWords && !choice?.finish_reason) requests.requireWordSince((lastWordAt ??= Date.now()))
      const logprob = choice?.logprobs?.content?.[0]?.logprob
      yield {
        text: choice?.delta?.content ?? '',
        isEnd: choice?.finish_reason === 'stop',
        ...(logprob !== undefined && { probability: Math.exp(logprob) }),
      }
      if (choice?.finish_reason) return
      if (hasWords) lastWordAt = Date.now()
    }
  }
  throw new Problem(requests.explain('broke off its answer'))
}

async function findOnlyModel(requests: ServerRequests, signal: AbortSignal): Promise<string> {
  const body = (await Array.fromAsync(readLimited(requests, 'models', undefined, signal))).join('')
  const list = modelListSchema.safeParse(tryParseJson(body)).data
  if (!list) throw new Problem(requests.explain('does not speak OpenAI’s protocol', '', 'Check its address.'))
  const [first, ...others] = (list.data ?? []).map(({ id }) => id)
  if (!first) throw new Problem(requests.explain('has no model', '', 'Load one there.'))
  if (!others.length) return first
  const remedy = 'Name one in Library, or with "docent settings --server-model".'
  throw new Problem(requests.explain('has several models', formatList([first, ...others]), remedy))
}

export async function openServerModel(home: Home, server: LanguageServer, signal: AbortSignal): Promise<ServerModel> {
  const requests = new ServerRequests(home, server)
  const model = server.model || (await findOnlyModel(requests, signal))
  return {
    // llama.cpp and vLLM may name a model by its path, which is no business of an export's readers.
    name: /^(?:[/\\.~]|\w:[/\\])/.test(model) ? fileName(model) : model,
    slots: server.slots,
    reply: (request, replySignal) => streamReply(requests, toBody(model, request), replySignal),
  }
}
