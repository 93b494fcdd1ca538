// The one interface to a language model, whether it is built in or on a server.

export interface ChatMessage {
  role: 'system' | 'user' | 'assistant'
  text: string
}

export interface ChatRequest {
  /** What stays the same from one request to the next goes first, since every back end keeps what it has read. */
  messages: ChatMessage[]
  maxTokens: number
}

export interface ReplyPiece {
  text: string
  /** Set on the last piece if the model chose to stop, and did not run out of tokens. */
  isEnd?: boolean
  /** The model's probability for the piece, if a server gives it. */
  probability?: number
}

export interface LanguageModel {
  /** As texts and exports record it. */
  name: string
  /** How many requests are worth making at once. */
  slots: number
  /** The likeliest reply, as it is written. Leaving the loop stops the model. It throws if the reply is cut off. */
  reply(request: ChatRequest, signal: AbortSignal): AsyncIterable<ReplyPiece>
}

/** A reasoning model may open with its thoughts, in tags. */
export const withoutThoughts = (reply: string) => reply.replace(/^\s*<think>[^]*?(?:<\/think>|$)/, '').trimStart()
