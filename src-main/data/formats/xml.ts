// Streams XML as one small tree for each record. Namespace prefixes are dropped, and custom entities are an error.
import { StringDecoder } from 'node:string_decoder'
import { SaxesParser } from 'saxes'
import { messageOf, Problem } from '#shared/problem.ts'
import { requireWithinLimit } from './table.ts'

export interface XmlElement {
  name: string
  attributes: Record<string, string>
  children: XmlElement[]
  text: string
}

const CHUNK_BYTES = 1 << 16
const withoutPrefix = (name: string) => name.slice(name.indexOf(':') + 1)

/**
 * Returns `feed`, which takes the file's next chunk (or nothing, at its end) and returns the elements with one of
 * these `names` that the chunk completed.
 */
export function createXmlReader(path: string, ...names: string[]) {
  const parser = new SaxesParser()
  const decoder = new StringDecoder()
  const openElements: XmlElement[] = []
  const completed: XmlElement[] = []
  let depth = 0
  let recordBytes = 0
  parser.on('opentag', (tag) => {
    requireWithinLimit(path, 'nestingDepth', ++depth)
    const name = withoutPrefix(tag.name)
    if (!openElements.length) recordBytes = 0
    if (!openElements.length && !names.includes(name)) return
    const attributes: XmlElement['attributes'] = Object.create(null)
    for (const [key, value] of Object.entries(tag.attributes)) attributes[withoutPrefix(key)] = value
    const element = { name, attributes, children: [], text: '' }
    openElements.at(-1)?.children.push(element)
    openElements.push(element)
  })
  const appendText = (text: string) => {
    const element = openElements.at(-1)
    if (element) element.text += text
  }
  parser.on('text', appendText)
  parser.on('cdata', appendText)
  parser.on('closetag', () => {
    depth--
    const element = openElements.pop()
    if (element && !openElements.length) completed.push(element)
  })
  return function feed(bytes?: Buffer): XmlElement[] {
    try {
      if (bytes) parser.write(decoder.write(bytes))
      else parser.close()
    } catch (error) {
      throw error instanceof Problem
        ? error
        : new Problem(`${path} is damaged or ends too early (${messageOf(error)}). Export it again.`)
    }
    recordBytes += bytes?.length ?? 0
    requireWithinLimit(path, 'recordBytes', recordBytes)
    return completed.splice(0)
  }
}

export function* readXmlElements(path: string, bytes: Buffer, name: string): Generator<XmlElement> {
  const feed = createXmlReader(path, name)
  for (let offset = Math.max(0, bytes.indexOf('<')); offset < bytes.length; offset += CHUNK_BYTES)
    yield* feed(bytes.subarray(offset, offset + CHUNK_BYTES))
  yield* feed()
}

/** The descendants that match a path of names, like the CSS selector `a b c`. It does not look inside a match. */
export function findElements(parent: XmlElement | undefined, ...path: string[]): XmlElement[] {
  const [name, ...rest] = path
  if (!parent || !name) return parent ? [parent] : []
  return parent.children.flatMap((child) =>
    child.name === name ? findElements(child, ...rest) : findElements(child, ...path),
  )
}

/** Drops what XML 1.0 cannot hold: most control characters, non-characters and lone surrogates. */
export const withoutNonXml = (text: string) => text.replace(/[^\P{Cc}\n\t]|[\ufffe\uffff]|\p{Cs}/gu, '')

export const escapeXml = (text: string) =>
  withoutNonXml(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)
