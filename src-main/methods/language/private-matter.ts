// Recognises what a catalogue's notes hold but no visitor may read, in English, French, German and Dutch.
import { oneOf } from '#shared/patterns.ts'
import { fold, foldedWords } from '#shared/text.ts'
import { hasTerm, toTerms } from './terms.ts'

const CURRENCY = oneOf(String.raw`[£$€¥], \b(?:gbp|usd|chf)(?![a-z]), \beur(?:os?)?(?![a-z])`)
/** It is matched against folded text, as `PRIVATE_NOTATION` is. */
const SUM_OF_MONEY = new RegExp(String.raw`${CURRENCY} ?\d|\d[km]? ?${CURRENCY}`)
/** A price beside an earlier year is the work's history. */
const FIRST_YEAR_OF_CURRENT_PRICES = 1970

/** Notations that no label has. */
const PRIVATE_NOTATION = new RegExp(
  [
    String.raw`\w@[\w-]+\.\w`, // An e-mail address
    String.raw`(?:\+|\b0)\d(?:[ ()./-]{0,2}\d){7}|\b\d{3}[ .-]\d{3}[ .-]\d{4}\b`, // A telephone number
    String.raw`\b[a-z]{1,2}\d[a-z\d]? \d[a-z]{2}\b`, // A British postcode
    String.raw`\\\w|\w\.(?:docx?|xlsx?|pdf|tiff?|jpe?g|msg)\b`, // A file
    String.raw`(?<![\w.])(?:pp?|s|blz|vol|bd|pl|figs?|abb|afb|taf)\. ?(?:\d|[ivx]+\b)`, // A page or a plate
    String.raw`\(\d{4}\)[,:] ?\d+[–-]\d`, // A year of publication, and pages
    String.raw`^(?:lit|bibl|loc|refs?|cf|vgl|nb|tel)[.:]`, // The heading of a note
  ].join('|'),
)

/** Only a museum's office uses these. */
const OFFICE_TERMS = toTerms(`
  insured, valuation, insurance value, market value, indemnity, invoice, deaccession-, versicherung-, schatzpreis,
  valeur d assurance, verzeker-, taxatie-,
  in storage, off site, offsite, standort, standplaats, en reserve,
  on loan, loan agreement, loan request, leihgabe, dauerleihgabe, leihgeber-, leihvertrag, bruikle-, preteur,
  condition report, fit to travel, zustandsbericht, constat d etat, conditierapport,
  not for publication, do not publish, do not disclose, internal use, staff only, vertraulich, confidentiel, vertrouwelijk,
  todo, tbc, registrar, wohnhaft, object file, isbn, ibid, op cit, exh cat, bibliograph-`)

/** Where a work is kept. These are private before a number or a letter: "rack 14", "Store B". */
const STORAGE_TERMS = toTerms(`
  store, storage, rack, shelf, bay, crate, box, drawer, cabinet, depot, magazin, regal, reserve, grille, travee, rek`)

/** A label may use one of these. They are private in a jotting, or when two kinds meet in a sentence. */
const SUSPECT_TERMS = {
  value: toTerms('insurance, ins, val, value, valued, estimate, est, price, cost, apprais-, valeur, wert, waarde'),
  storage: [...STORAGE_TERMS, ...toTerms('location, stored, display case')],
  security: toTerms('security, alarm, alarmed'),
  loan: toTerms('loan, loans, lender-, courier, contract, vertrag, pret'),
  condition: toTerms(`
    condition, conservation, conservator, treatment, flaking, tear, losses, relin-, woodworm, mould, discolour-, lux,
    zustand, restaurierung, etat, conditie, restauratie`),
  contact: toTerms('donor, owner, vendor, donateur, stifter-, schenker, contact, address, phone, tel, email'),
  secret: toTerms('confidential, internal, intern'),
  task: toTerms(`
    need, needs, check, checked, checking, ask, please, chase, update, approved, pending, recommended, required,
    verifier, prufen, controleren`),
  file: toTerms('file, files, ledger, correspondence, dossier, akte, siehe, zie, voir'),
}

/** Prose nearly always has one of these, and a jotting leaves them out. */
const PROSE_WORDS = toTerms(
  'the, a, an, his, her, their, he, she, they, it, was, were, le, la, les, un, une, der, die, das, ein, eine, de, het, een',
)

const isNumber = (word: string) => !Number.isNaN(parseInt(word))
export const isOldYear = (word: string) =>
  word.length === 4 && Number(word) > 1000 && Number(word) < FIRST_YEAR_OF_CURRENT_PRICES

function namesStoragePlace(words: string[]): boolean {
  return words.some((word, index) => {
    const [next = '', afterNext = ''] = words.slice(index + 1)
    const isCode = (isNumber(next) && next.length < 4) || (next.length === 1 && isNumber(afterNext))
    return isCode && STORAGE_TERMS.includes(word)
  })
}

/**
 * Valuations, storage, loans, condition, contact details, confidences, staff's tasks, and references to books or files.
 * It errs towards true, since a sentence left out costs less than one published.
 */
export function isPrivateMatter(sentence: string): boolean {
  const text = fold(sentence).trim()
  const words = foldedWords(sentence)
  const hasAny = (terms: string[]) => hasTerm(words, terms)

  if (PRIVATE_NOTATION.test(text) || hasAny(OFFICE_TERMS) || namesStoragePlace(words)) return true
  if (SUM_OF_MONEY.test(text) && !words.some(isOldYear)) return true

  const heading = text.slice(0, Math.max(0, text.indexOf(':')))
  const hasHeading = foldedWords(heading).length === 1
  const isJotting = hasHeading || !hasAny(PROSE_WORDS)
  return Object.values(SUSPECT_TERMS).filter(hasAny).length >= (isJotting ? 1 : 2)
}

const STREET_ADDRESS =
  /\b\d+\w?,? (?:(?:rue|boulevard|avenue|quai|via|calle)\b|(?:\p{Lu}\S* ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Square|Place|Drive|Gardens|Terrace|Close|Crescent|Way|Boulevard)\b)|(?:stra(?:ss|ß)e|straat|gracht|laan|weg) \d/u
const DEALING_TERMS = toTerms(`
  insur-, lent, lender-, loan, loans, loaned, price, prices, priced, guineas, francs, dollars, euros, ducats, florins, guilders, livres,
  valued at, apprais-, auction estimate, million, belongs to, owned by, remain anonymous, anonymity`)

/** A document may be a letter or a contract. So in one, any sum, address or loan is kept back, however old. */
export function isConfidential(sentence: string): boolean {
  const isInPounds = /\d (?:\w+illion |thousand )?pounds|(?:illion|thousand|hundred) pounds/.test(sentence)
  return (
    SUM_OF_MONEY.test(fold(sentence)) ||
    isInPounds ||
    STREET_ADDRESS.test(sentence) ||
    hasTerm(foldedWords(sentence), DEALING_TERMS)
  )
}

/** One such term is too little to leave a sentence out, but enough to have a person read it first. */
export function hasSuspectTerm(sentence: string): boolean {
  return hasTerm(foldedWords(sentence), Object.values(SUSPECT_TERMS).flat())
}
