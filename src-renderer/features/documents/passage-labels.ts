/** `Catalogue.pdf, page 12`. */
export const formatPlace = (document: string, page: number | null | undefined) =>
  page ? `${document}, page ${page}` : document

const LANGUAGE_NAMES = new Intl.DisplayNames('en', { type: 'language' })

/** `In French`, for a code of ISO 639-3. Empty for English, the language of the drafts. */
export const formatForeignLanguage = (code: string) => (code === 'eng' ? '' : `In ${LANGUAGE_NAMES.of(code) ?? code}`)
