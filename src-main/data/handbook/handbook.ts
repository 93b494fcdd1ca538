// Docent's handbook of subjects, genres, movements and techniques. docs/methods/subjects.md describes its entries.
import type { SubjectGroup } from '#shared/api/analyse.ts'
import { baseTitle } from '#shared/article.ts'
import allegories from '#models/handbook/allegories.json' with { type: 'json' }
import genres from '#models/handbook/genres.json' with { type: 'json' }
import godsAndHeroes from '#models/handbook/gods-and-heroes.json' with { type: 'json' }
import historyAndLiterature from '#models/handbook/history-and-literature.json' with { type: 'json' }
import livesOfSaints from '#models/handbook/lives-of-saints.json' with { type: 'json' }
import mary from '#models/handbook/mary.json' with { type: 'json' }
import motifs from '#models/handbook/motifs.json' with { type: 'json' }
import movements from '#models/handbook/movements.json' with { type: 'json' }
import myths from '#models/handbook/myths.json' with { type: 'json' }
import newTestament from '#models/handbook/new-testament.json' with { type: 'json' }
import oldTestament from '#models/handbook/old-testament.json' with { type: 'json' }
import saints from '#models/handbook/saints.json' with { type: 'json' }
import techniques from '#models/handbook/techniques.json' with { type: 'json' }

export interface HandbookEntry {
  name: string
  /** A `story` is one event. A `theme` has a meaning but no event, as the Virgin and Child. A `genre` is a type of picture. */
  kind: 'story' | 'theme' | 'figure' | 'genre' | 'movement' | 'technique'
  /** The title of its article in the English Wikipedia. A story with none has its main figure's. */
  article: string
  /** Iconclass notations, the main one first. Like `names`, they are separated by semicolons. */
  notation?: string
  /** By language code. */
  names: Record<string, string>
  /** The articles on those who are in every picture of it, and on those who often are. */
  figures?: string[]
  related?: string[]
  /** Where the story is told. */
  told?: string
  /** True of every picture of it. The first can open a label. */
  sentences: string[]
  /** A noun phrase that can open the alt text of every picture of it. */
  alt?: string
  /** Things to look for, each with a sentence on its meaning. */
  things?: Record<string, string>
  /** How the encoder is asked for it, if it is painted often enough to be told from a picture. */
  prompt?: string
  /** For a movement: `Impressionist`. */
  adjective?: string
}

const FILES: unknown[][] = [
  mary,
  newTestament,
  oldTestament,
  saints,
  livesOfSaints,
  godsAndHeroes,
  myths,
  historyAndLiterature,
  allegories,
  genres,
  movements,
  techniques,
]
/** A test holds the files to this type. */
export const HANDBOOK = FILES.flat() as HandbookEntry[]

export const isSubject = ({ kind }: HandbookEntry) => kind === 'story' || kind === 'theme' || kind === 'figure'
export const namesOf = ({ names }: HandbookEntry) => Object.values(names).flatMap((list) => list.split('; '))
export const notationsOf = ({ notation }: HandbookEntry) => notation?.split('; ') ?? []

const BY_NAME = new Map(HANDBOOK.map((entry) => [entry.name, entry]))
const BY_ARTICLE = Map.groupBy(HANDBOOK.filter(isSubject), ({ article }) => article)

export const findEntry = (name: string) => BY_NAME.get(name)

/** Of the subjects that share an article, the one that the article is about: a figure, before the stories of that figure. */
export function findEntryByArticle(article: string): HandbookEntry | undefined {
  const entries = BY_ARTICLE.get(article) ?? []
  const isNamesake = ({ name }: HandbookEntry) => name === baseTitle(article)
  return entries.find(isNamesake) ?? entries.find(({ kind }) => kind === 'figure') ?? entries[0]
}

/** The narrowest subject that a notation falls under. An Iconclass notation begins with those of all its ancestors. */
export function findEntryByNotation(notation: string): HandbookEntry | undefined {
  const ancestors = HANDBOOK.filter(isSubject).flatMap((entry) =>
    notationsOf(entry).flatMap((own) => (notation.startsWith(own) ? { entry, depth: own.length } : [])),
  )
  return ancestors.sort((a, b) => b.depth - a.depth)[0]?.entry
}

/** What the encoder is asked to recognise, each with its article's title. None tells a person's class or origin. */
export const MOTIFS = [
  ...HANDBOOK.flatMap(({ prompt, article }) =>
    prompt ? { group: 'story' as SubjectGroup, phrase: prompt, title: article } : [],
  ),
  ...Object.entries(motifs).flatMap(([group, titles]) =>
    Object.entries(titles).map(([phrase, title]) => ({ group: group as SubjectGroup, phrase, title })),
  ),
]
