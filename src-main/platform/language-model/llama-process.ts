// Entry point of the process that runs llama.cpp. The engine pulls a reply step by step, so the model rests while a
// sentence is verified, and is stopped by not being asked again.
import assert from 'node:assert'
import { availableParallelism } from 'node:os'
import { type ChatHistoryItem, getLlama, resolveChatWrapper, type Token } from 'node-llama-cpp'
import { inBatches } from '#shared/lists.ts'
import { messageOf, Problem } from '#shared/problem.ts'
import { serveProcess } from '#platform/jobs/processes.ts'
import type { ChatMessage, ChatRequest, ReplyPiece } from './language-model.ts'

const CONTEXT_TOKENS = 2048
/** A prompt is read in steps of this many tokens. On a CPU a step takes up to a few seconds, and cannot be stopped. */
const STEP_TOKENS = { cpu: 64, gpu: 512 }

const toHistoryItem = ({ role, text }: ChatMessage): ChatHistoryItem =>
  role === 'assistant' ? { type: 'model', response: [text] } : { type: role, text }

async function loadModel(modelPath: string, mayUseGpu: boolean) {
  const llama = await getLlama({ gpu: mayUseGpu && 'auto', build: 'never', skipDownload: true, progressLogs: false })
  // The default is at least four threads, which is slow on fewer cores.
  const threads = Math.min(llama.cpuMathCores, availableParallelism())
  // On a CPU the weights are repacked as they load. A mapped file would stay in memory beside them.
  const model = await llama.loadModel({ modelPath, useMmap: llama.gpu ? 'auto' : false })
  const batchSize = STEP_TOKENS[llama.gpu ? 'gpu' : 'cpu']
  const context = await model.createContext({ contextSize: CONTEXT_TOKENS, threads, batchSize })
  const withoutReasoning = { jinjaTemplate: { reasoning: false }, qwen: { thoughts: 'discourage' } } as const
  const chatWrapper = resolveChatWrapper(model, { customWrapperSettings: withoutReasoning })
  return { model, sequence: context.getSequence(), chatWrapper, batchSize }
}
type LoadedModel = Awaited<ReturnType<typeof loadModel>>

async function* generate(
  { model, sequence, chatWrapper, batchSize }: LoadedModel,
  { messages, maxTokens }: ChatRequest,
): AsyncGenerator<ReplyPiece, undefined> {
  const chatHistory: ChatHistoryItem[] = [...messages.map(toHistoryItem), { type: 'model', response: [] }]
  // The wrapper marks the template's own tokens, so a source's text cannot pose as the end of a turn.
  const prompt = chatWrapper.generateContextState({ chatHistory }).contextText.tokenize(model.tokenizer)
  if (prompt.length + maxTokens >= sequence.contextSize)
    throw new Problem('This is more text than the built-in model reads at once. Shorten it, or the house’s voice.')

  // What this prompt shares with the last one is kept. Its last token is always read, to give the reply's first.
  await sequence.adaptStateToTokens(prompt.slice(0, -1), false)
  const steps = inBatches(prompt.slice(sequence.nextTokenIndex), batchSize)
  const lastStep = steps.pop() ?? []
  for (const step of steps) {
    await sequence.evaluateWithoutGeneratingNewTokens(step)
    yield { text: '' }
  }

  const reply: Token[] = []
  let sentLength = 0
  for await (const token of sequence.evaluate(lastStep, { temperature: 0 })) {
    reply.push(token)
    // A letter may take several tokens, and reads as U+FFFD until its last.
    const text = model.detokenize(reply).replace(/\uFFFD+$/, '')
    yield { text: text.slice(sentLength) }
    sentLength = text.length
    if (reply.length >= maxTokens) return
  }
  yield { text: '', isEnd: true }
}

let loaded: LoadedModel | undefined
let current: ReturnType<typeof generate> | undefined

const llamaTasks = {
  async load(path: string, mayUseGpu: boolean): Promise<void> {
    loaded = await loadModel(path, mayUseGpu).catch((error: unknown) => {
      throw new Problem(
        `llama.cpp could not load ${path} (${messageOf(error)}). Free some memory, or choose another model.`,
      )
    })
  },
  async begin(request: ChatRequest): Promise<void> {
    assert(loaded, 'The model is loaded first.')
    await current?.return(undefined)
    current = generate(loaded, request)
  },
  /** Undefined once the reply is over. */
  next: async () => (await current?.next())?.value,
  /** How many tokens of prompts the model has read since it was loaded. */
  countTokensRead: () => loaded?.sequence.tokenMeter.usedInputTokens ?? 0,
}
export type LlamaTasks = typeof llamaTasks

serveProcess(llamaTasks)
