// Doubts a note's sentence that `isPrivateMatter` has passed. Staff's remarks are too various to list, so a sentence must
// show that it is for visitors. One that does not is only suggested.
import { foldedWords } from '#shared/text.ts'
import type { WorkAspect } from './aspects.ts'
import { hasMainClause } from './clauses.ts'
import { tagWords } from './parts-of-speech.ts'
import { hasSuspectTerm, isOldYear } from './private-matter.ts'

/** A label does not speak for the museum, nor of its offices, its dealings or large round sums. */
const OFFICE_WORDS = `my our ourselves director trustee trustees curator staff lender lenders office basement vault
  worth paid fetch million thousand fake forgery sue lawyer solicitor`.split(/\s+/)
const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday']
const MIN_VISITOR_PROBABILITY = 0.6
const MAX_PRIVATE_PROBABILITY = 0.1

/** A question, an order, or an office's word in a sentence that no earlier year makes history. */
export function hasOfficeVoice(sentence: string): boolean {
  const [first, ...rest] = tagWords(sentence)
  const isOrder =
    first?.tag === 'VERB' && first.text.toLowerCase() === first.lemma && !rest.some(({ text }) => text === ',')
  const words = foldedWords(sentence)
  const isHistory = words.some(isOldYear)
  return sentence.endsWith('?') || isOrder || (!isHistory && words.some((word) => OFFICE_WORDS.includes(word)))
}

/** A label is a sentence with a verb, which speaks of neither writer nor reader, nor of a day of the week. */
function isImpersonalProse(sentence: string): boolean {
  const words = tagWords(sentence)
  const isPersonal = words.some(({ text }, index) =>
    text === 'I' ? words[index - 1]?.tag !== 'PROPN' : ['us', 'you', 'You', 'me'].includes(text),
  )
  const namesWeekday = foldedWords(sentence).some((word) => WEEKDAYS.some((day) => word.startsWith(day)))
  return hasMainClause(words) && !isPersonal && !namesWeekday
}

/** For a catalogue's column, which holds whatever staff have typed there. */
export function readsAsForVisitors(sentence: string, aspects: Record<WorkAspect, number>): boolean {
  const { shown, meaning, manner, making } = aspects
  const isOnTheWork =
    shown + meaning + manner + making >= MIN_VISITOR_PROBABILITY && aspects.private < MAX_PRIVATE_PROBABILITY
  return isOnTheWork && isImpersonalProse(sentence) && !hasSuspectTerm(sentence)
}
