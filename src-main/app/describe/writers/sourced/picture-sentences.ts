// The two sentences that are worded from a picture's claims: one for the description, and the alt text.
import type { HouseStyle } from '#shared/api/review.ts'
import type { Sentence, SentenceSource } from '#shared/description.ts'
import { capitalise, countWords, foldedWords } from '#shared/text.ts'
import { detectedPeople, hasProminentPerson } from '#methods/captions/standard-claims.ts'
import type { VerifiedClaim } from '#methods/captions/verifier.ts'
import { findSitter } from '#methods/subjects/sitter.ts'
import { type DraftEvidence, type RatedFact, toSentence } from '../../facts/fact.ts'
import { findRecordEntries, handbookSentence } from '../../facts/from-handbook.ts'
import * as wording from '../../lang/en/picture.ts'
import { inHouseSpelling } from '../../lang/en/spelling.ts'
import { arrangeScene, phrasesOf, type Scene, withoutLastDetail } from './scene.ts'

type Wording = (phrases: wording.ScenePhrases) => string

/** Alt text is given its colours if it is this short, and has none yet. */
const MAX_WORDS_BEFORE_COLOURS = 16
const MAX_OTHER_FIGURES = 3

const isCommonScenery = ({ noun }: VerifiedClaim) => ['sky', 'cloud', 'tree', 'building', 'background'].includes(noun)

export function sceneOf(facts: RatedFact[], { picture, subject }: DraftEvidence, covered: string[] = []): Scene {
  const look = picture?.look ?? { objects: [] }
  const people = { peopleCount: detectedPeople(look).length, hasProminentPerson: hasProminentPerson(look) }
  const [main, ...others] = subject.entries
  if (!main?.alt) return arrangeScene(facts, { ...people, covered })
  const isAlone = main.kind === 'figure' && !others.length && people.peopleCount < 2
  // What the handbook's phrase names, such as a cross or an archangel, is not listed again.
  const altWords = foldedWords(main.alt)
  const named = facts.filter(
    ({ claim }) => claim && altWords.some((word) => [claim.noun, `${claim.noun}s`].some((noun) => word.endsWith(noun))),
  )
  return arrangeScene(facts, {
    ...people,
    covered: [...covered, ...named.map(({ id }) => id)],
    figures: isAlone ? 'one' : 'several',
  })
}

/** A sentence worded from claims, or nothing if there are none. `written` are the sources of the names in it. */
export function toSeenSentence(text: string, claims: RatedFact[], written: SentenceSource[] = []): Sentence[] {
  // A person's correction of one claim leaves the sentence machine-written, so that source goes last.
  const seen = claims.toSorted((a, b) => Number(a.was !== undefined) - Number(b.was !== undefined))
  const sources = [...written, ...seen.map((fact) => toSentence(fact).source)]
  const [source] = sources
  return source ? [{ text, source, sources, aspect: 'shown' }] : []
}

/** Drops details until the sentence fits. */
function fit(
  scene: Scene,
  word: Wording,
  maxWords: number,
  style: HouseStyle,
  written: SentenceSource[] = [],
): Sentence[] {
  const text = word(phrasesOf(scene, style))
  const shorter = countWords(text) > maxWords && withoutLastDetail(scene)
  if (shorter) return fit(shorter, word, maxWords, style, written)
  return toSeenSentence(text, Object.values(scene).flat(), written)
}

/** `covered` are the ids of the claims whose meaning another sentence explains. One bare claim is not worth a sentence. */
export function describePicture(facts: RatedFact[], evidence: DraftEvidence, covered: string[]): Sentence[] {
  const { style, subject } = evidence
  const scene = sceneOf(facts, evidence, covered)
  const claims = Object.values(scene).flat()
  const [main] = subject.entries
  const write = (word: Wording, from = scene) => fit(from, word, style.sentenceWords, style)
  // Beside a story, a sky and some trees are not worth a visitor's time.
  const notable = claims.filter(
    ({ claim }) => claim.phrase !== 'a portrait' && (!main?.alt || claim.isAttribute || !isCommonScenery(claim)),
  )
  const isTelling = claims.some(
    ({ decidedBy, claim }) => decidedBy ?? (main ? claim.phrase === 'a gold background' : claim.kind === 'position'),
  )
  const isPlaced = main && notable.some((fact) => scene.place.includes(fact))
  if (notable.length < 2 && !isTelling && !isPlaced) return []
  if (!main?.alt) return scene.main.length || scene.genre.length ? write(wording.sceneSentence) : []
  if (scene.clothing.length || scene.actions.length || scene.traits.length)
    return write((phrases) => wording.figureSentence(main.name, phrases))
  return write(wording.settingSentence)
}

function altFromCaption(caption: RatedFact, { subject, style }: DraftEvidence): Sentence {
  const [main] = subject.entries
  const named = main?.alt && handbookSentence(main, `${main.alt}.`, style).source
  const { source } = toSentence(caption)
  const text = wording.captionAlt(caption.text, main?.alt && inHouseSpelling(main.alt, style))
  return { text, source: named || source, sources: named ? [named, source] : [source], aspect: 'shown' }
}

/** Alt text says what is visible, and names the figures that a written source gives. */
export function writeAltText(facts: RatedFact[], evidence: DraftEvidence): Sentence[] {
  const { work, style, subject, picture } = evidence
  if (!picture) return []
  const scene = sceneOf(facts, evidence)
  const [main, ...others] = subject.entries
  const colourFact = facts.find(
    ({ colours, standing, was }) => colours && !colours.isDrab && standing !== 'rejected' && !was,
  )

  function write(word: Wording, written: SentenceSource[] = []): Sentence[] {
    const hasRoom = countWords(word(phrasesOf(scene, style))) <= Math.min(MAX_WORDS_BEFORE_COLOURS, style.altWords - 7)
    const coloured = hasRoom && !scene.clothing.length ? colourFact : undefined
    const ending = coloured?.colours ? inHouseSpelling(wording.colourClause(coloured.colours.names), style) : ''
    return fit(scene, (phrases) => `${capitalise(word(phrases))}${ending}.`, style.altWords, style, written).map(
      (sentence) => (coloured ? { ...sentence, sources: [...(sentence.sources ?? []), coloured.source] } : sentence),
    )
  }

  const caption = facts.find(({ isCaption, standing }) => isCaption && standing === 'stated')
  if (caption) return [altFromCaption(caption, evidence)]
  if (main?.alt) {
    const { alt, figures = [] } = main
    const joining = others
      .filter(({ kind, article }) => kind === 'figure' && ![main.article, 'Angel', ...figures].includes(article))
      .slice(0, MAX_OTHER_FIGURES)
    const written = [main, ...joining].map(
      (entry) => handbookSentence(entry, `${entry.alt ?? entry.name}.`, style).source,
    )
    return write(
      (phrases) =>
        wording.subjectAlt(
          inHouseSpelling(alt, style),
          joining.map(({ name }) => name),
          phrases,
        ),
      written,
    )
  }
  if (!scene.main.length && !scene.genre.length) return []
  if (scene.genre[0]?.claim.phrase !== 'a portrait') return write(wording.scenePhrase)
  const sitter = findSitter(work.title)
  const isSelfPortrait = findRecordEntries(work).genres.some(({ name }) => name === 'Self-Portrait')
  const titleSource = { kind: 'record', title: null, passage: `Title: ${work.title}` } as const
  return write((phrases) => wording.portraitAlt(phrases, { sitter, isSelfPortrait }), sitter ? [titleSource] : [])
}
