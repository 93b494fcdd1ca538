// The fields of a record, declared once. Types, SQL column lists, header guesses, forms, flags and exports derive from here.
// To add a text field, add it to `RECORD_FIELDS`, and add its column to `works` in a new migration.

type FieldTrait =
  /** The collection's search looks in it. Title and maker are always searched, and rank higher. */
  | 'searched'
  /** Exports for the public give it after the title, maker and date, which they always give. */
  | 'published'
  /** The window shows it in the evidence beside a draft. */
  | 'shownBesideDraft'
  /** A placeholder such as `n/a` or `unknown` is read as an empty value. */
  | 'ignoresPlaceholders'
  /** Its line breaks and spacing are preserved, and the window edits it in a text area. */
  | 'multiline'
  /** A `$` in it may belong to a price, where Adlib's CSV otherwise uses `$` to separate values. */
  | 'mayHoldPrices'

interface FieldSpec {
  /** The label that users see. */
  name: string
  /** The label in published metadata, where that differs. */
  publicName?: string
  /**
   * The column headers that mean this field, separated by commas, the likeliest first: in English, then in French, German,
   * Dutch, Italian, Spanish and the Scandinavian languages. Case, accents, spaces, punctuation and a plural's "s" are ignored.
   */
  headers: string
  traits?: readonly FieldTrait[]
}

/** Headers of a yes-or-no column that marks a date as approximate. */
export const CIRCA_HEADERS = 'circa, ca, is circa, date circa, circa date, approximate, date approximate'

/** Headers of a column that holds only the first year of a date. */
export const DATE_START_HEADERS = `production.date.start, vervaardiging.datum.begin, vervaardiging.datum.start, datering.datum.start,
  dating.date.start, object begin date, date begin, date start, date from, start date, year start, year from, earliest date, date earliest`

/** What a person can edit, in the order of forms and exports. Each key is also a column of `works` and a flag of `docent record`. */
const RECORD_FIELDS = {
  title: {
    name: 'Title',
    traits: ['mayHoldPrices'],
    headers: `title, object title, work title, display title, titre, titr, titel, objekttitel, titolo, título, denominación, tittel, tytuł,
      primary title, titles.title, painting, artwork, name, label`,
  },
  maker: {
    name: 'Maker',
    headers: `artist, all artists, maker, creator, artist/maker, author, painter, artist display name, artist name, artist title,
      artist display, constituent, display name, people, attribution, principal or first maker, object production person,
      production person, object production organization, artiste, auteur, autr, peintre, créateur, künstler, künstler/in, künstlerin,
      maler, urheber, hersteller, kunstenaar, vervaardiger, schilder, artista, autore, pittore, autor, autor/a, pintor, konstnär, kunstner,
      primary maker, artist last name, artist surname, maker last name, maker surname`,
  },
  date: {
    name: 'Date',
    traits: ['searched'],
    headers: `date, date text, object date, display date, date display, date display date, dated, date created, creation date, production date,
      object production date, object production date group, date made, primary date, millésime de création, millésime, mill, datation, date de création,
      datierung, entstehungszeit, entstehungsjahr, datering, datazione, cronologia, fecha, datación, datowanie, year, année, jahr, jaar, anno, año,
      datum, data, ${DATE_START_HEADERS}`,
  },
  type: {
    name: 'Type',
    traits: ['searched', 'shownBesideDraft', 'ignoresPlaceholders', 'mayHoldPrices'],
    headers: 'type, genre, gattung, genere, género',
  },
  school: {
    name: 'School',
    traits: ['searched', 'shownBesideDraft', 'ignoresPlaceholders', 'mayHoldPrices'],
    headers:
      'school, culture, école, école-pays, ecol, schule, scuola, escuela, artist nationality, creator.nationality, nationality',
  },
  /** A bin such as `1651-1700`, never a date. */
  timeframe: { name: 'Timeframe', traits: ['shownBesideDraft', 'ignoresPlaceholders'], headers: 'timeframe' },
  style: {
    name: 'Style',
    traits: ['searched', 'ignoresPlaceholders', 'mayHoldPrices'],
    headers: 'style, movement, mouvement, stil, stijl, stile, estilo',
  },
  technique: {
    name: 'Technique',
    publicName: 'Medium',
    traits: ['searched', 'published', 'ignoresPlaceholders', 'mayHoldPrices'],
    headers: `technique, medium, medium display, materials, material, matériaux et techniques, matériaux-techniques, tech, technik,
      material/technik, material und technik, techniek, materiaal, tecnica, materia e tecnica, técnica, teknik, technika`,
  },
  dimensions: {
    name: 'Dimensions',
    traits: ['published', 'shownBesideDraft', 'ignoresPlaceholders', 'mayHoldPrices'],
    headers:
      'dimensions, measurements, size, dimension summary, mesures, dims, maße, abmessungen, afmetingen, dimensioni, misure, dimensiones, medidas, dimensión, mått, wymiary',
  },
  /** What it shows, in the cataloguer's terms. Several are separated by `;` or `|`. */
  subject: {
    name: 'Subject',
    traits: ['shownBesideDraft', 'ignoresPlaceholders'],
    headers: `subject, subject matter, subject terms, iconography, content.subject, sujet, sujet représenté, repr, ikonographie, ikonografie,
      onderwerp, soggetto, iconografia, tema, motiv, tags, keywords`,
  },
  iconclass: {
    name: 'Iconclass',
    traits: ['shownBesideDraft', 'ignoresPlaceholders'],
    headers:
      'iconclass, iconclass notation, iconclass code, iconclass number, subject iconclass, iconclass-notation, codifica iconclass',
  },
  /** The museum's earlier text: shown beside a draft, and never a source for one. */
  description: {
    name: 'Earlier description',
    traits: ['searched', 'multiline'],
    headers:
      'description, brief description, label text, summary, beschreibung, beschrijving, descrizione, descripción',
  },
} as const satisfies Record<string, FieldSpec>

