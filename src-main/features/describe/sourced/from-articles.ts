import { type Article, baseTitle } from '#shared/article.ts'
import { type Sentence, type Topic, TOPICS } from '#shared/description.ts'
import { either, oneOf } from '#shared/patterns.ts'
import { words } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import { type Quotation, quotationsOf, SPEAKS_OF_THE_WORK, standsAlone } from './quotations.ts'

const stems = (list: string) => new RegExp(`\\b${oneOf(list)}`, 'gi')

const CUES: Record<Topic, RegExp> = {
  content:
    stems(`(?:picture|painting|work|scene|composition|it) (?:depicts|shows|portrays|represents), is depicted, are depicted,
    foreground, background, (?:on|to|at) the (?:left|right),
    in the (?:cent|middle|distance), seated, sits\\b, sitting, stands\\b, standing, holds\\b, holding, wears\\b, wearing,
    dressed, kneel, reclin, gaz(?:e|ing), surrounded, behind, can be seen, is shown, are shown, the scene, symboli[sz]`),
  form: stems(`brush, colou?r, palette, composition, perspective, chiaroscuro, impasto, tones?\\b, tonal, hues?\\b, diagonal,
    technique, pigment, contrast, shadows?\\b, lighting, light\\b, strokes?\\b, outline, texture, glaz, symmetr, flat\\b,
    horizontal, vertical, measur, style\\b, rendered`),
  context:
    stems(`commission, museum, museo, musée, galler, collection, acquired, bought, purchased, sold\\b, donated, housed,
    bequeath, exhibit, salon\\b, auction, stolen, patron, inspired, influence, critics?\\b, was painted, completed, executed,
    original\\b, considered, regarded, 1\\d{3}\\b`),
}
const MOST: Record<Topic, number> = { content: 3, form: 2, context: 2 }

/** In its own article, a sentence may open with the work itself. */
const OPENS_WITH_THE_WORK = either(
  /^This (?:\w+ )?(?:painting|work|picture|portrait|canvas|panel|fresco|print|study)\b/,
  /^It is (?:now|currently|housed|held|kept|displayed|in the|on display|part of the)/,
  /^It was (?:painted|commissioned|completed|executed|first exhibited|exhibited|acquired|bought)/,
  /^It (?:depicts|shows|portrays|measures|now hangs|hangs)/,
)
const OF_ANOTHER_WORK = either(
  /\b(?:versions?|sketch(?:es)?|cop(?:y|ies)|replicas?|parod\w+|film|novel|album|song|stamp|also painted)\b/u,
  /\b(?:another|other|earlier|later|similar|several|two|three) (?:\w+ )?(?:paintings?|works?|portraits?|pictures?|canvas(?:es)?)\b/,
  /\p{Ll} \(c?\.? ?\d{4}\)/u,
)
const DEFINES = /\b(?:is|was) (?:an?|the|one of)\b/

function topicOf(text: string): { topic: Topic; cues: number } {
  const counted = TOPICS.map((topic) => ({ topic, cues: text.match(CUES[topic])?.length ?? 0 }))
  // Whatever else it mentions, "The painting shows…" is about content.
  if (/^(?:It|Th(?:e|is) \w+) (?:depicts|shows|portrays)/.test(text)) return { topic: 'content', cues: 4 }
  return counted.reduce((best, next) => (next.cues > best.cues ? next : best))
}

function repeats(text: string, earlier: Sentence[]): boolean {
  const own = words(text).filter((word) => word.length > 3)
  return earlier.some((other) => own.filter((word) => words(other.text).includes(word)).length > 0.55 * own.length)
}

/** The best few that do not repeat each other, back in the article's order. */
function choose(ranked: Quotation[], most: number): Sentence[] {
  const chosen: Quotation[] = []
  for (const quotation of ranked) if (chosen.length < most && !repeats(quotation.text, chosen)) chosen.push(quotation)
  return chosen.sort((a, b) => a.position - b.position).map(({ text, source }) => ({ text, source }))
}

