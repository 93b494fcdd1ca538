// HTML to blocks. Markdown and Word files come this way too. Nothing that a page refers to is fetched.
import { Parser } from 'htmlparser2'
import { fileName } from '#shared/files.ts'
import { normaliseSpace } from '#shared/text.ts'
import { type Block, hasHeadingShape, isInCapitals, LOWEST_LEVEL } from '../block.ts'

const words = (list: string) => new Set(list.split(/\s+/))
const BLOCK_TAGS = words(`p div li dt dd tr h1 h2 h3 h4 h5 h6 blockquote section article main header footer aside figure
  figcaption caption table ul ol dl pre hr body`)
const UNREAD_TAGS = words('head title script style nav template noscript svg button select del')

type Role = 'unread' | 'page number' | 'superscript' | 'aside' | 'caption' | 'bold' | undefined

/** Publishers mark notes and page breaks with classes of their own, or with the roles of DPUB-ARIA and EPUB. */
function roleOf(tag: string, attributes: Record<string, string>): Role {
  const marks = ['class', 'role', 'epub:type', 'id'].map((name) => attributes[name] ?? '').join(' ')
  if (/\bpage-?(?:num|break)/i.test(marks)) return 'page number'
  if (UNREAD_TAGS.has(tag) || 'hidden' in attributes || /fnanchor|note-?ref/i.test(marks)) return 'unread'
  if (tag === 'aside' || tag === 'footer' || (BLOCK_TAGS.has(tag) && /(?:foot|end)note|bibliograph/i.test(marks)))
    return 'aside'
  if (tag === 'figcaption' || /\bcaption\b/.test(marks)) return 'caption'
  if (tag === 'sup') return 'superscript'
  return tag === 'b' || tag === 'strong' ? 'bold' : undefined
}

export function readHtml(html: string): Block[] {
  const blocks: Block[] = []
  const open: { tag: string; role: Role }[] = []
  const isWithin = (wanted: Role) => open.some(({ role }) => role === wanted)
  let page: number | null = null
  let pending = { text: '', page: page as number | null, isAllBold: true }

  function addCaption(text: string): void {
    const last = blocks.at(-1)
    // A figure's caption joins its picture's name.
    if (last?.kind === 'caption' && open.some(({ tag }) => tag === 'figure') && isWithin('caption'))
      last.text = `${text} ${last.text}`
    else blocks.push({ kind: 'caption', text, page })
  }

  function endBlock(): void {
    const text = normaliseSpace(pending.text)
    const marked = Number(open.findLast(({ tag }) => /^h\d$/.test(tag))?.tag.slice(1))
    const isUnmarkedHeading = (pending.isAllBold && text.length < 150) || (isInCapitals(text) && hasHeadingShape(text))
    const level = marked || (isUnmarkedHeading ? LOWEST_LEVEL : undefined)
    const start = { text, page: pending.page }
    pending = { text: '', page, isAllBold: true }
    if (!/[\p{L}\d]/u.test(text)) return
    if (isWithin('aside')) blocks.push({ kind: 'aside', ...start })
    else if (isWithin('caption')) addCaption(text)
    else blocks.push(level ? { kind: 'heading', level, ...start } : { kind: 'text', ...start })
  }

  function addText(text: string): void {
    if (isWithin('page number')) page = Number(/\d+/.exec(text)?.[0] ?? page) || null
    if (isWithin('page number') || isWithin('unread') || (isWithin('superscript') && !/\p{L}/u.test(text))) return
    const isBold = isWithin('bold')
    // A bold line that opens a paragraph is its heading.
    if (!isBold && pending.isAllBold && /^[ \t]*\n\s*\p{Lu}/u.test(text)) endBlock()
    if (!pending.text.trim()) pending.page = page
    pending.text += text
    pending.isAllBold &&= isBold || !text.trim()
  }

  const parser = new Parser({
    onopentag(tag, attributes) {
      if (BLOCK_TAGS.has(tag)) endBlock()
      open.push({ tag, role: roleOf(tag, attributes) })
      // A quotation with line breaks is verse.
      const endsVerseLine = tag === 'br' && open.some((outer) => outer.tag === 'blockquote')
      if (tag === 'br' || tag === 'td' || tag === 'th') pending.text += endsVerseLine ? ' / ' : ' '
      if (tag !== 'img' || isWithin('unread') || pending.text.trim()) return
      const { alt = '', src = '' } = attributes
      addCaption(normaliseSpace(`${alt} ${src.startsWith('data:') ? '' : fileName(src).replace(/\.[a-z]+$/i, '')}`))
    },
    onclosetag(tag) {
      if (BLOCK_TAGS.has(tag)) endBlock()
      open.pop()
    },
    ontext: addText,
  })
  parser.end(html)
  endBlock()
  return blocks
}
