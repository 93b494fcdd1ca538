// Finds the encoder's motifs in a title's own words: "Sunflowers" is Common sunflower, and "equestrian" means a rider.
import { stemmer } from 'stemmer'
import { toMatchKey } from '#shared/text.ts'
import { MOTIFS } from '#data/handbook/handbook.ts'
import { type KnownArticle, THEME_SCORES } from './link.ts'
import { titleWords } from './titles.ts'

interface Cue {
  title: string
  phrase: string
  /** Space-separated, as a title's are. */
  words: string
}

const toWords = (text: string) => titleWords(text).join(' ')
const toStems = (text: string) => titleWords(text).map(stemmer).join(' ')

const PHRASES = MOTIFS.filter(({ group }) => group !== 'story').map((motif) => ({
  ...motif,
  words: toWords(motif.phrase),
}))

/** "A rider on horseback", whose article is Equestrianism, has the cues `equestrian`, `rider` and `horseback`. */
const FIGURE_CUES = PHRASES.filter(({ group }) => group === 'figure').flatMap(({ title, phrase }) =>
  [title, ...toMatchKey(phrase).split(' on ')].map((cue): Cue => ({ title, phrase, words: toStems(cue) })),
)

const findCues = (cues: Cue[], titleText: string) => cues.filter(({ words }) => ` ${titleText} `.includes(` ${words} `))

export function listTitleMotifs(workTitle: string): KnownArticle[] {
  const found = [...findCues(PHRASES, toWords(workTitle)), ...findCues(FIGURE_CUES, toStems(workTitle))]
  return found.map(({ title, phrase }) => {
    return { title, score: THEME_SCORES.suggestedMotif, reason: `The title suggests ${phrase}.` }
  })
}
