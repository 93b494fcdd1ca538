// What the untrained recogniser chooses among: the built-in subjects, the library's entities and the catalogue's makers.
import { parseMaker } from '#shared/records/makers/parse.ts'
import type { Split } from '#shared/work.ts'
import { countFieldValues, type FieldValueCount } from '#data/catalogue/works.ts'
import type { LookupContext } from '#data/context.ts'
import { attributeChoices } from '#methods/attributes/choices.ts'
import { findMakerArticle } from '#methods/retrieval/search.ts'
import { BUILT_IN_SUBJECTS, distinctEntities, keyOfEntity, makeEntity } from './entities.ts'
import { loadLibraryEntities } from './entity-cache.ts'

/** Only the commonest are used, since the linker takes some milliseconds for each. */
const MAX_MAKERS = 2000
/** Of a painter on Docent's own short list, whom the library lacks. */
const BUILT_IN_MAKER_FAME = 20

export const catalogueMakers = ({ project }: LookupContext, split: Split | undefined): FieldValueCount[] =>
  project ? countFieldValues(project.db, 'maker', split).slice(0, MAX_MAKERS) : []

/** A maker goes by the title of their article, or else by name. A workshop, or a pair of makers, is no entity. */
async function toEntity(context: LookupContext, maker: string) {
  const { name, qualifier, others: coMakers } = parseMaker(maker)
  if (!name || qualifier || coMakers.length) return undefined
  return makeEntity((await findMakerArticle(context, maker)) ?? name, 'author')
}

/** `works` has the number of the makers' works, by index in `entities`. */
export async function listUntrainedEntities(context: LookupContext, makers: FieldValueCount[]) {
  const builtInMakers = attributeChoices(undefined).author.map(({ value }) => value)
  const [libraryEntities, builtIn, counted] = await Promise.all([
    loadLibraryEntities(context.library),
    Promise.all(builtInMakers.map((maker) => toEntity(context, maker))),
    Promise.all(makers.map(async ({ value, works }) => ({ entity: await toEntity(context, value), works }))),
  ])
  const entities = distinctEntities([
    ...BUILT_IN_SUBJECTS,
    ...libraryEntities,
    ...builtIn.flatMap((entity) => (entity ? { ...entity, fame: BUILT_IN_MAKER_FAME } : [])),
    ...counted.flatMap(({ entity }) => entity ?? []),
  ])
  const indexByKey = new Map(entities.map((entity, index) => [keyOfEntity(entity), index]))
  const works = new Map<number, number>()
  for (const { entity, works: count } of counted) {
    const index = entity && indexByKey.get(keyOfEntity(entity))
    if (index !== undefined) works.set(index, (works.get(index) ?? 0) + count)
  }
  return { entities, works }
}
