import type { Queue, QueueRequest } from '#shared/api/review.ts'
import { type Part, PARTS } from '#shared/description.ts'
import { mapReporting, type Report } from '../../jobs/progress.ts'
import { mainPicture } from '../catalogue/pictures.ts'
import { check, type Checker } from './checks/check.ts'
import { readTexts } from './texts.ts'
import { latestVersions } from './versions.ts'

async function isWaiting(checker: Checker, work: string, kind: Queue): Promise<boolean> {
  const { db } = checker.project
  // A work that has no draft yet gets one when it is opened.
  if (!latestVersions(db, work).content)
    return kind === 'all' || (kind === 'alt' && mainPicture(db, work) !== undefined)
  const { standing } = readTexts(db, work)
  const isOpen = (part: Part) => standing[part].state !== 'approved' || standing[part].isOutdated
  switch (kind) {
    case 'all':
      return PARTS.some(isOpen)
    case 'alt':
      return isOpen('alt') && mainPicture(db, work) !== undefined
    case 'outdated':
      return Object.values(standing).some(({ isOutdated }) => isOutdated)
    case 'warnings':
      return (await check(checker, work)).some(({ part, level }) => level === 'warning' && isOpen(part))
  }
}

export async function queueOf(checker: Checker, { works, kind }: QueueRequest, report: Report): Promise<string[]> {
  const waiting = await mapReporting(works, 'Finding texts to review', report, (work) => isWaiting(checker, work, kind))
  return works.filter((_, at) => waiting[at])
}
