// Reads an article's opening with hand-written rules, to tell what it is about, and its subject's names and dates.
// Its defining sentence is split at the verb: the `subject` "Titian (c. 1488–1576)" and the `definition` "was a painter".
import { type Article, baseTitle } from '#shared/article.ts'
import type { NonEmpty } from '#shared/lists.ts'
import { oneOf } from '#shared/patterns.ts'
import { splitParagraphs, splitSentences } from '#shared/sentences.ts'
import { PERFORMER_PREFIXES } from '#data/library/art-filter.ts'
import { extractNames, extractWorkNames, withoutBrackets } from './aliases.ts'
import { findWorkYears, findYearSpans, type YearSpan } from './work-years.ts'

export type { YearSpan }

/** What an article's opening says that it is about. */
export interface ArticleProfile {
  title: string
  url: string
  /** `legend` is a figure or story of religion, myth or literature. */
  kind: 'work' | 'artist' | 'legend' | 'person' | 'place' | 'other'
  /** Its title without the suffix, then the other names that it gives. */
  names: NonEmpty<string>
  /** The title's bracketed suffix, such as `Rubens, Antwerp`, or an empty string. */
  titleSuffix: string
  /** The sentence that says what the subject is, from its verb on. */
  definition: string
  firstSentences: string
  /** A person's life, or each date given for the making of a work. */
  years: YearSpan[]
  /** Every date in the opening of an article on a work, whatever it is the date of. */
  mentionedYears: YearSpan[]
  isSeries: boolean
  /** Whether the opening speaks of other versions or copies. */
  mentionsVersions: boolean
}

export const anyWordPattern = (list: string) => new RegExp(`\\b${oneOf(list)}\\b`, 'i')

const SEVERAL_WORKS = new RegExp(
  `\\b${oneOf('series, cycle, set, pair, group, two, three, four, five, six, several, number')} (?:of )?(?:[\\w-]+ ){0,4}` +
    `${oneOf('paintings, works, versions, canvases, prints, portraits, frescoes')}\\b`,
)

export const KIND_WORDS = {
  work: anyWordPattern(`paintings?, frescoe?s?, altarpieces?, (?:di|tri|poly)ptychs?, (?:self-)?portraits?, canvas(?:es)?, panels?,
    murals?, watercolou?rs?, pastels?, drawings?, (?:mono)?prints?, sketch, cartoon, woodcuts?, engravings?, etchings?, lithographs?,
    artworks?, work of art, masterpiece, icons?, tondo, oil, tempera, gouache, study, miniature, veduta, still life, predella,
    sculpture, statue, tapestry`),
  artist:
    anyWordPattern(`painters?, (?<!${PERFORMER_PREFIXES} )artists?(?!['’]s), printmaker, engraver, etcher, illustrator, draught?sman, draftsman, watercolou?rist,
    muralist, portraitist, miniaturist, illuminator, iconographer, sculptor, lithographer, old master, caricaturist`),
  legend:
    anyWordPattern(`god, goddess, deity, myth\\w*, bibl\\w*, gospels?, testament, apostles?, saint, martyr, prophet, nymphs?,
    titan, archangel, evangelists?, jesus, christ, legendary, genesis, church father, virgin mary`),
  place:
    anyWordPattern(`city, town, village, commune, river, lake, mountain, island, region, capital, cathedral, church, castle,
    palace, bridge, \\w*volcano, municipality, sea, ocean, bay, waterfalls?`),
}
/** What an article may be about although it mentions a painting, a painter or a god. */
const OTHER_MEDIA =
  anyWordPattern(`film, novel, album, song, single, band, opera, play, poem, book, episode, game, magazine,
  television, ballet, genus, species, ship, asteroid, crater, planet, company, museum, gallery, technique, movement`)
/** Ends the head of a definition, which is its main noun phrase: "is an oil painting" in "is an oil painting by…". */
const HEAD_END =
  / (?:by|who|whose|which|that|where|about|based|depicting|showing|located|(?<!best |earliest |well )known|named|attributed|in|at|from|for) /
const SPEAKS_OF_A_PAINTING =
  /\b[Tt]h(?:e|is) (?:painting|canvas|fresco|panel|altarpiece)s?\b|\bwas (?:painted|made in \d{4} by)\b|\bpaint(?:ed|ings?) by\b/
const VERSION_WORDS = anyWordPattern('versions?, variants?, replicas?, cop(?:y|ies)')

const MAX_LIFESPAN_YEARS = 90

/** Reads the years after a person's name. Years of activity, or a single year, are widened to cover any possible life. */
function parseLifeSpan(subject: string): YearSpan[] {
  const years = subject.match(/\b\d{3,4}\b/g)?.map(Number) ?? []
  const first = Math.min(...years)
  const last = Math.max(...years)
  if (!years.length || /\bBCE?\b/.test(subject) || last - first > 130) return []
  if (/\b(?:active|fl\.|flourished|documented)/.test(subject)) return [[first - 30, last + 15]]
  if (last - first >= 15) return [[first, last]]
  return /\bborn\b|\bb\./.test(subject)
    ? [[first, first + MAX_LIFESPAN_YEARS]]
    : [[first - MAX_LIFESPAN_YEARS, last + MAX_LIFESPAN_YEARS]]
}

type OpeningParts = Pick<ArticleProfile, 'definition' | 'titleSuffix' | 'firstSentences'>

