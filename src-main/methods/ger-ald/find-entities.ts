// Finds the library's painters, paintings and subjects from their articles' openings.
// After changing a rule here, increase `RULES_VERSION` in `entity-cache.ts`.
import { baseTitle, hasLanguagePrefix } from '#shared/article.ts'
import { foldedWords } from '#shared/text.ts'
import { ftsTerm } from '#platform/project/database.ts'
import { countMatches, type Library, openingsAfter } from '#data/library/library.ts'
import { anyWordPattern, type ArticleProfile, profileArticle } from '#methods/article-profile/profile.ts'
import { distinctEntities, makeEntity, type RecogniserEntity } from './entities.ts'

const MYTH_OR_SCRIPTURE =
  /\b(?:(?:Greek|Roman|classical|Norse) (?:\w+ ){0,2}(?:myth\w*|religion|god\w*)|bible|biblical|gospels?|testament|apostles?|martyr\w*|prophet|Jesus|Christ)\b/i
/** Rules out documents, places and modern people, whose articles also mention scripture. */
const NOT_A_STORY =
  anyWordPattern(`manuscripts?, codex, copy, translations?, epistle, declaration, ships?, radio, musician, singer,
  scholar, professor, theologian, school, college, monastery, located, historic, (?:18|19|20)\\d\\ds?`)
/** Catches biographies that `profileArticle` misses, such as those with dates in nested brackets. */
const PAINTER_PHRASE =
  /\bwas (?:an? )?(?:[\p{L}-]+,? ){0,4}painter\b|\bwas (?:one of|among) [^.]*\b(?:masters|artists) of [^.]*\bpainting\b/u
const BY_PAINTER =
  /\bby (?:[^.,;()]*?\b(?:artist|painter|master) )?(\p{Lu}[\p{L}’'.-]+(?: (?:(?:de|del|della|da|di|van|von|der|the|le|la) )*\p{Lu}[\p{L}’'-]+)*)/u

export const parsePainterName = ({ definition }: Pick<ArticleProfile, 'definition'>) => BY_PAINTER.exec(definition)?.[1]

function entitiesOf({ title, kind, definition, firstSentences }: ArticleProfile): RecogniserEntity[] {
  if (kind === 'work') {
    const painter = parsePainterName({ definition })
    return [makeEntity(title, 'correct', painter && `${baseTitle(title)} by ${painter}`)]
  }
  const isPainter = kind === 'artist' || PAINTER_PHRASE.test(firstSentences)
  const isStory = kind === 'legend' && MYTH_OR_SCRIPTURE.test(firstSentences) && !NOT_A_STORY.test(definition)
  return [...(isPainter ? [makeEntity(title, 'author')] : []), ...(isStory ? [makeEntity(title, 'theme')] : [])]
}

/** Counting takes time. A title with a bracket has a namesake, such as a president, to whom most mentions may belong. */
const MAX_MENTIONS = { ownName: 1000, sharedName: 60 }

/** A painter's fame grows with the number of articles that have the name. Other names are too often plain words. */
function withFame(library: Library, entity: RecogniserEntity): RecogniserEntity {
  if (entity.question !== 'author') return entity
  const name = baseTitle(entity.title)
  const limit = name === entity.title ? MAX_MENTIONS.ownName : MAX_MENTIONS.sharedName
  return { ...entity, fame: 1 + countMatches(library, ftsTerm(foldedWords(name).join(' ')), limit) }
}

export function findLibraryEntities(library: Library): RecogniserEntity[] {
  const entities: RecogniserEntity[] = []
  let lastId = 0
  for (;;) {
    const openings = openingsAfter(library, lastId)
    const last = openings.at(-1)
    if (!last) return distinctEntities(entities).map((entity) => withFame(library, entity))
    const profiles = openings.filter(({ title }) => !hasLanguagePrefix(title)).map(profileArticle)
    entities.push(...profiles.flatMap(entitiesOf))
    lastId = last.id
  }
}
