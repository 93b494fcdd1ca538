// IIIF Presentation, the JSON in which museums publish pictures with their records. Versions 2 and 3 are read, and 3 is written.
import { decodeHTML } from 'entities'
import { PART_NAMES, PARTS } from '#shared/description.ts'
import { isNonEmpty } from '#shared/lists.ts'
import { Problem } from '#shared/problem.ts'
import { fieldSpec, fieldsWith } from '#shared/records/fields.ts'
import { isProjectLanguage } from './cell-values.ts'
import { asObjects, asString, isObject, type Json, type JsonObject } from './json.ts'
import {
  chooseSummaries,
  chooseTexts,
  distinctTermsOfUse,
  type PublishedWork,
  textWithNotations,
} from './published-work.ts'
import type { HeaderPredicate } from './table.ts'

export const isIiif = (value: JsonObject) =>
  /^(?:sc:)?(?:Manifest|Collection)$/.test(asString(value.type ?? value['@type'])) && 'label' in value

/** By the standard, a value is HTML if it begins and ends as a tag does. Many servers also put tags in the middle of a value. */
const isHtml = (text: string) => /^\s*<[^]*>\s*$|<(?:br|a href|i>|em>|b>|p>|span)/i.test(text)

const toPlainText = (text: string) =>
  (isHtml(text) ? decodeHTML(text.replace(/<(?:br ?\/?|\/p)>/gi, '\n').replace(/<[^<>]*>/g, '')) : text).trim()

/** A property's values in the project's language, or else those in no language, or else those in its first language. */
function readStrings(value: Json | undefined): string[] {
  if (typeof value === 'string') return [toPlainText(value)].filter(Boolean)
  if (Array.isArray(value)) {
    const english = asObjects(value).filter((item) => isProjectLanguage(asString(item['@language'])))
    return (english.length ? english : value).flatMap(readStrings)
  }
  if (!isObject(value)) return []
  const inProjectLanguage = value[Object.keys(value).find(isProjectLanguage) ?? '']
  return readStrings(
    value['@value'] ?? value.value ?? inProjectLanguage ?? value.none ?? value['@none'] ?? Object.values(value)[0],
  )
}

const idOf = (resource: JsonObject) => asString(resource.id ?? resource['@id'])

function readPictureUrls(canvas: JsonObject): string[] {
  const annotations = [...asObjects(canvas.images), ...asObjects(canvas.items).flatMap((page) => asObjects(page.items))]
  const [body] = annotations.flatMap((annotation) => asObjects(annotation.body ?? annotation.resource))
  const [choice] = asObjects(body?.default ?? body?.items)
  const image = choice ?? body
  // A SpecificResource is a part of another resource, which version 3 calls its `source` and version 2 `full`.
  const fullImage = image?.source ?? image?.full ?? image
  return typeof fullImage === 'string' ? [fullImage] : asObjects(fullImage).map(idOf)
}

const ROLE_PREFIX = /^([^:]+): /

/** IIIF defines no metadata fields, so museums combine values in their own ways. Each case below shows an example. */
function splitCombinedFields(cells: Map<string, string>): void {
  // `Artist: Vincent van Gogh, Dutch, 1853 - 1890`
  const people = cells.get('People')?.split('|')
  if (people) {
    cells.set('Role', people.map((person) => ROLE_PREFIX.exec(person)?.[1] ?? '').join('|'))
    cells.set('People', people.map((person) => person.replace(ROLE_PREFIX, '')).join('|'))
  }
  // `Georges Seurat`, with `French, 1859-1891` on the next line.
  const [header, maker] = [...cells].find(([name]) => /^(?:artist|creator|maker)/i.test(name)) ?? []
  if (header && maker) cells.set(header, maker.replace(/\s*\n\s*(.+)/s, ' ($1)'))
  // `Dutch, 1665`, or the date alone.
  const [, culture, date] = /^(?:(\p{Lu}[^,\d]*), )?(.+)$/u.exec(cells.get('Culture & Date') ?? '') ?? []
  if (date) cells.set('Date', date).set('Culture', culture ?? '')
  // `La Surprise (1718–1719), Jean-Antoine Watteau`
  const label = cells.get('Label') ?? ''
  if (maker && label.endsWith(`, ${maker}`))
    cells.set('Label', label.slice(0, -maker.length - 2).replace(` (${cells.get('Date')})`, ''))
}

