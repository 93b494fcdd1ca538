// Sets aside the sections of a document that hold its apparatus, and tells its captions from its prose.
import { toMatchKey } from '#shared/text.ts'
import type { Block } from './block.ts'

/** The words that open or close such a heading, in the handbook's languages. */
const APPARATUS =
  `notes, note, footnotes, endnotes, bibliography, references, literature, works cited, further reading, index,
  contents, acknowledgments, acknowledgements, captions, credits, exhibition history, exhibitions, exhibited, bios, appendix,
  bibliographie, expositions, remerciements, literatur, anmerkungen, ausstellungen, bibliografia, bibliografia citata,
  storia espositiva, mostre, notas, exposiciones, literatuur, noten, tentoonstellingen`
    .split(',')
    .map((heading) => heading.trim())
/** These come before one of the above without changing it. "Technical notes" are prose. */
const QUALIFIERS = ['select', 'selected', 'table of', 'figure', 'photo', 'picture', 'authors', 'general']

function isApparatusHeading(text: string): boolean {
  const key = toMatchKey(text)
  const isNamed = (name: string) => key === name || QUALIFIERS.some((qualifier) => key === `${qualifier} ${name}`)
  return APPARATUS.some(isNamed) || key.startsWith('appendix ')
}

export const isNumberedCaption = (text: string) =>
  /^(?:figs?|figures?|plates?|pl|abb|afb|ill)\.? ?\d+[\w.–-]*[.:,]?\s+(?!\p{Ll})/iu.test(text) &&
  !/^\S+ ?\d\S* \p{Ll}/u.test(text)

export function setApparatusAside(blocks: Block[]): Block[] {
  let apparatusLevel: number | undefined
  return blocks.map((block): Block => {
    const { kind, level = 0, text } = block
    if (kind === 'heading' && apparatusLevel !== undefined && level <= apparatusLevel) apparatusLevel = undefined
    if (kind === 'heading' && isApparatusHeading(text)) apparatusLevel ??= level
    // The heading stays one, since it ends the section before it.
    if (kind === 'heading') return block
    // A catalogue entry may give its literature in one paragraph, after a label.
    const isLabelled = isApparatusHeading(text.slice(0, Math.max(0, text.slice(0, 30).indexOf(':'))))
    if (apparatusLevel !== undefined || isLabelled) return { ...block, kind: 'aside' }
    return kind === 'text' && isNumberedCaption(text) ? { ...block, kind: 'caption' } : block
  })
}

export const isApparatus = ({ kind, text }: Block) =>
  kind === 'aside' || (kind === 'heading' && isApparatusHeading(text))
