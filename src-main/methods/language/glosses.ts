// Takes out of an article's sentence what only an encyclopaedia needs: pronunciations, other spellings and full dates.
import { normaliseSpace } from '#shared/text.ts'

/** Round brackets, nested at most once, or square ones. */
export const BRACKET = / ?(?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])/g

/** Other scripts, phonetic signs, markup, and the holes that an extractor leaves where a template stood. */
export const NON_PROSE =
  /[^\p{Script=Latin}\p{Script=Common}\p{M}]|[ˈˌːəɪɛʁ[\]{}<>|=*]|\(\s*[;,)]|\s[,.;:)]|\b[A-Z]{3,} [A-Z]{2,}|\p{Ll}[.,]\p{Lu}|\.\.\./u

/** A short bracket such as "(1491–1547)" or "(on the left)" stays. */
const isGloss = (bracket: string) =>
  NON_PROSE.test(bracket) ||
  [';', ':', 'pronounced', 'known as'].some((mark) => bracket.includes(mark)) ||
  bracket.length > 30

export const withoutGlosses = (text: string) =>
  normaliseSpace(text.replace(BRACKET, (bracket) => (isGloss(bracket.trim()) && !isHedge(bracket) ? '' : bracket)))

/** A bracket that casts doubt on its sentence cannot be taken out. */
export const isHedge = (bracket: string) =>
  !bracket.includes(';') &&
  ['?', 'probabl', 'possibl', 'perhaps', 'attribut', 'though', 'disputed'].some((mark) => bracket.includes(mark))