/** The fields that an imported column can be mapped to. Those after `picture` are joined into the title, maker or date. */
const IMPORT_FIELDS = {
  id: {
    name: 'Identifier',
    headers: `accession number, accession no, acc no, acno, object number, object no, inventory number, inventory no, inv no,
      numéro d'inventaire, numéro inventaire, n° d'inventaire, no d'inventaire, n° inventaire, inv, inventarnummer, inventar nr, inv nr,
      objektnummer, inventarisnummer, objectnummer, numero di inventario, numero d'inventario, número de inventario, nº de inventario,
      numero inventario, n inventario, inventario, inventarienummer, id, identifier, object id, work id, catalogue number, identifiant,
      identificador, priref, number, nummer, numero, no, nr, ref, reference, iiif id, json key,
      system number`,
  },
  ...RECORD_FIELDS,
  split: { name: 'Split', headers: 'split' },
  picture: {
    name: 'Picture',
    headers: `image, picture, images, pictures, image file, image path, image filename, img, file, file name, path, photo,
      reproduction.reference, media.reference, fichier, bild, bilddatei, datei, dateiname, abbildung, afbeelding,
      bestand, bestandsnaam, immagine, imagen, archivo, foto, primary image, image url, images.image url, thumbnail url`,
  },
  otherTitle: { name: 'Title, if there is no other', headers: '' },
  qualifier: {
    name: 'Maker’s qualifier',
    headers: `artist prefix, maker prefix, attribution qualifier, maker qualifier, artist qualifier, creator qualifier, qualifier, prefix,
      attribution type, attribution status, kwalificatie, zuschreibung`,
  },
  suffix: { name: 'Maker’s suffix', headers: 'artist suffix, maker suffix, suffix' },
  role: {
    name: 'Maker’s role',
    headers: `artist role, maker role, creator role, constituent role, role, role type, rolle, funktion, fonction, functie, rol, ruolo, roll`,
  },
  dateEnd: {
    name: 'End of the date',
    headers: `production.date.end, vervaardiging.datum.eind, datering.datum.eind, dating.date.end, object end date, date end, date to, end date,
      year end, year to, latest date, date latest`,
  },
  precision: {
    name: 'Precision of the date',
    headers: `date precision, date qualifier, date prefix, date certainty, ${CIRCA_HEADERS}`,
  },
  precisionEnd: { name: 'Precision of its end', headers: '' },
  period: { name: 'Period, if there is no date', headers: 'période de création, peri' },
} as const satisfies Record<string, FieldSpec>

export type EditableField = keyof typeof RECORD_FIELDS
export const EDITABLE_FIELDS = Object.keys(RECORD_FIELDS) as EditableField[]

/** The columns of `works` that hold a record's text as it was typed. */
export const STORED_FIELDS = [...EDITABLE_FIELDS, 'split'] as const
export type StoredField = (typeof STORED_FIELDS)[number]

export type ImportField = keyof typeof IMPORT_FIELDS
export const IMPORTABLE_FIELDS = Object.keys(IMPORT_FIELDS) as ImportField[]

export const fieldSpec = (field: ImportField): FieldSpec => IMPORT_FIELDS[field]

export const FIELD_NAMES = mapFields(IMPORTABLE_FIELDS, (field) => fieldSpec(field).name)

/** The union of the fields that have a trait. */
export type FieldWith<Trait extends FieldTrait> = {
  [Key in EditableField]: (typeof RECORD_FIELDS)[Key] extends { traits: readonly (infer Traits)[] }
    ? Trait extends Traits
      ? Key
      : never
    : never
}[EditableField]

export const hasTrait = (field: ImportField, trait: FieldTrait) => fieldSpec(field).traits?.includes(trait) ?? false

export function fieldsWith<Trait extends FieldTrait>(trait: Trait): FieldWith<Trait>[] {
  return EDITABLE_FIELDS.filter((field): field is FieldWith<Trait> => hasTrait(field, trait))
}

/** Builds an object with a value for each of the fields, in their order. */
export function mapFields<Key extends ImportField, Value>(fields: readonly Key[], valueOf: (field: Key) => Value) {
  return Object.fromEntries(fields.map((field) => [field, valueOf(field)])) as Record<Key, Value>
}

export const BLANK_FIELDS = mapFields(STORED_FIELDS, () => '')
