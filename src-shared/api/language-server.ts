import { z } from 'zod'

const ADDRESS_HELP = 'Give the server’s address as http://localhost:11434, with no name, password or query in it.'

/** Accepts the server's root, its `/v1` or its whole chat address, and gives the base of the protocol's paths. */
export function toBaseAddress(typed: string): string | undefined {
  const [, scheme = 'http', rest = ''] = /^(?:(\w+):\/\/)?(.*)$/s.exec(typed) ?? []
  const [, host = '', path = ''] = /^([^\s/\\?#@]+)(\/[^\s\\?#]*)?$/.exec(rest) ?? []
  const base = `${scheme.toLowerCase()}://${host}${path.replace(/(?:\/chat\/completions)?\/*$/, '') || '/v1'}`
  return host && z.url({ protocol: /^https?$/ }).safeParse(base).success ? base : undefined
}

export const DEFAULT_SERVER_LIMITS = { slots: 8, timeout: 120 }

export const languageServerSchema = z.object({
  address: z.string().trim().max(500).transform(toBaseAddress).pipe(z.string(ADDRESS_HELP)),
  /** Empty for a server that has only one. */
  model: z.string().trim().max(200).default(''),
  /** How many requests are sent at once. */
  slots: z.int().min(1).max(256).default(DEFAULT_SERVER_LIMITS.slots),
  /** The seconds for which the server may be silent. */
  timeout: z.int().min(1).max(3600).default(DEFAULT_SERVER_LIMITS.timeout),
})
export type LanguageServer = z.infer<typeof languageServerSchema>

export const serverChoiceSchema = languageServerSchema.extend({
  /** Left out, the key stays as it is. Empty, it is forgotten. */
  key: z
    .string()
    .trim()
    .regex(/^[!-~]{0,2000}$/, 'A key has no spaces or accents. Copy it again.')
    .optional(),
})
export type ServerChoice = z.infer<typeof serverChoiceSchema>

/** Only the names that no proxy is asked about. Any other may lead elsewhere, whatever it resolves to today. */
export const isThisComputer = (address: string) =>
  /^https?:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?\//i.test(address)

/** What the user is told before an address that is not this computer is set. */
export function describeWhatIsSent(address: string): string {
  const encryption = address.startsWith('https:') ? '' : ' The connection is not encrypted.'
  return (
    `${address} is not this computer. Docent will send it the facts that a text is composed from, which include your notes and ` +
    'sentences of quotable documents, any text that you have it reword, and the house’s voice with two approved labels. ' +
    'If its model sees pictures, each look sends the picture. Private columns and documents that may not be quoted are never sent.' +
    encryption
  )
}

export interface ServerCheck {
  model: string
  seesPictures: boolean
}
