// Writes Linked Art 1.0: a HumanMadeObject, with its statements typed from Getty's AAT.
import { TEXT_PART_NAMES, type TextPart, TOPICS } from '#shared/description.ts'
import { baseLanguage, languageName } from '#shared/languages.ts'
import type { WorkDate } from '#shared/records/dates/date.ts'
import { makerLine } from '#shared/records/makers/maker.ts'
import { type PublishedWork, textWithNotations } from '../published-work.ts'
import { AAT, type AatConcept } from './aat.ts'

const toConcept = (concept: AatConcept, type = 'Type') => ({
  id: `http://vocab.getty.edu/aat/${AAT[concept][0]}`,
  type,
  _label: concept,
})

/** A language that our part of the AAT lacks is named by the Library of Congress's address for its ISO 639 code. */
function toLanguage(tag: string) {
  const code = baseLanguage(tag)
  const name = languageName(code)
  const byCode = {
    id: `http://id.loc.gov/vocabulary/iso639-${code.length - 1}/${code}`,
    type: 'Language',
    _label: name,
  }
  return { ...(Object.hasOwn(AAT, name) ? toConcept(name as AatConcept, 'Language') : byCode), notation: [tag] }
}

const toNames = (content: string) => [{ type: 'Name', content }]

/** A list of one statement, or an empty list if there is no content. */
function toStatements(concept: AatConcept, content: string, extraProperties: object = {}) {
  if (!content) return []
  const classification = { ...toConcept(concept), classified_as: [toConcept('Brief Text')] }
  return [{ type: 'LinguisticObject', classified_as: [classification], content, ...extraProperties }]
}

/** Years before the common era get no bound. */
function toTimeSpan({ text, earliest, latest }: WorkDate) {
  const bound = (key: string, year: number | null, dayAndTime: string) =>
    year && year > 0 ? { [key]: `${String(year).padStart(4, '0')}-${dayAndTime}Z` } : {}
  return {
    type: 'TimeSpan',
    identified_by: toNames(text),
    ...bound('begin_of_the_begin', earliest, '01-01T00:00:00'),
    ...bound('end_of_the_end', latest, '12-31T23:59:59'),
  }
}

/** The maker is written as text, because the catalogue has no URI for the person, and "workshop of" names no person. */
export function toLinkedArt({ id, title, maker, date, technique, dimensions, texts }: PublishedWork, uri: string) {
  const textsOf = (part: TextPart) => texts.filter((text) => text.part === part)
  const descriptions = (['web', ...TOPICS, 'label', 'alt', 'long', 'keywords'] as const)
    .flatMap(textsOf)
    .flatMap((text) =>
      toStatements('Description', textWithNotations(text), {
        identified_by: toNames(TEXT_PART_NAMES[text.part]),
        language: [toLanguage(text.language)],
        referred_to_by: toStatements('Rights Statement', text.termsOfUse),
      }),
    )
  return {
    '@context': 'https://linked.art/ns/v1/linked-art.json',
    id: uri,
    type: 'HumanMadeObject',
    _label: title || id,
    classified_as: [toConcept('Artwork')],
    identified_by: [
      ...(title ? [{ type: 'Name', classified_as: [toConcept('Primary Name')], content: title }] : []),
      ...textsOf('title').map(({ text, language }) => ({
        type: 'Name',
        content: text,
        language: [toLanguage(language)],
      })),
      { type: 'Identifier', classified_as: [toConcept('Accession Number')], content: id },
    ],
    produced_by: {
      type: 'Production',
      ...(date.text && { timespan: toTimeSpan(date) }),
      ...(maker.text && {
        _label: `By ${makerLine(maker)}`,
        referred_to_by: toStatements('Creator Description', maker.text),
      }),
    },
    referred_to_by: [
      ...descriptions,
      ...toStatements('Material Statement', technique),
      ...toStatements('Dimension Statement', dimensions),
    ],
  }
}
