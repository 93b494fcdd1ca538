// Runs every check on a work's texts, and collects the findings.
import type { RelatedArticle, TextEdit } from '#shared/api/describe.ts'
import type { Finding } from '#shared/api/review.ts'
import {
  byPart,
  type Description,
  originsOf,
  plainText,
  PROSE_PARTS,
  type Sentence,
  sentencesOf,
  repeatsOtherParts,
} from '#shared/description.ts'
import { fold, foldedWords } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import { readWork } from '#data/catalogue/works.ts'
import type { EngineContext } from '#data/context.ts'
import { readWorkPassages } from '#data/documents/passages.ts'
import { type Library, readArticle } from '#data/library/library.ts'
import { profileArticle, type YearSpan } from '#methods/article-profile/profile.ts'
import { createNameFinder } from '#methods/language/named-entities.ts'
import type { MuseumText } from '#methods/language/quotations.ts'
import { englishDictionary, spellingTasks } from '#methods/language/spelling.ts'
import { relatedArticles, ruledOutTitles } from '#methods/retrieval/related-articles.ts'
import { findUnquotableSource, listFreeTexts } from '../document-terms.ts'
import { versionsFromTyping } from '../edit.ts'
import { readHouseStyle } from '../house-style.ts'
import { readMuseumTexts } from '../museum-texts.ts'
import { currentVersions } from '../texts.ts'
import { isRedrafted } from '../versions.ts'
import { type CheckInput, findMatches, mapToTypedText, type RuleFinding, withPositions } from './check-input.ts'
import { checkAltText, checkWallLabel, checkWordLimit } from './house-style.ts'
import { checkDateMatchesRecord, checkMakerMatchesRecord } from './record.ts'
import {
  checkArticlesAreAllowed,
  checkDatesFitLifespan,
  checkDocumentsAreAllowed,
  checkEthnicityIsSourced,
  checkForDecoderProse,
  checkHedgesAreKept,
  checkNamesAreSourced,
  checkNumbersAreSourced,
} from './sources.ts'

const SYNCHRONOUS_CHECKS = [
  checkForDecoderProse,
  checkNumbersAreSourced,
  checkMakerMatchesRecord,
  checkDateMatchesRecord,
  checkHedgesAreKept,
  checkDatesFitLifespan,
  checkEthnicityIsSourced,
  checkArticlesAreAllowed,
  checkDocumentsAreAllowed,
  checkWordLimit,
  checkAltText,
  checkWallLabel,
]

function collectSourcedWords(
  work: Work,
  museumTexts: Pick<MuseumText, 'text'>[],
  description: Description,
): Set<string> {
  const { maker, date } = work
  const makerAndDate = [maker.text, maker.name, date.text, date.phrase, date.earliest, date.latest]
  const otherFields = [work.title, work.type, work.school, work.style, work.technique, work.dimensions]
  const origins = sentencesOf(description, PROSE_PARTS).flatMap(originsOf)
  const passages = origins
    .filter(({ kind }) => ['article', 'document', 'handbook'].includes(kind))
    .map(({ passage }) => passage)
  const texts = [...makerAndDate, ...otherFields, ...museumTexts.map(({ text }) => text), ...passages]
  return new Set(foldedWords(texts.join(' ')))
}

