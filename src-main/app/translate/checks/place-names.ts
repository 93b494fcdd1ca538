// What other languages call a country, a continent, a language or a month, from the system's locale data.
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ']
const TWO_LETTER_CODES = LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
/** In the UN's M49 list. */
const CONTINENT_CODES = ['002', '009', '019', '142', '150']

function listNames(language: string): string[] {
  const regions = new Intl.DisplayNames(language, { type: 'region', fallback: 'none' })
  const languages = new Intl.DisplayNames(language, { type: 'language', fallback: 'none' })
  const months = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' })
  return [
    ...[...TWO_LETTER_CODES, ...CONTINENT_CODES].map((code) => regions.of(code) ?? ''),
    ...TWO_LETTER_CODES.map((code) => languages.of(code.toLowerCase()) ?? ''),
    ...Array.from({ length: 12 }, (_, month) => months.format(Date.UTC(2000, month))),
  ]
}

const namesByLanguage = new Map<string, string[]>()

function namesIn(language: string): string[] {
  const names = namesByLanguage.get(language) ?? listNames(language)
  namesByLanguage.set(language, names)
  return names
}

/** A language's name is also its people's: "French" gives "französisch". */
export function listPlaceAndPeopleNames(word: string, language: string): string[] {
  return namesIn('en').flatMap((name, index) => (name.split(' ').includes(word) && namesIn(language)[index]) || [])
}
