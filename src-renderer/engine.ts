import { createEventHook } from '@vueuse/core'
import type { Ask, CallName } from '#shared/api/index.ts'
import type { Bridge, WindowEvent } from '#shared/bridge.ts'
import { type Failure, fromFailure } from '#shared/problem.ts'

const bridge = (window as unknown as { docent: Bridge<File> }).docent

/** The call name or job kind behind each error, so that its notice can be dismissed once that operation succeeds. */
export const failedOperations = new WeakMap<object, string>()
export const operationSucceeded = createEventHook<[operation: string]>()

export function toOperationError(operation: string, failure: Failure): Error {
  const error = fromFailure(failure)
  failedOperations.set(error, operation)
  return error
}

/** Makes an API call to the engine, the process that holds the data. Throws if the call fails. */
export const ask = (async (name: CallName, input?: unknown) => {
  // The JSON round trip strips Vue's reactive proxies, which cannot be sent over IPC.
  const reply = await bridge.ask(name, input === undefined ? undefined : JSON.parse(JSON.stringify(input)))
  if ('failure' in reply) throw toOperationError(name, reply.failure)
  void operationSucceeded.trigger(name)
  return reply.json && JSON.parse(reply.json)
}) as Ask

/** `choosePaths` shows a native open or save dialog. `pathOf` gives the path of a dropped file. */
export const { choose: choosePaths, pathOf, showInFolder } = bridge

const events = createEventHook<[WindowEvent]>()
bridge.listen((event) => void events.trigger(event))

/** Subscribes to engine and menu events until the calling component or store is disposed. */
export const onEvent = events.on