/** A lower-case word, or a sentence's first word, that is not part of a number. Capitalised names do not match. */
const SPELLABLE_WORD = /(?:^\p{L}|(?<![\p{L}\d'’])\p{Ll})\p{Ll}+(?:['’]\p{Ll}+)?(?![\p{L}.]\d)/u

/** Only sentences that a person typed are checked: a quotation keeps its author's spelling. */
async function checkSpelling(
  { sentences, style, sourcedWords }: CheckInput,
  context: EngineContext,
): Promise<RuleFinding[]> {
  const candidates = sentences
    .filter(({ source }) => source.kind === 'person')
    .flatMap((sentence) => findMatches(sentence, SPELLABLE_WORD))
    .filter((candidate) => !sourcedWords.has(fold(candidate.match).replace(/['’]s$/, '')))
  if (!candidates.length || style.spelling === 'off') return []
  const words = [...new Set(candidates.map(({ match }) => match))]
  const suggestionsByWord = new Map(
    await spellingTasks(context).findMisspellings(words, englishDictionary(style.spelling)),
  )
  return candidates.flatMap(({ match, span }): RuleFinding[] => {
    const suggestions = suggestionsByWord.get(match)
    if (!suggestions) return []
    return [{ check: 'spelling', message: `“${match}” is not in the dictionary.`, suggestions, ...span }]
  })
}

/** Reads the years from the maker's cell, as in `Titian (1488–1576)`, or else from the maker's article. */
function findMakerLifespan(library: Library, { maker }: Work, related: RelatedArticle[]): YearSpan | undefined {
  const [, born, died] = /(\d{4}) ?[-–] ?(\d{4})/.exec(maker.text) ?? []
  if (born && !/active|fl\./.test(maker.text)) return [Number(born), Number(died)]
  const title = related.find(({ relation }) => relation === 'author')?.title
  const article = title && !maker.others.length ? readArticle(library, title) : undefined
  // The first span of years in an article on a painter is their life.
  return article && profileArticle(article).years[0]
}

async function runChecks(context: EngineContext, workId: string, description: Description, related: RelatedArticle[]) {
  const { db } = context.project
  const work = readWork(db, workId)
  const style = readHouseStyle(db)
  const museumTexts = readMuseumTexts(db, work, style)
  const freeTexts = listFreeTexts({ work, museumTexts })
  const sharedInput = {
    work,
    style,
    sourcedWords: collectSourcedWords(work, [...museumTexts, ...readWorkPassages(db, workId)], description),
    makerLifespan: findMakerLifespan(context.library, work, related),
    ruledOutTitles: ruledOutTitles(related),
    findUnquotableSource: (sentence: Sentence) => findUnquotableSource(db, sentence, freeTexts),
  }

  const findings: Finding[] = []
  for (const part of PROSE_PARTS.filter((part) => description[part].length)) {
    const input: CheckInput = { ...sharedInput, part, sentences: withPositions(description[part]) }
    const nameFindings = await checkNamesAreSourced(input, createNameFinder(context))
    const spellingFindings = (await checkSpelling(input, context)).filter(
      ({ start }) => !nameFindings.some((name) => start >= name.start && start < name.end),
    )
    const found = [...nameFindings, ...SYNCHRONOUS_CHECKS.flatMap((runCheck) => runCheck(input)), ...spellingFindings]
    found.sort((a, b) => a.start - b.start)
    findings.push(...found.map((finding) => ({ part, level: 'warning' as const, ...finding })))
  }
  return findings
}

/** `typed` holds unsaved edits. Findings are only warnings: they change nothing and never block an approval. */
export async function checkTexts(
  context: EngineContext,
  workId: string,
  typed: TextEdit['texts'] = {},
): Promise<Finding[]> {
  const related = await relatedArticles(context, workId)
  const articles = related.map(({ title }) => title)
  const current = {
    ...currentVersions(context, workId),
    ...versionsFromTyping(context, { work: workId, texts: typed, articles, by: '' }),
  }
  const description = byPart((part) => current[part].sentences)
  // A drafted label, web or long description repeats the topics, so findings other than on length and opening are duplicates.
  const isRepeat = ({ part, check }: Finding) =>
    repeatsOtherParts(part) && isRedrafted(current[part]) && check !== 'length' && check !== 'opening'
  const findings = (await runChecks(context, workId, description, related)).filter((finding) => !isRepeat(finding))
  return findings.map((finding) => {
    const text = plainText(description[finding.part])
    return mapToTypedText(typed[finding.part] ?? text, text, finding)
  })
}

/** Checks texts that have not been adopted yet, such as a decoder's. */
export async function checkProposedTexts(context: EngineContext, workId: string, texts: Partial<Description>) {
  const description = byPart((part) => texts[part] ?? [])
  return runChecks(context, workId, description, await relatedArticles(context, workId))
}
