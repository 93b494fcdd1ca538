// All network requests go through this file. They use the system's proxy, and trust the system's certificates.
import { getCACertificates } from 'node:tls'
import type { Dispatcher, RequestInit, Response } from 'undici'
import { Problem } from '#shared/problem.ts'
import { type Home, readSettings } from './home.ts'

export type { Response }
/** Gives the address of the proxy for a URL, or '' for a direct connection. */
export type FindProxy = (url: string) => Promise<string>

const LOOPBACK_HOSTS = 'localhost,127.0.0.1,[::1]'
const dispatcherByProxy = new Map<string, Dispatcher>()
let findProxy: FindProxy = async () => ''

/** Called by the Electron shell, which alone can read the system's proxy settings. */
export function setProxyFinder(finder: FindProxy): void {
  findProxy = finder
}

export const findSystemProxy: FindProxy = (url) => findProxy(url)

export function requireOnline(home: Home, whatIsSkipped: string, offlineRemedy: string): void {
  if (readSettings(home).offline)
    throw new Problem(`Docent is set to stay offline, so ${whatIsSkipped}. Switch that off, or ${offlineRemedy}.`)
}

/** undici gives up after five silent minutes. */
const withoutTimeouts: Dispatcher.DispatcherComposeInterceptor = (dispatch) => (options, handler) =>
  dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler)

/** Like `fetch`. A proxy from the environment variables takes precedence over the system's. */
export async function httpRequest(
  url: string | URL,
  { hasOwnTimeout, ...init }: RequestInit & { hasOwnTimeout?: boolean },
): Promise<Response> {
  const { EnvHttpProxyAgent, fetch } = await import('undici')
  const readEnv = (name: string) => process.env[name] || process.env[name.toUpperCase()]
  const envProxy = (new URL(url).protocol === 'https:' && readEnv('https_proxy')) || readEnv('http_proxy')
  // A proxy that is given without a scheme is an HTTP proxy.
  const proxy = envProxy ? envProxy.replace(/^(?!\w+:\/\/)/, 'http://') : await findProxy(String(url))
  let dispatcher = dispatcherByProxy.get(proxy)
  if (!dispatcher) {
    const tls = { ca: [...getCACertificates('default'), ...getCACertificates('system')] }
    const noProxy = readEnv('no_proxy') === '*' ? '*' : `${LOOPBACK_HOSTS},${readEnv('no_proxy') ?? ''}`
    // Many proxies allow CONNECT tunnels only for HTTPS.
    const routing = { httpProxy: proxy, httpsProxy: proxy, noProxy, proxyTunnel: false }
    dispatcher = new EnvHttpProxyAgent({ ...routing, connect: tls, proxyTls: tls })
    dispatcherByProxy.set(proxy, dispatcher)
  }
  return fetch(url, { ...init, dispatcher: hasOwnTimeout ? dispatcher.compose(withoutTimeouts) : dispatcher })
}

/** Returns undefined, without reading further, once the body exceeds `maxBytes`. */
export async function readBodyUpTo(response: Response, maxBytes: number): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of response.body ?? []) {
    size += chunk.length
    if (size > maxBytes) return undefined
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** Throws if a response that should be data is HTML. A captive portal answers every URL with its sign-in page. */
export async function refuseWebPage(response: Response, url: string | URL): Promise<void> {
  if (!response.ok || !/^text\/html\b/i.test(response.headers.get('content-type') ?? '')) return
  await response.body?.cancel()
  throw signInProblem(url)
}

export function signInProblem(url: string | URL): Problem {
  const remedy = 'If this network has a sign-in page, sign in with your browser, then try again.'
  return new Problem(`A web page came back in place of the answer from ${new URL(url).host}. ${remedy}`)
}
