import type { HouseStyle, PublicationScope, PublishReport, PublishRequest } from '#shared/api/review.ts'
import { Problem } from '#shared/problem.ts'
import { count } from '#shared/text.ts'
import { mapReporting, type Report } from '../../../jobs/progress.ts'
import type { Project } from '../../../project/project.ts'
import { writeWhole } from '../../../project/whole-file.ts'
import { toJpeg } from '../../catalogue/imaging.ts'
import { pictureFile } from '../../catalogue/picture-cache.ts'
import { mainPicture } from '../../catalogue/pictures.ts'
import { readStyle } from '../../describe/house-style.ts'
import { toCsv } from '../csv.ts'
import { pageEntry, pageOpening } from './catalogue-page.ts'
import { type Entry, entryOf, statusOf } from './entries.ts'

async function entriesIn({ db }: Project, scope: PublicationScope, report: Report): Promise<Entry[]> {
  const style = readStyle(db)
  return (
    await mapReporting(scope.works, 'Gathering texts', report, (id) => entryOf(db, id, scope, style) ?? [])
  ).flat()
}

const textsOf = (entries: Entry[]) => entries.flatMap(({ texts }) => Object.values(texts))

export async function countPublishable(project: Project, scope: PublicationScope) {
  const entries = await entriesIn(project, scope, () => {})
  return { works: entries.length, texts: textsOf(entries).length }
}

const RECORD = ['id', 'title', 'maker', 'date', 'technique', 'dimensions'] as const

function toTable(entries: Entry[], { parts }: PublicationScope, { columns }: HouseStyle): string {
  const own = Object.keys(columns).filter((header) => columns[header] === 'public')
  const rows = entries.map((entry) => [
    ...RECORD.map((field) => entry[field]),
    ...own.map((header) => entry.columns[header] ?? ''),
    ...parts.map((part) => entry.texts[part]?.text ?? ''),
    ...parts.flatMap((part) => {
      const text = entry.texts[part]
      const credits = text?.credits.map(({ title, url, isWikipedia }) =>
        `“${title}”${isWikipedia ? ', Wikipedia' : ''} ${url}`.trim(),
      )
      return text ? [statusOf(text), text.licence, credits!.join('; ')] : ['', '', '']
    }),
  ])
  const terms = parts.flatMap((part) => ['status', 'licence', 'credits'].map((term) => `${part} ${term}`))
  return toCsv([...RECORD, ...own, ...parts, ...terms], rows)
}

const PICTURE = { side: 900, quality: 80 }

/** A piece at a time, since the pictures of a large catalogue would not fit in one string. */
async function* toPage(project: Project, entries: Entry[], remarks: string[], report: Report) {
  yield pageOpening(project.name)
  for (const [done, entry] of entries.entries()) {
    report({ stage: 'Writing the catalogue', done, total: entries.length, unit: 'items' })
    const picture = mainPicture(project.db, entry.id)
    const jpeg = async (size: 'full' | 'thumbnail') =>
      picture && toJpeg(await pictureFile(project, picture, size), PICTURE.side, PICTURE.quality)
    const missed = (error: Error) => void remarks.push(error.message)
    yield pageEntry(
      entry,
      await jpeg('full')
        .catch(() => jpeg('thumbnail'))
        .catch(missed),
    )
  }
}

function remarksOn(entries: Entry[], { licence }: HouseStyle): string[] {
  const texts = textsOf(entries)
  const counted: [number, string][] = [
    [texts.filter(({ approvedBy }) => !approvedBy).length, 'not approved, and marked so'],
    [
      texts.filter(({ isOutdated }) => isOutdated).length,
      'older than a change to the record, the labels or the picture',
    ],
    [
      texts.filter((text) => text.licence !== licence).length,
      `not under “${licence}” alone, because of an article’s wording. Keep the credits`,
    ],
  ]
  return counted.flatMap(([n, what]) => (n ? `${count(n, 'text is', 'texts are')} ${what}.` : []))
}

export async function publish(project: Project, request: PublishRequest, report: Report): Promise<PublishReport> {
  const [{ path, format }, style] = [request, readStyle(project.db)]
  const entries = await entriesIn(project, request, report)
  if (!entries.length) {
    const next = request.unapproved
      ? 'Draft some first'
      : 'Approve some first, or include those that are not approved (--unapproved)'
    throw new Problem(
      `There is no ${request.unapproved ? '' : 'approved '}text to publish, so ${path} was not written. ${next}.`,
    )
  }
  const remarks = remarksOn(entries, style)
  const contents = {
    csv: () => toTable(entries, request, style),
    json: () => `${JSON.stringify({ collection: project.name, works: entries }, null, 2)}\n`,
    html: () => toPage(project, entries, remarks, report),
  }
  await writeWhole(path, contents[format]())
  return { path, works: entries.length, texts: textsOf(entries).length, remarks }
}