/** The cells of a manifest or of one canvas. */
function readCells(resource: JsonObject, canvases: JsonObject[]): Map<string, string> {
  const metadata = asObjects(resource.metadata).map(
    ({ label, value }) => [readStrings(label)[0] ?? '', readStrings(value)] as const,
  )
  const cells = new Map([
    ['IIIF id', idOf(resource)],
    ['Label', readStrings(resource.label)[0] ?? ''],
  ])
  for (const [name, values] of metadata)
    if (name && isNonEmpty(values)) cells.set(name, /^titles?$/i.test(name) ? values[0] : values.join('|'))
  const fallbacks = {
    Summary: readStrings(resource.summary ?? resource.description).join('\n'),
    Image: canvases.flatMap(readPictureUrls).join('|'),
  }
  for (const [name, cell] of Object.entries(fallbacks)) if (cell && !cells.has(name)) cells.set(name, cell)
  // A canvas may be captioned `Title, 1884/86. Maker`, and be the only place that gives the date.
  const [caption = ''] = readStrings(canvases[0]?.label)
  const titlePrefix = `${cells.get('Label')}, `
  const date =
    caption.startsWith(titlePrefix) && /^(?:ca?\. )?\d{4}[\d/–-]*(?=\. |$)/.exec(caption.slice(titlePrefix.length))?.[0]
  if (date && !cells.has('Date')) cells.set('Date', date)
  splitCombinedFields(cells)
  return cells
}

/** A manifest is usually one work, with a canvas for each view. If only its canvases describe works, each is a work. */
export function iiifRecords(path: string, manifest: JsonObject, isWorkHeader: HeaderPredicate): Map<string, string>[] {
  if (/Collection/.test(asString(manifest.type ?? manifest['@type'])))
    throw new Problem(`${path} is a IIIF collection, which only lists manifests. Import the manifests themselves.`)
  const canvases = asObjects(asObjects(manifest.sequences)[0]?.canvases ?? manifest.items)
  const manifestCells = readCells(manifest, canvases)
  const canvasCells = canvases.map((canvas) => readCells(canvas, [canvas]))
  const describesWork = (cells: Map<string, string>) => [...cells.keys()].some(isWorkHeader)
  const hasSeveralWorks = !describesWork(manifestCells) && canvasCells.length > 1 && canvasCells.some(describesWork)
  return hasSeveralWorks ? canvasCells : [manifestCells]
}

const JSON_LD_CONTEXT = 'http://iiif.io/api/presentation/3/context.json'

/** Escapes a text that a viewer would take for HTML, so that it is shown literally. */
const escapeIfHtml = (text: string) =>
  isHtml(text) ? `<span>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</span>` : text
const languageMap = (language: 'en' | 'none', ...texts: string[]) => ({ [language]: texts.map(escapeIfHtml) })
const toLanguageMap = (texts: Iterable<readonly [language: string, text: string]>) =>
  Object.fromEntries(Array.from(texts, ([language, text]) => [language, [escapeIfHtml(text)]]))

/** `folderUrl` is where the manifest and `picture.jpg` will be served from. */
export function toManifest(work: PublishedWork, folderUrl: string, size: { width: number; height: number }) {
  const { id, title, maker, date, columns, texts } = work
  const details = fieldsWith('published').map((field) => {
    const { name, publicName = name } = fieldSpec(field)
    return [publicName, work[field]] as const
  })
  const record = {
    'Object number': id,
    Title: title,
    Maker: maker.text,
    Date: date.text,
    ...Object.fromEntries(details),
    ...columns,
  }
  const canvasId = `${folderUrl}/canvas`
  const summaries = chooseSummaries(work)
  const body = { id: `${folderUrl}/picture.jpg`, type: 'Image', format: 'image/jpeg', ...size }
  const annotation = { id: `${canvasId}/painting`, type: 'Annotation', motivation: 'painting', body, target: canvasId }
  const page = { id: `${canvasId}/page`, type: 'AnnotationPage', items: [annotation] }
  return {
    '@context': JSON_LD_CONTEXT,
    id: `${folderUrl}/manifest.json`,
    type: 'Manifest',
    label: { none: [title || id], ...toLanguageMap(chooseTexts(work, ['title'])) },
    ...(summaries.size > 0 && { summary: toLanguageMap(summaries) }),
    metadata: [
      ...Object.entries(record).flatMap(([name, value]) =>
        value ? { label: { en: [name] }, value: languageMap('none', value) } : [],
      ),
      ...PARTS.flatMap((part) => {
        const values = texts
          .filter((text) => text.part === part)
          .map((text) => [text.language, textWithNotations(text)] as const)
        return values.length && part !== 'web'
          ? { label: languageMap('en', PART_NAMES[part]), value: toLanguageMap(values) }
          : []
      }),
    ],
    requiredStatement: {
      label: languageMap('en', 'About these texts'),
      value: languageMap('en', ...distinctTermsOfUse(texts)),
    },
    items: [{ id: canvasId, type: 'Canvas', ...size, items: [page] }],
  }
}

export function toCollection(name: string, folderUrl: string, manifests: ReturnType<typeof toManifest>[]) {
  const items = manifests.map(({ id, type, label }) => ({ id, type, label }))
  return {
    '@context': JSON_LD_CONTEXT,
    id: `${folderUrl}/collection.json`,
    type: 'Collection',
    label: { none: [name] },
    items,
  }
}
