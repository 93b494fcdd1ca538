// How far each set's texts have come.
import { WORK_STATES, type WorkState } from '#shared/api/review.ts'
import type { LabelState, SetProgress, SetSummary } from '#shared/api/sets.ts'
import type { TextStatus } from '#shared/api/describe.ts'
import type { Sentence } from '#shared/description.ts'
import { ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { mapWithProgress } from '#platform/jobs/progress.ts'
import { type Database, sql } from '#platform/project/database.ts'
import { listSets, readSet } from '#data/catalogue/sets.ts'
import type { ProjectAndLibrary } from '#app/describe/current-sources.ts'
import { readTexts } from '#app/describe/texts.ts'
import { WORK_STATE_SQL } from '#app/describe/versions.ts'
import { listComments } from '#app/edits/comments.ts'
import { readWorkCard } from '#app/search/cards.ts'
import { listLanguages, readTranslation } from '#app/translate/translations.ts'

export function summariseSets(db: Database): SetSummary[] {
  const query = `SELECT ${WORK_STATE_SQL}, count(*) FROM set_works JOIN works ON works.id = set_works.work WHERE set_id = ? GROUP BY 1`
  return listSets(db).map(({ id, name, works }) => {
    const counts = sql<[WorkState, number]>(db, query).raw().all(id)
    const states = Object.fromEntries([
      ...Object.keys(WORK_STATES).map((state) => [state, 0]),
      ...counts,
    ]) as SetSummary['states']
    return { name, works: works.length, states }
  })
}

function toLabelState(
  { state, isOutdated }: Pick<TextStatus, 'state'> & { isOutdated: boolean },
  sentences: Sentence[],
): LabelState {
  if (state === 'approved' && isOutdated) return 'lapsed'
  return sentences.length ? state : 'none'
}

export async function readSetProgress(context: ProjectAndLibrary, setName: string): Promise<SetProgress> {
  const { db } = context.project
  const { name, works: ids } = readSet(db, setName)
  const languages = listLanguages(db, ids)
  const works = await mapWithProgress(
    ids,
    '',
    () => {},
    async (work) => {
      const { title, byline, state } = readWorkCard(db, work)
      const { standing, description } = readTexts(context, work)
      const labels: Record<string, LabelState> = {
        [ORIGINAL_LANGUAGE]: toLabelState(standing.label, description.label),
      }
      for (const language of languages) {
        const { label } = readTranslation(context, { work, language }).texts
        labels[language] = toLabelState(label, label.sentences)
      }
      return { id: work, title, byline, state, labels, comments: listComments(db, [work]).length }
    },
  )
  return { name, languages: [ORIGINAL_LANGUAGE, ...languages], works }
}
