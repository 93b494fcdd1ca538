// "The painting was long thought to be a copy" misleads unless the reader is told what is thought now.
import { toMatchKey } from '#shared/text.ts'

const hasAny = (text: string, phrases: string[]) => {
  const padded = ` ${toMatchKey(text)} `
  return phrases.some((phrase) => padded.includes(` ${phrase}`))
}

const OPINIONS = [
  'thought',
  'believed',
  'considered',
  'attributed',
  'ascribed',
  'identified',
  'regarded',
  'assumed',
  'held to',
  'known as',
  'titled',
]
const IN_THE_PAST = [
  'once ',
  'formerly',
  'previously',
  'originally',
  'long ',
  'initially',
  'at first',
  'for many years',
  'for a long time',
  'was thought',
  'was believed',
  'was attributed',
  'was considered to',
  'has been attributed',
]
const QUARRELS = [
  'disput',
  'doubt',
  'questioned',
  'contested',
  'controvers',
  'debate',
  'forgery',
  'fake ',
  'erroneous',
  'mistaken',
  'wrongly',
]
const OUTCOMES = [
  'now ',
  'today',
  'until ',
  'since ',
  'but ',
  'proved',
  'confirmed',
  'revealed',
  'remains',
  'still ',
  'no longer',
]

export const mentionsDispute = (text: string) =>
  hasAny(text.replaceAll('no doubt', ''), QUARRELS) || (hasAny(text, OPINIONS) && hasAny(text, IN_THE_PAST))

export const tellsOutcome = (text: string) => hasAny(text, OUTCOMES)
