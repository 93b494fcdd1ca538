import type { Card } from '#shared/api/collection.ts'
import { byline, displayTitle } from '#shared/work.ts'
import type { Database } from '../../project/database.ts'
import { mainPicture } from '../catalogue/pictures.ts'
import { readWork } from '../catalogue/works.ts'
import { latestRevision } from '../describe/revisions.ts'

export function cardOf(db: Database, id: string): Card {
  const work = readWork(db, id)
  const picture = mainPicture(db, id)
  return {
    id,
    title: displayTitle(work),
    byline: byline(work),
    state: latestRevision(db, id)?.state ?? 'none',
    picture: picture ? { hash: picture.hash, width: picture.width, height: picture.height } : null,
  }
}
