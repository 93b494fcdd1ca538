// The catalogue as one self-contained HTML page, for the screen and for print.
import { hostOf, WIKIPEDIA_LICENCE } from '#shared/article.ts'
import { type Part, PART_NAMES, TOPICS } from '#shared/description.ts'
import { fieldsWith } from '#shared/records/fields.ts'
import { displayTitle } from '#shared/work.ts'
import { writeOutput } from '#platform/project/outputs.ts'
import { jpegDataUrl } from '#data/catalogue/pictures/imaging.ts'
import { type ExportedText, type ExportedWork, statusLine, type TextCredit } from '../exported-work.ts'
import { type ExportJob, type FormatWriter, readMainJpeg, worksWithProgress } from '../format-writer.ts'

const MAX_PICTURE_SIDE = 900

const escapeHtml = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
const renderLink = (text: string, url: string) =>
  hostOf(url) ? `<a href="${escapeHtml(url)}">${escapeHtml(text)}</a>` : escapeHtml(text)

const STYLESHEET = `
body { max-width: 62rem; margin: 3rem auto; padding: 0 1.5rem; background: #faf8f4; color: #211f1b; font: 1.05rem/1.55 Georgia, serif }
h1 { font-weight: normal }
h2 { margin: 0; font-size: 1.35rem; line-height: 1.25 }
h3 { margin: 1rem 0 0; color: #6b665b; font: 600 .7rem system-ui, sans-serif; letter-spacing: .07em; text-transform: uppercase }
p { margin: .15rem 0; orphans: 3; widows: 3; overflow-wrap: anywhere }
a { color: inherit }
article { display: grid; grid-template-columns: 2fr 3fr; gap: 2rem; padding: 2rem 0; border-top: 1px solid #ddd8cc; break-inside: avoid }
article > div { grid-column: 2 }
img { max-width: 100%; max-height: 26rem; justify-self: center }
.record, footer { color: #6b665b }
footer { margin-top: 1rem; font: .75rem/1.45 system-ui, sans-serif }
@media screen and (max-width: 40rem) { article { display: block } }
@page { margin: 18mm }
@media print {
  html { font-size: 10pt }
  body { margin: 0; padding: 0; background: none }
  a { text-decoration: none }
  footer a::after { content: " <" attr(href) ">" }
}`

function renderHead(title: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${escapeHtml(title)}</title>
<style>${STYLESHEET}</style>
<h1>${escapeHtml(title)}</h1>
`
}

const renderCredit = ({ title, url, isWikipedia, licence }: TextCredit) =>
  `“${renderLink(title, url)}”${isWikipedia ? ' by Wikipedia’s contributors' : ''}${licence ? `, ${escapeHtml(licence)}` : ''}`

type NamedText = [name: string, text: ExportedText]

/** The texts' approval, licence and credits. Texts with the same terms share a line. */
function renderFooter(texts: NamedText[]): string {
  const renderLicence = ({ licence }: ExportedText) =>
    licence === WIKIPEDIA_LICENCE.name ? renderLink(licence, WIKIPEDIA_LICENCE.url) : escapeHtml(licence)
  const textsByTerms = Map.groupBy(texts, ([, text]) => `${escapeHtml(statusLine(text))} ${renderLicence(text)}`)
  const lines = Array.from(textsByTerms, ([terms, group]) => `${group.map(([name]) => name).join(', ')}: ${terms}`)
  const credits = new Set(texts.flatMap(([, { credits }]) => credits.map(renderCredit)))
  if (credits.size) lines.push(`Adapted from ${[...credits].join('; ')}.`)
  return `<footer>${lines.map((line) => `<p>${line}</p>`).join('')}</footer>`
}

/**
 * The web text and the label are left out if they only repeat sentences already shown. Alt text is printed only
 * when there is no other text.
 */
function chooseShownParts({ texts }: ExportedWork): Part[] {
  const shownParts: Part[] = TOPICS.filter((topic) => texts[topic])
  for (const part of ['web', 'label'] as const) {
    const shownText = shownParts.map((shownPart) => texts[shownPart]?.text).join(' ')
    if (texts[part]?.sentences.some(({ text }) => !shownText.includes(text))) shownParts.push(part)
  }
  return shownParts.length ? shownParts : ['alt']
}

function renderWork(work: ExportedWork, jpeg: Buffer | undefined): string {
  const { texts, maker, date, id, columns } = work
  const shownParts = chooseShownParts(work)
  const creditedParts = [...new Set<Part>(jpeg ? [...shownParts, 'alt'] : shownParts)]
  const withNames = (parts: Part[]) =>
    parts.flatMap((part): NamedText[] => (texts[part] ? [[PART_NAMES[part], texts[part]]] : []))
  const recordLines = [
    [maker, date],
    fieldsWith('published').map((field) => work[field]),
    [id],
    ...Object.entries(columns).map((cell) => [cell.join(': ')]),
  ]
  return [
    '<article>',
    jpeg ? `<img alt="${escapeHtml(texts.alt?.text ?? displayTitle(work))}" src="${jpegDataUrl(jpeg)}">` : '',
    `<div><h2>${escapeHtml(displayTitle(work))}</h2>`,
    ...recordLines.map((cells) => `<p class="record">${escapeHtml(cells.filter(Boolean).join(', '))}</p>`),
    ...withNames(shownParts).map(([name, { text }]) => `<h3>${name}</h3><p>${escapeHtml(text)}</p>`),
    renderFooter(withNames(creditedParts)),
    '</div></article>\n',
  ].join('\n')
}

/** Yields a work at a time, because the pictures of a large catalogue would not fit in one string. */
async function* renderPage(job: ExportJob): AsyncGenerator<string> {
  yield renderHead(job.project.name)
  for (const work of worksWithProgress(job)) yield renderWork(work, await readMainJpeg(job, work.id, MAX_PICTURE_SIDE))
}

export const write: FormatWriter = (job) => writeOutput(job.output, renderPage(job))
