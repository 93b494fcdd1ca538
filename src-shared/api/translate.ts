import { z } from 'zod'
import { type Sentence, TEXT_PARTS, type TextPart } from '../description.ts'
import { asDraftedLanguage, ORIGINAL_LANGUAGE } from '../languages.ts'
import { personSchema } from './annotate.ts'
import { languageSchema, takes } from './contract.ts'
import type { Staleness, TextStatus } from './describe.ts'
import type { Job } from './jobs.ts'
import type { ModelRole } from './models.ts'
import type { Finding, WorkState } from './review.ts'
import type { UserSettings } from './settings.ts'

export const modelsNeededToTranslate = ({ server }: Pick<UserSettings, 'server'>): ModelRole[] =>
  server ? [] : ['language']

export interface TranslatedText extends TextStatus, Omit<Staleness, 'was'> {
  sentences: Sentence[]
  /** The English text as it is now. */
  original: string
  /** The English text that this was made from or approved against, if that has changed since. */
  originalWas?: string
}

/** A work's texts in a language other than English. */
export interface Translation {
  work: string
  language: string
  texts: Record<TextPart, TranslatedText>
}

export const translationAwaitsApproval = ({ sentences, state, isOutdated }: TranslatedText) =>
  sentences.length > 0 && (state !== 'approved' || isOutdated)

/** One state for all of a work's texts in a language. */
export function translationState({ texts }: Translation): WorkState {
  const written = Object.values(texts).filter(({ sentences }) => sentences.length)
  const awaiting = written.filter(translationAwaitsApproval)
  if (!written.length) return 'none'
  if (awaiting.length < written.length) return awaiting.length ? 'partly' : 'approved'
  return written.some(({ state }) => state !== 'draft') ? 'edited' : 'draft'
}

export interface TranslationFinding extends Omit<Finding, 'part'> {
  part: TextPart
  language: string
}

export interface TranslateReport {
  /** How many texts were stored, and how many of those have a warning. */
  texts: number
  flagged: number
  problems: string[]
}

const language = languageSchema.refine((tag) => tag !== ORIGINAL_LANGUAGE, 'Name a language other than English.')
const translation = z.object({ work: z.string(), language })
const part = z.enum(TEXT_PARTS)
const texts = z.partialRecord(part, z.string().max(20_000))
export type TypedTranslation = z.infer<typeof texts>

const translateSchema = z.object({
  works: z.array(z.string()),
  language: language.refine(
    asDraftedLanguage,
    'The language model drafts French, German, Spanish, Italian and Portuguese. Type any other language yourself.',
  ),
  /** A wall label brings its heading with it. */
  parts: z.array(part).default([...TEXT_PARTS]),
  /** Also replaces a person's text among `parts` that is empty, or whose original has changed. It can be undone. */
  replacesOutdated: z.boolean().default(false),
})
export type TranslateRequest = z.infer<typeof translateSchema>

export const translateCalls = {
  /** The languages that the project has a text in, English aside. */
  'translations.languages': takes(z.void()).returns<string[]>(),
  'translations.read': takes(translation).returns<Translation>(),
  /** Drafts the texts that are missing, and the drafts whose original has changed. A person's text is left alone. */
  'translations.draft': takes(translateSchema).returns<Job<TranslateReport>>(),
  'translations.edit': takes(translation.extend({ by: personSchema, texts })).returns<Translation>(),
  /** `seen` is each text as the person read it, and `seenOriginals` its English. If one has changed since, nothing is approved. */
  'translations.approve': takes(
    translation.extend({ by: personSchema, seen: texts, seenOriginals: texts.default({}) }),
  ).returns<Translation>(),
  /** Empties texts, so that they can be drafted again. They stay in the history. */
  'translations.discard': takes(translation.extend({ parts: z.array(part) })).returns<Translation>(),
  /** `typed` is text that is not saved yet. */
  'translations.check': takes(translation.extend({ typed: texts.default({}) })).returns<TranslationFinding[]>(),
}
