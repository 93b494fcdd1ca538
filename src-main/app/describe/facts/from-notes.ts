// Facts from the museum's own writing. It is certainly about this work or its maker, and keeps its own order and words.
import { zip } from '#shared/lists.ts'
import { countWords } from '#shared/text.ts'
import { hasMainClause } from '#methods/language/clauses.ts'
import { tagWords } from '#methods/language/parts-of-speech.ts'
import { isPrivateMatter } from '#methods/language/private-matter.ts'
import { extractQuotations, type MuseumText, type Quotation } from '#methods/language/quotations.ts'
import { dependsOnPrevious } from '#methods/language/self-contained.ts'
import { hasOfficeVoice, readsAsForVisitors } from '#methods/language/staff-remarks.ts'
import { inscriptionSentence } from '../lang/en/record.ts'
import { type DraftEvidence, type FactProvider, type RatedFact, toFact } from './fact.ts'
import { rateOnTheWork } from './rating.ts'

const MIN_WORDS = 4

const PRIVATE = {
  standing: 'rejected',
  reason: 'It reads as a valuation, a location, a reference or the like.',
} as const
const OFFICE = { standing: 'suggested', reason: 'It may be meant for staff only.' } as const
const FRAGMENT = { standing: 'suggested', reason: 'It is not a whole sentence.' } as const

const withFullStop = (text: string) => (/[\p{L}\d)]$/u.test(text) ? `${text}.` : text)

/** A sentence that depends on the previous one joins it and shares its standing, unless that would publish a staff remark. */
async function toNoteFacts(note: MuseumText, evidence: DraftEvidence): Promise<RatedFact[]> {
  const quotations: Quotation[] = extractQuotations(note)
  const ratings = await rateOnTheWork(
    quotations.map(({ text }) => text),
    evidence,
  )
  const facts: RatedFact[] = []
  for (const [quotation, { topic, aspect, probabilities }] of zip(quotations, ratings)) {
    const text = withFullStop(quotation.text)
    const words = tagWords(text)
    const isPrivate = isPrivateMatter(text) || probabilities.private > 0.5
    const isColumn = Object.hasOwn(evidence.style.columns, note.title)
    const isForStaff =
      hasOfficeVoice(text) || (isColumn && note.use === 'notes' && !readsAsForVisitors(text, probabilities))
    const last = facts.at(-1)
    if (last && !isPrivate && dependsOnPrevious(words) && (!isForStaff || last.standing !== 'stated')) {
      last.text += ` ${text}`
      continue
    }
    const sentence = { text, source: { ...quotation.source, passage: note.text } }
    const isFragment =
      countWords(text) < MIN_WORDS ||
      (!hasMainClause(words) && countWords(text) < 2 * MIN_WORDS && words[0]?.tag !== 'VERB')
    const doubt = (isPrivate && PRIVATE) || (isForStaff && OFFICE) || (isFragment && FRAGMENT)
    facts.push(
      note.use === 'biography'
        ? toFact(sentence, 'maker', { ...doubt })
        : toFact(sentence, aspect, { topic, ...doubt }),
    )
  }
  return facts
}

export const fromNotes: FactProvider = async (evidence) => {
  const withUse = (wanted: MuseumText['use']) => evidence.museumTexts.filter(({ use }) => use === wanted)
  // A note on the maker comes before the catalogue's biography, which often repeats it.
  const notes = [...withUse('notes'), ...withUse('biography').slice(0, 1)]
  const facts: RatedFact[] = []
  for (const note of notes) facts.push(...(await toNoteFacts(note, evidence)))
  const inscriptions = withUse('inscription').map(({ title, text: passage }) =>
    toFact({ text: inscriptionSentence(passage), source: { kind: 'record', title, passage } }, 'history', {
      topic: 'content',
      ...(isPrivateMatter(passage) && OFFICE),
    }),
  )
  return [...facts, ...inscriptions]
}
