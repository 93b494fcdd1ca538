import { type Attribute, byAttribute } from '#shared/api/analyse.ts'
import { makerLine } from '#shared/records/makers/maker.ts'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { isPlaceholder } from '#shared/records/placeholders.ts'
import { toMatchKey } from '#shared/text.ts'
import type { Split } from '#shared/work.ts'
import vocabulary from '#models/attributes.json' with { type: 'json' }
import type { Database } from '#platform/project/database.ts'
import { countFieldValues, type FieldValueCount } from '#data/catalogue/works.ts'

/** A value that an attribute may take, and the texts that a picture is compared with to choose it. */
export interface AttributeChoice {
  value: string
  prompts: string[]
}
export type AttributeChoices = Record<Attribute, AttributeChoice[]>

/** A catalogue with this many values of its own, on this many works, does not get the built-in values. */
const MIN_WITHOUT_BUILT_INS = { values: 8, works: 500 }
/** Only the commonest values are used, since each costs a pass of the text encoder. */
const MAX_VALUES = 2000

const isUninformative = (value: string) => isPlaceholder(value) || toMatchKey(value) === 'other'

/** The field of a record that holds each attribute. */
export const FIELD_OF = { type: 'type', school: 'school', timeframe: 'timeframe', author: 'maker' } as const

/** The built-in types of painting, each worded as what such a picture shows. */
export const SCENES: AttributeChoice[] = vocabulary.type.map(({ shows, prompts }) => ({ value: shows, prompts }))

function typePrompts(value: string): string[] | undefined {
  // A cell that lists several types is not a single choice.
  if (/[,;|]/.test(value)) return undefined
  const typeName = toMatchKey(value).replace(/ (painting|art)s?$/, '')
  return vocabulary.type.find((type) => type.names.includes(typeName))?.prompts ?? [`a ${typeName} painting`]
}

/** Undefined for a workshop, a pair of makers and the like. */
export function soleNameIn(maker: string): string | undefined {
  const { name, qualifier, others: coMakers } = parseMaker(maker)
  return name && !qualifier && !coMakers.length ? name : undefined
}

function authorPrompts(value: string): string[] | undefined {
  const name = soleNameIn(value)
  return name === undefined ? undefined : [`a painting by ${name}`]
}

const PROMPTS: Record<Attribute, (value: string) => string[] | undefined> = {
  type: typePrompts,
  school: (value) => [`a painting of the ${value} school`, `${value} art`],
  timeframe: (value) => [`a painting from ${value}`, `a painting made in ${midpointYear(value)}`],
  author: authorPrompts,
}

function midpointYear(timeframe: string): string {
  const [first, last] = timeframe.match(/\d{3,4}/g)?.map(Number) ?? []
  return first && last ? String(Math.floor((first + last) / 2)) : timeframe
}

/** A value with its prompts. Undefined if no prompt can describe it, as for `other` or `Workshop of Titian`. */
export function choiceOf(attribute: Attribute, value: string): AttributeChoice | undefined {
  const prompts = isUninformative(value) ? undefined : PROMPTS[attribute](value)
  return prompts && { value, prompts }
}

/** The choice for a value that only training can predict, such as `other`. Undefined for a placeholder: `unknown`. */
export function learntChoiceOf(attribute: Attribute, value: string): AttributeChoice | undefined {
  if (attribute !== 'author') return toMatchKey(value) === 'other' ? { value, prompts: ['a painting'] } : undefined
  const maker = parseMaker(value)
  const hasName = maker.name || /\w, \w/.test(value) // The pattern finds "Surname, Forename" in an unparsed cell.
  return hasName ? { value, prompts: [`a painting by ${makerLine(maker)}`] } : undefined
}

/** A key that is equal for two spellings of one value. */
export function valueKey(attribute: Attribute, value: string): string {
  return toMatchKey(choiceOf(attribute, value)?.prompts[0] ?? value)
}

function choicesFor(attribute: Attribute, catalogue: FieldValueCount[], builtIn: string[]): AttributeChoice[] {
  const workCount = catalogue.reduce((sum, { works }) => sum + works, 0)
  const hasEnoughValues = catalogue.length >= MIN_WITHOUT_BUILT_INS.values && workCount >= MIN_WITHOUT_BUILT_INS.works
  const commonest = catalogue.slice(0, MAX_VALUES).map(({ value }) => value)
  const byKey = new Map<string, AttributeChoice>()
  // Two spellings of one value become one choice, spelled the catalogue's commoner way.
  for (const value of hasEnoughValues ? commonest : [...commonest, ...builtIn]) {
    const choice = choiceOf(attribute, value)
    const key = valueKey(attribute, value)
    if (choice && !byKey.has(key)) byKey.set(key, choice)
  }
  return [...byKey.values()]
}

/** The values that prediction chooses among: the catalogue's or one split's, topped up with built-ins if few. */
export function attributeChoices(db: Database | undefined, split?: Split): AttributeChoices {
  const builtIn = { ...vocabulary, type: vocabulary.type.map((type) => type.value) }
  return byAttribute((name) => choicesFor(name, db ? countFieldValues(db, FIELD_OF[name], split) : [], builtIn[name]))
}
