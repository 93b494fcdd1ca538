// The small last line of a wall label. A label that a person wrote from nobody else's words has none.
import { WIKIPEDIA_LICENCE } from '#shared/article.ts'
import { ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import type { LabelTerms } from '#app/translate/lang/language-wording.ts'
import { wordingOf } from '#app/translate/lang/wording.ts'
import type { ExportedText, TextCredit } from '../exported-text.ts'

const ENGLISH_TERMS: LabelTerms = {
  machine: 'Machine-written',
  mixed: 'Machine-written, edited by a person',
  machineTranslated: 'Machine-translated',
  adaptedFrom: 'Adapted from',
  notApproved: 'Not approved',
}

/** Paper has no links, so an address is printed, as short as it can be typed. */
const shortAddress = (url: string) => url.replace(/^https?:\/\/(?:www\.)?/, '').replace(/\/$/, '')

const formatCredit = ({ title, url, licence }: TextCredit) =>
  [url ? `“${title}”` : title, url && shortAddress(url), licence].filter(Boolean).join(', ')

function formatCredits(credits: TextCredit[]): string {
  const { true: fromWikipedia = [], false: others = [] } = Object.groupBy(
    credits,
    ({ isWikipedia }) => `${isWikipedia}`,
  )
  const titles = [...new Set(fromWikipedia.map(({ title }) => `“${title}”`))].join(', ')
  const wikipedia = `${titles}, Wikipedia, ${WIKIPEDIA_LICENCE.name} (${shortAddress(WIKIPEDIA_LICENCE.url)})`
  return [...(titles ? [wikipedia] : []), ...new Set(others.map(formatCredit))].join('; ')
}

/** `texts` are all that the label prints. The line is in the label's first language, if Docent has words for that. */
export function labelCreditLine(texts: ExportedText[], firstLanguage: string): { text: string; language: string } {
  const ownTerms = wordingOf(firstLanguage)?.terms
  const terms = ownTerms ?? ENGLISH_TERMS
  const writtenBy = (['machine', 'mixed'] as const).find((author) => texts.some((text) => text.writtenBy === author))
  const credits = formatCredits(texts.flatMap((text) => text.credits))
  const clauses = [
    texts.some(({ approvedBy }) => !approvedBy) && terms.notApproved.toUpperCase(),
    writtenBy && terms[writtenBy],
    texts.some(({ translatedBy }) => translatedBy && translatedBy !== 'person') && terms.machineTranslated,
    credits && `${terms.adaptedFrom} ${credits}`,
  ]
  return {
    text: clauses.flatMap((clause) => (clause ? `${clause}.` : [])).join(' '),
    language: ownTerms ? firstLanguage : ORIGINAL_LANGUAGE,
  }
}
