import type { Attribute } from '#shared/api/recognise.ts'
import { parseMaker } from '#shared/makers.ts'
import { keyOf } from '#shared/text.ts'
import vocabulary from '../../../models/attributes.json' with { type: 'json' }
import type { Database } from '../../project/database.ts'
import { type Tally, tallyField } from '../catalogue/works.ts'

/** A value that an attribute may take, and the texts that a picture is compared with to choose it. */
export interface Choice {
  value: string
  prompts: string[]
}
export type Choices = Record<Attribute, Choice[]>

/** A catalogue with this many values of its own, on this many works, needs none of ours. */
const ENOUGH = { values: 8, works: 500 }
/** The commonest values only: each one costs a pass of the text tower. */
const MOST_VALUES = 2000

const NO_VALUE = /^(?:other|unknown|none|\W*)$/i

export const SCENES: Choice[] = vocabulary.type.map(({ shows, prompts }) => ({ value: shows, prompts }))

function typePrompts(value: string): string[] | undefined {
  // A cell that lists several types is no single choice.
  if (/[,;|]/.test(value)) return undefined
  const name = keyOf(value).replace(/ (painting|art)s?$/, '')
  return vocabulary.type.find(({ names }) => names.includes(name))?.prompts ?? [`a ${name} painting`]
}

function authorPrompts(value: string): string[] | undefined {
  const { name, qualifier, others } = parseMaker(value)
  return name && !qualifier && !others.length ? [`a painting by ${name}`] : undefined
}

const PROMPTS: Record<Attribute, (value: string) => string[] | undefined> = {
  type: typePrompts,
  school: (value) => [`a painting of the ${value} school`, `${value} art`],
  timeframe: (value) => [`a painting from ${value}`, `a painting made in ${middleOf(value)}`],
  author: authorPrompts,
}

function middleOf(timeframe: string): string {
  const [first, last] = timeframe.match(/\d{3,4}/g)?.map(Number) ?? []
  return first && last ? String(Math.floor((first + last) / 2)) : timeframe
}

function choicesFor(attribute: Attribute, own: Tally[], ours: string[]): Choice[] {
  const isEnough = own.length >= ENOUGH.values && own.reduce((sum, { works }) => sum + works, 0) >= ENOUGH.works
  const byMeaning = new Map<string, Choice>()
  // Two spellings of one value become one choice, spelled the catalogue's commoner way.
  for (const value of [...own.slice(0, MOST_VALUES).map((tally) => tally.value), ...(isEnough ? [] : ours)]) {
    const prompts = NO_VALUE.test(value) ? undefined : PROMPTS[attribute](value)
    const meaning = keyOf(prompts?.[0] ?? '')
    if (prompts && !byMeaning.has(meaning)) byMeaning.set(meaning, { value, prompts })
  }
  return [...byMeaning.values()]
}

/** The values that zero-shot prediction chooses among: the catalogue's own, and ours where it has few. */
export function attributeChoices(db: Database | undefined): Choices {
  const own = (field: Parameters<typeof tallyField>[1]) => (db ? tallyField(db, field) : [])
  const types = vocabulary.type.map((type) => type.value)
  return {
    type: choicesFor('type', own('type'), types),
    school: choicesFor('school', own('school'), vocabulary.school),
    timeframe: choicesFor('timeframe', own('timeframe'), vocabulary.timeframe),
    author: choicesFor('author', own('maker'), vocabulary.author),
  }
}
