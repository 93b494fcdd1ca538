// Reads and writes XMP metadata, which is embedded in a picture or lies beside it as a sidecar file.
import {
  chooseSummaries,
  chooseTexts,
  distinctTermsOfUse,
  type InLanguages,
  type PublishedWork,
} from './published-work.ts'
import { nonEmptyCells } from './table.ts'
import { escapeXml, findElements, readXmlElements, type XmlElement } from './xml.ts'

/** A property's values. XMP may store one as an attribute, as an element, or as an element with a list. */
function readProperty(parent: XmlElement | undefined, name: string): string[] {
  const holders = parent ? [parent, ...findElements(parent, 'Description')] : []
  const elements = findElements(parent, name).flatMap((element) =>
    element.children.length ? findElements(element, 'li') : element,
  )
  const defaultLanguageFirst = elements.toSorted(
    (a, b) => Number(b.attributes.lang === 'x-default') - Number(a.attributes.lang === 'x-default'),
  )
  return [...holders.map(({ attributes }) => attributes[name] ?? ''), ...defaultLanguageFirst.map(({ text }) => text)]
    .map((text) => text.trim())
    .filter(Boolean)
}

/** Prefers the fields that the IPTC standard defines for a pictured artwork, whose names start with `AO`. */
export function xmpCells(path: string, packet: Buffer): Map<string, string> {
  const end = packet.lastIndexOf('>') + 1
  const [rdf] = readXmlElements(path, packet.subarray(0, end), 'RDF')
  const [artwork] = findElements(rdf, 'ArtworkOrObject', 'li')
  const firstValue = (parent: XmlElement | undefined, name: string) => readProperty(parent, name)[0]
  const isFromCamera = ['Make', 'Model', 'ExposureTime', 'Lens', 'RawFileName', 'CreatorContactInfo'].some(
    (name) => firstValue(rdf, name) || findElements(rdf, name).length,
  )
  // The general creator and date may be the photograph's. They are used only in a titled file that no camera wrote.
  const generalProperties = !artwork && !isFromCamera && firstValue(rdf, 'title') ? rdf : undefined
  return nonEmptyCells({
    Identifier: firstValue(artwork, 'AOSourceInvNo') ?? firstValue(generalProperties, 'identifier'),
    Title: artwork ? firstValue(artwork, 'AOTitle') : firstValue(rdf, 'title'),
    Maker: [...readProperty(artwork, 'AOCreator'), ...readProperty(generalProperties, 'creator')].join('|'),
    Date:
      firstValue(artwork, 'AOCircaDateCreated') ??
      firstValue(artwork, 'AODateCreated') ??
      firstValue(generalProperties, 'date'),
    Technique: firstValue(artwork, 'AOPhysicalDescription'),
    Description: firstValue(rdf, 'description'),
  })
}

const NAMESPACES = {
  dc: 'http://purl.org/dc/elements/1.1/',
  Iptc4xmpCore: 'http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/',
  Iptc4xmpExt: 'http://iptc.org/std/Iptc4xmpExt/2008-02-29/',
}

const ICONCLASS_ADDRESS = 'https://iconclass.org/'

const textProperty = (name: string, text: string) => text && `<${name}>${escapeXml(text)}</${name}>`

function listProperty(name: string, kind: 'Alt' | 'Bag' | 'Seq', items: string[]): string {
  return items.length ? `<${name}><rdf:${kind}>${items.join('')}</rdf:${kind}></${name}>` : ''
}

const textItem = (text: string, language?: string) =>
  `<rdf:li${language ? ` xml:lang="${language}"` : ''}>${escapeXml(text)}</rdf:li>`
const structureItem = (properties: string[]) => `<rdf:li rdf:parseType="Resource">${properties.join('')}</rdf:li>`

/** The first text is the default, and is repeated under its own tag. `recorded` is a default whose language is not known. */
function translatedProperty(name: string, texts: InLanguages, recorded = ''): string {
  const [first = ''] = texts.values()
  const tagged = Array.from(texts, ([language, text]) => textItem(text, language))
  return listProperty(name, 'Alt', recorded || first ? [textItem(recorded || first, 'x-default'), ...tagged] : [])
}

/** `dc:subject` has every term, and the IPTC's list of terms from a vocabulary has those with a notation. */
function keywordProperties({ texts }: PublishedWork): string[] {
  const keywords = texts.flatMap(({ language, keywords = [] }) => keywords.map((keyword) => ({ ...keyword, language })))
  const byNotation = Map.groupBy(keywords, ({ notation }) => notation)
  const vocabularyTerms = [...byNotation].flatMap(([notation, terms]) => {
    if (!notation) return []
    return structureItem([
      textProperty('Iptc4xmpExt:CvId', ICONCLASS_ADDRESS),
      textProperty('Iptc4xmpExt:CvTermId', ICONCLASS_ADDRESS + encodeURIComponent(notation)),
      translatedProperty('Iptc4xmpExt:CvTermName', new Map(terms.map(({ language, term }) => [language, term]))),
    ])
  })
  const terms = Array.from(new Set(keywords.map(({ term }) => term)), (term) => textItem(term))
  return [listProperty('dc:subject', 'Bag', terms), listProperty('Iptc4xmpExt:AboutCvTerm', 'Bag', vocabularyTerms)]
}

/** XMP's fields for rights and AI use refer to the image, so the texts' terms of use go after each language's description. */
function describeWithTerms(work: PublishedWork): InLanguages {
  const summaries = chooseSummaries(work)
  const byLanguage = Map.groupBy(work.texts, ({ language }) => language)
  return new Map(
    Array.from(byLanguage, ([language, texts]) => [
      language,
      [summaries.get(language), distinctTermsOfUse(texts).join('\n')].join('\n\n').trim(),
    ]),
  )
}

export function toXmp(work: PublishedWork): string {
  const { id, title, maker, date, technique } = work
  const artwork = [
    textProperty('Iptc4xmpExt:AOSourceInvNo', id),
    translatedProperty('Iptc4xmpExt:AOTitle', chooseTexts(work, ['title']), title),
    listProperty('Iptc4xmpExt:AOCreator', 'Seq', maker.text ? [textItem(maker.text)] : []),
    textProperty('Iptc4xmpExt:AOCircaDateCreated', date.text),
    translatedProperty('Iptc4xmpExt:AOPhysicalDescription', chooseTexts(work, ['technique']), technique),
  ]
  const namespaces = Object.entries(NAMESPACES).map(([prefix, uri]) => ` xmlns:${prefix}="${uri}"`)
  const properties = [
    translatedProperty('dc:description', describeWithTerms(work)),
    translatedProperty('Iptc4xmpCore:AltTextAccessibility', chooseTexts(work, ['alt'])),
    translatedProperty('Iptc4xmpCore:ExtDescrAccessibility', chooseTexts(work, ['long'], ['content', 'form'])),
    ...keywordProperties(work),
    listProperty('Iptc4xmpExt:ArtworkOrObject', 'Bag', [structureItem(artwork)]),
  ]
  return [
    '<x:xmpmeta xmlns:x="adobe:ns:meta/">',
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">',
    `<rdf:Description rdf:about=""${namespaces.join('')}>`,
    ...properties.filter(Boolean),
    '</rdf:Description>\n</rdf:RDF>\n</x:xmpmeta>\n',
  ].join('\n')
}
