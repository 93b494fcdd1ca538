import type { Label } from '#shared/labels.ts'
import type { ArticleProfile } from '#methods/article-profile/profile.ts'

/** An article that a rule has linked to a record. `score` ranks links from 0 to 1, and is not a probability. */
export interface ArticleLink {
  profile: ArticleProfile
  score: number
  /** The predicted label, or null if the rule is not sure enough to give one. */
  relation: Label | null
  reason: string
}

/** An article that Docent's own lists give for a work. The library may not have it. */
export interface KnownArticle {
  title: string
  score: number
  reason: string
}

/** The score of a link to a subject, by the evidence for it. Drafts quote a subject's article from 0.6 up. */
export const THEME_SCORES = {
  mainSubject: 0.7,
  surelyNamed: 0.65,
  catalogued: 0.55,
  properName: 0.45,
  figure: 0.43,
  legendInOwnArticle: 0.41,
  doubtfulName: 0.4,
  related: 0.39,
  commonNoun: 0.35,
  otherInOwnArticle: 0.345,
  suggestedMotif: 0.31,
  partOfName: 0.29,
  movementOrTechnique: 0.22,
}
