// Markdown to blocks, with the front matter, footnotes and template tags that site generators such as Quire add to it.
import { escapeUTF8 } from 'entities'
import { marked } from 'marked'
import { parseDocument } from 'yaml'
import { plainText } from '#shared/description.ts'
import type { Block } from '../block.ts'
import { readHtml } from './html.ts'

const FRONT_MATTER = /^---[ \t]*\n(.*?)\n---[ \t]*(?:\n|$)/s
/** Hugo's `{{< name … >}}` and Liquid's `{% name … %}`. */
const TEMPLATE_TAG = /\{\{<\s*(\S+)(.{0,5000}?)>\}\}|\{%-?\s*(\S+)(.{0,5000}?)%\}/gs
const FOOTNOTE = /^\[\^[^\]\n]+\]:(.*(?:\n+(?: {2,}|\t).*)*)/gm
const FOOTNOTE_CALL = /\[\^[^\]\n]+\]/g
/** The fields of front matter that are read after the title, in this order. */
const FIELDS = ['artist', 'maker', 'accessionnumber', 'inventorynumber', 'abstract', 'summary', 'description']

const toBlocks = (markdown: string) => readHtml(marked.parse(markdown, { async: false }))

function readFrontMatter(yaml: string): Block[] {
  const data: unknown = parseDocument(yaml, { schema: 'failsafe' }).toJS()
  const fields = new Map(
    Object.entries(data ?? {}).map(([name, value]) => [name.toLowerCase().replace(/[^a-z]/g, ''), value as unknown]),
  )
  const read = (name: string) => (typeof fields.get(name) === 'string' ? toBlocks(String(fields.get(name))) : [])
  const title = [read('title'), read('subtitle')].map(plainText).filter(Boolean).join(': ')
  return [...(title ? [{ kind: 'heading', level: 0, text: title, page: null } as const] : []), ...FIELDS.flatMap(read)]
}

/** A figure's tag names its picture, often by an accession number. Other tags are only layout. */
function replaceTag(name: string, parameters: string): string {
  if (!name.includes('figure')) return ''
  const [, id = ''] = /\bid="([^"]*)"/.exec(parameters) ?? /['"]([^'"]*)['"]/.exec(parameters) ?? []
  const [, caption = ''] = /\bcaption="((?:[^"\\]|\\.)*)"/.exec(parameters) ?? []
  return `\n\n<figcaption>${escapeUTF8(`${plainText(toBlocks(caption))} ${id}`)}</figcaption>\n\n`
}

export function readMarkdown(markdown: string): Block[] {
  const [frontMatter = '', yaml = ''] = FRONT_MATTER.exec(markdown) ?? []
  const body = markdown
    .slice(frontMatter.length)
    .replace(TEMPLATE_TAG, (_, ...[hugo, hugoParameters, liquid, liquidParameters]: (string | undefined)[]) =>
      replaceTag(hugo ?? liquid ?? '', hugoParameters ?? liquidParameters ?? ''),
    )
    .replace(FOOTNOTE, (_, note: string) => `\n<aside>\n\n${note.trim()}\n\n</aside>\n`)
    .replace(FOOTNOTE_CALL, '')
  return [...readFrontMatter(yaml), ...toBlocks(body)]
}