/** Sentences of the article on this very work, by topic. */
export function fromOwnArticle(article: Article): Record<Topic, Sentence[]> {
  const usable = quotationsOf(article)
    .filter(
      ({ text, previous }) => standsAlone(text, OPENS_WITH_THE_WORK) && !OF_ANOTHER_WORK.test(`${previous} ${text}`),
    )
    .map((quotation) => {
      const { topic, cues } = topicOf(quotation.text)
      // The opening sentence mostly says again what the record says.
      const isDefinition = quotation.position === 0 && DEFINES.test(quotation.text) && cues < 4
      const isOnTheWork = SPEAKS_OF_THE_WORK.test(quotation.text) || OPENS_WITH_THE_WORK.test(quotation.text)
      const score = Math.min(cues, 4) + (isOnTheWork ? 1 : 0) - Math.log2(1 + quotation.position / 3)
      return { ...quotation, topic, score: isDefinition ? -1 : score, isClear: cues > 1 || (cues === 1 && isOnTheWork) }
    })
    .filter(({ isClear, position, text }) => (isClear || position < 6) && topicOf(text).cues > 0)
    .sort((a, b) => b.score - a.score)
  const onTopic = (wanted: Topic) => {
    const sorted = usable.filter(({ topic, score }) => topic === wanted && score > -0.5)
    return choose(sorted, MOST[wanted])
  }
  return { content: onTopic('content'), form: onTopic('form'), context: onTopic('context') }
}

/** Sentences that name an article's subject early, and say nothing that could be taken for this work. */
function onItsSubject(article: Article, opening?: RegExp): Quotation[] {
  const names = words(baseTitle(article.title)).filter(
    (word) => word.length > 2 && !/^(?:the|elder|younger|saint)$/.test(word),
  )
  return quotationsOf(article).filter(({ text }) => {
    const namesIt = words(text)
      .slice(0, 10)
      .some((word) => names.includes(word))
    return (namesIt || opening?.test(text)) && standsAlone(text, opening) && !SPEAKS_OF_THE_WORK.test(text)
  })
}

const STANDING = either(
  /\b(?:known (?:\w+ )?for|(?:best|widely|well)[ -]known|regarded as|associated with|considered|renowned)/,
  /\b(?:famous for|noted for|speciali[sz]ed)/,
  /\bwas (?:an?|one of|the (?:leading|most|first|foremost)) .*(?:painter|artist|figure|master|member|founder|exponent)/,
)
const ART = /\b(?:paintings|works|style|oeuvre|landscapes|portraits|influence[ds]?|studied)\b/
const WHEREABOUTS = /\b(?:moved|settled|travell?ed|returned|went) (?:back )?(?:to|in) \p{Lu}/u
/** Sentences this far in are still the article's summary. */
const LEAD = 12

/**
 * Who the maker was, and where they were in the year of the work. Straight after the sentence that names
 * the maker, and only there, a sentence may open with "He" or "She".
 */
export function fromAuthorArticle(article: Article, { date }: Work, followsName: boolean): Sentence[] {
  const usable = onItsSubject(
    article,
    followsName ? /^(?:He|She) (?:is|was)\b(?! also| then| later)/ : undefined,
  ).filter(
    ({ text }) =>
      !OF_ANOTHER_WORK.test(text) && !/\b(?:father|mother|brother|son|daughter|wife|married|died|buried)\b/.test(text),
  )
  const standing = usable.filter(({ text, position }) => position < LEAD && STANDING.test(text))
  const year = date.earliest === date.latest && !date.qualifier ? date.earliest : null
  const then = usable.filter(({ text }) => new RegExp(`^In (?:\\w+ )?${year}\\b`).test(text) && WHEREABOUTS.test(text))
  const onTheArt = usable.filter(({ text, position }) => position < LEAD && ART.test(text))
  const [first] = [...standing, ...onTheArt]
  const more = [...then.slice(0, 1), ...standing].filter(({ position }) => position > (first?.position ?? -1))
  return choose(first ? [first, ...more] : more, 2)
}

/** What the subject is, in one sentence. */
export function fromThemeArticle(article: Article): Sentence[] {
  const defining = onItsSubject(article).filter(({ text, position }) => position < 3 && DEFINES.test(text))
  return choose(defining, 1)
}
