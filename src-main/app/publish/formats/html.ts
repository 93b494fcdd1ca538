// The catalogue as one self-contained HTML page, for the screen and for print.
import { hostOf, WIKIPEDIA_LICENCE } from '#shared/article.ts'
import { type TextPart, TOPICS } from '#shared/description.ts'
import { directionOf, isTranslation } from '#shared/languages.ts'
import { textName } from '#shared/text-keys.ts'
import { displayTitle } from '#shared/work.ts'
import { writeOutput } from '#platform/project/outputs.ts'
import { jpegDataUrl } from '#data/catalogue/pictures/imaging.ts'
import { type ExportedText, statusLine, type TextCredit } from '../exported-text.ts'
import { type ExportedWork, listRecordLines, listTexts } from '../exported-work.ts'
import { type ExportJob, type FormatWriter, titleOf, worksWithProgress } from '../format-writer.ts'
import { readMainJpeg } from '../main-jpeg.ts'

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
<main>
<h1>${escapeHtml(title)}</h1>
`
}

const renderCredit = ({ title, url, isWikipedia, licence }: TextCredit) =>
  `“${renderLink(title, url)}”${isWikipedia ? ' by Wikipedia’s contributors' : ''}${licence ? `, ${escapeHtml(licence)}` : ''}`

type NamedText = ReturnType<typeof listTexts>[number]

/** The texts' approval, licence and credits. Texts with the same terms share a line. */
function renderFooter(texts: NamedText[]): string {
  const renderLicence = ({ licence }: ExportedText) =>
    licence === WIKIPEDIA_LICENCE.name ? renderLink(licence, WIKIPEDIA_LICENCE.url) : escapeHtml(licence)
  const textsByTerms = Map.groupBy(texts, (text) => `${escapeHtml(statusLine(text))} ${renderLicence(text)}`)
  const lines = Array.from(textsByTerms, ([terms, group]) => `${escapeHtml(group.map(textName).join(', '))}: ${terms}`)
  const credits = new Set(texts.flatMap((text) => text.credits.map(renderCredit)))
  if (credits.size) lines.push(`Adapted from ${[...credits].join('; ')}.`)
  return `<footer>${lines.map((line) => `<p>${line}</p>`).join('')}</footer>`
}

/**
 * Of one language's texts, those to print. The web text and the label are left out if they only repeat sentences already
 * shown. Alt text is printed only when there is no other text.
 */
function chooseShown(texts: NamedText[]): NamedText[] {
  const ofParts = (parts: readonly TextPart[]) => parts.flatMap((part) => texts.filter((text) => text.part === part))
  const shown = ofParts(TOPICS)
  for (const candidate of ofParts(['web', 'label'])) {
    const shownText = shown.map(({ text }) => text).join(' ')
    if (candidate.sentences.some(({ text }) => !shownText.includes(text))) shown.push(candidate)
  }
  shown.push(...ofParts(['long']))
  return [...ofParts(['title']), ...(shown.length ? shown : ofParts(['alt'])), ...ofParts(['keywords'])]
}

/** The page itself is in English. */
const languageAttributes = (language: string) =>
  isTranslation(language) ? ` lang="${language}" dir="${directionOf(language)}"` : ''

/** `number` is the work's place on the page. A screen reader reads the long description after the picture's alt text. */
function renderWork(work: ExportedWork, jpeg: Buffer | undefined, number: number): string {
  const texts = listTexts(work)
  const shown = [...Map.groupBy(texts, ({ language }) => language).values()].flatMap(chooseShown)
  const alt = jpeg && texts.find(({ part }) => part === 'alt')
  const long = shown.find(({ part }) => part === 'long')
  const longId = `long-${number}`
  const pictureAttributes = [
    `alt="${escapeHtml(alt?.text ?? displayTitle(work))}"`,
    alt && isTranslation(alt.language) && `lang="${alt.language}"`,
    long && `aria-describedby="${longId}"`,
  ]
  const renderText = (text: NamedText) =>
    `<h3>${escapeHtml(textName(text))}</h3><p${text === long ? ` id="${longId}"` : ''}${languageAttributes(text.language)}>${escapeHtml(text.text)}</p>`
  return [
    '<article>',
    jpeg ? `<img ${pictureAttributes.filter(Boolean).join(' ')} src="${jpegDataUrl(jpeg)}">` : '',
    `<div><h2>${escapeHtml(displayTitle(work))}</h2>`,
    ...listRecordLines(work).map((line) => `<p class="record">${escapeHtml(line)}</p>`),
    ...shown.map(renderText),
    renderFooter([...new Set(alt ? [...shown, alt] : shown)]),
    '</div></article>\n',
  ].join('\n')
}

/** Yields a work at a time, because the pictures of a large catalogue would not fit in one string. */
async function* renderPage(job: ExportJob): AsyncGenerator<string> {
  yield renderHead(titleOf(job))
  let number = 0
  for (const work of worksWithProgress(job))
    yield renderWork(work, await readMainJpeg(job, work.id, MAX_PICTURE_SIDE), ++number)
  yield '</main>\n'
}

export const write: FormatWriter = (job) => writeOutput(job.output, renderPage(job))
