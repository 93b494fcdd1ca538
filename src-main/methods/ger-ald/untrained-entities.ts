// What the untrained recogniser chooses among: the built-in subjects, the library's entities and the catalogue's makers.
import type { Split } from '#shared/work.ts'
import { sql } from '#platform/project/database.ts'
import { countFieldValues, type FieldValueCount } from '#data/catalogue/works.ts'
import type { LookupContext } from '#data/context.ts'
import { stableLibraryVersion } from '#data/library/library.ts'
import { attributeChoices, soleNameIn } from '#methods/attributes/choices.ts'
import { findMakerArticle } from '#methods/retrieval/search.ts'
import { BUILT_IN_SUBJECTS, distinctEntities, keyOfEntity, makeEntity, promptsOf } from './entities.ts'
import { loadLibraryEntities } from './entity-cache.ts'

/** Only the commonest are used, since the linker takes some milliseconds for each. */
const MAX_MAKERS = 2000
/** Of a painter on Docent's own short list, whom the library lacks. */
const BUILT_IN_MAKER_FAME = 20

export const catalogueMakers = ({ project }: LookupContext, split: Split | undefined): FieldValueCount[] =>
  project ? countFieldValues(project.db, 'maker', split).slice(0, MAX_MAKERS) : []

/** The project's cache keeps each answer, since together they take seconds. */
async function findArticlesOn(context: LookupContext, makers: string[]): Promise<Map<string, string>> {
  const { project, library } = context
  if (!project) return new Map()
  const version = stableLibraryVersion(library)
  const select = sql<[string, string]>(project.cache, 'SELECT maker, title FROM maker_articles WHERE library = ?')
  const titles = new Map(select.raw().all(version))
  for (const maker of makers.filter((name) => !titles.has(name))) {
    const title = (await findMakerArticle(context, maker)) ?? ''
    sql(project.cache, 'REPLACE INTO maker_articles VALUES (?, ?, ?)').run(maker, version, title)
    titles.set(maker, title)
  }
  return titles
}

/** `works` has the number of the makers' works, by index in `entities`. */
export async function listUntrainedEntities(context: LookupContext, makers: FieldValueCount[]) {
  const libraryEntities = await loadLibraryEntities(context.library)
  const libraryPrompts = new Set(promptsOf(libraryEntities))
  const builtInMakers = attributeChoices(undefined)
    .author.map(({ value }) => ({ ...makeEntity(value, 'author'), fame: BUILT_IN_MAKER_FAME }))
    .filter(({ prompt }) => !libraryPrompts.has(prompt))
  const articles = await findArticlesOn(context, makers.map(({ value }) => value).filter(soleNameIn))
  const counted = makers.flatMap(({ value, works }) => {
    const name = soleNameIn(value)
    return name ? { entity: makeEntity(articles.get(value) || name, 'author'), works } : []
  })
  const entities = distinctEntities([
    ...BUILT_IN_SUBJECTS,
    ...libraryEntities,
    ...builtInMakers,
    ...counted.map(({ entity }) => entity),
  ])
  const indexByKey = new Map(entities.map((entity, index) => [keyOfEntity(entity), index]))
  const works = new Map<number, number>()
  for (const { entity, works: count } of counted) {
    const index = indexByKey.get(keyOfEntity(entity))
    if (index !== undefined) works.set(index, (works.get(index) ?? 0) + count)
  }
  return { entities, works }
}