/** The rules are in order of precedence. */
function classifySubject(subject: string, opening: OpeningParts): ArticleProfile['kind'] {
  const { definition, titleSuffix, firstSentences } = opening
  const plainDefinition = withoutBrackets(definition)
  const head = plainDefinition.split(HEAD_END)[0] ?? ''
  const hasLifeDates = /\(.*(?:\d{3,4}.*[-–—].*\d{2,4}|\b(?:born|died|active|fl\.))/.test(subject)
  const isAboutSeveralWorks = /^(?:are|were)\b/.test(definition) && KIND_WORDS.work.test(subject)
  const isPastTense = /^(?:was|were)\b/.test(definition)
  const isDeadPerson = hasLifeDates && isPastTense
  const workPosition = head.search(KIND_WORDS.work)
  const artistPosition = head.search(KIND_WORDS.artist)
  if (/\b(?:paintings?|sculpture|tapestry)\b/.test(titleSuffix)) return 'work'
  if (/^\p{Lu}\p{Ll}.* series$/u.test(titleSuffix) && /paint/.test(firstSentences)) return 'work'
  if (KIND_WORDS.artist.test(titleSuffix)) return 'artist'
  if (/^is an? (?:[\w-]+ ){0,3}painting\b/.test(plainDefinition) && / by \p{Lu}/u.test(subject)) return 'work'
  if (/^was an? (?:[\w-]+ ){0,3}painting by \p{Lu}/u.test(plainDefinition)) return 'work'
  if (OTHER_MEDIA.test(`${titleSuffix} ${head.split(/ of | with /)[0]}`) && !hasLifeDates) return 'other'
  if (/^is an? (?:\w+ )?work (?:by|of) .*(?:painter|\p{Lu})/u.test(plainDefinition) && /paint/.test(firstSentences))
    return 'work'
  // "A portrait painter" is an artist; "a portrait of the painter" is a work.
  const isWorkOfArtist = workPosition >= 0 && / (?:of|by) /.test(head.slice(workPosition, artistPosition))
  if (artistPosition >= 0 && !isAboutSeveralWorks && !isWorkOfArtist) return 'artist'
  // "A fresco is a mural painting" defines a kind of work. A particular work has a maker or a date.
  const isParticular = /\p{Lu}|\d{4}/u.test(definition) && !/^An? \p{Ll}/u.test(subject)
  if (workPosition >= 0 && isParticular && !isDeadPerson) return 'work'
  if (isDeadPerson && KIND_WORDS.artist.test(plainDefinition)) return 'artist'
  if (!isDeadPerson && SPEAKS_OF_A_PAINTING.test(firstSentences)) return 'work'
  if (KIND_WORDS.place.test(head) && !hasLifeDates) return 'place'
  const isBornAfter1600 = hasLifeDates && (parseLifeSpan(subject)[0]?.[0] ?? 0) > 1600
  if (!isBornAfter1600 && KIND_WORDS.legend.test(`${titleSuffix} ${subject} ${plainDefinition}`)) return 'legend'
  return hasLifeDates ? 'person' : 'other'
}

export function profileArticle({ title, url, text }: Article): ArticleProfile {
  const sentencesByParagraph = splitParagraphs(text.slice(0, 4000)).slice(0, 3).map(splitSentences)
  const opening = sentencesByParagraph.flat()
  // A few articles put the defining sentence after a paragraph of description.
  const isDefining = (sentence = '') =>
    /(?<!which) (?:is|was|are|were) (?:an?|the|one|two|three)\b|\d\) was \p{Lu}/u.test(sentence)
  const candidates = [opening[0], opening[1], ...sentencesByParagraph.map((paragraph) => paragraph[0])]
  const definingSentence = candidates.find(isDefining) ?? opening[0] ?? ''
  const firstSentences = [...new Set([definingSentence, ...opening.slice(0, 4)])].join(' ')

  // Brackets are blanked out, so that a verb inside them is not taken for the main one.
  const masked = definingSentence.replace(/\([^()]*(?:\([^()]*\)[^()]*)*\)/g, (bracket) => '_'.repeat(bracket.length))
  const definingVerb = masked.search(/\b(?:is|was|are|were) (?:an?|the|one|two|three)\b/)
  const verbPosition = Math.max(0, definingVerb >= 0 ? definingVerb : masked.search(/\b(?:is|was|are|were)\b/))
  const subject = definingSentence.slice(0, verbPosition)
  const definition = definingSentence.slice(verbPosition)
  const titleSuffix = title.slice(baseTitle(title).length).trim().slice(1, -1)
  const kind = classifySubject(subject, { definition, titleSuffix, firstSentences })

  const mainName = baseTitle(title)
  const isWork = kind === 'work'
  const years = isWork ? findWorkYears(mainName, titleSuffix, definingSentence, opening) : parseLifeSpan(subject)
  const aliases = isWork ? extractWorkNames(subject, firstSentences) : extractNames(subject)
  const names: NonEmpty<string> = [mainName, ...new Set(aliases.filter((name) => name !== mainName))]
  const isSeries =
    /series/.test(titleSuffix) ||
    (SEVERAL_WORKS.test(definition.split(HEAD_END)[0] ?? '') && !/^\w+ (?:one|the \w+|part) of/.test(definition))
  const mentionedYears = isWork ? opening.flatMap(findYearSpans) : []
  const mentionsVersions = opening.some((sentence) => VERSION_WORDS.test(sentence))
  return {
    title,
    url,
    kind,
    names,
    titleSuffix,
    definition,
    firstSentences,
    years,
    mentionedYears,
    isSeries,
    mentionsVersions,
  }
}
