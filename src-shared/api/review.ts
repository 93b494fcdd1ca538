import { z } from 'zod'
import { HEADING_PARTS, isPart, type Part, type SentenceSource, TEXT_PARTS, type TextPart } from '../description.ts'
import { personSchema } from './annotate.ts'
import { languageSchema, takes } from './contract.ts'
import {
  isApproved,
  isComposedDraft,
  listAwaitingParts,
  type TextStatus,
  TRANSLATOR,
  typedTextsSchema,
  type WorkTexts,
} from './describe.ts'
import type { Job } from './jobs.ts'

export const WORK_STATES = {
  none: 'None yet',
  draft: 'Draft',
  edited: 'Edited',
  partly: 'Partly approved',
  approved: 'Approved',
}
export type WorkState = keyof typeof WORK_STATES

/** `Approved by Ada`. */
export function formatTextStatus({
  state,
  by,
  isOutdated,
}: Pick<TextStatus, 'state' | 'by'> & { isOutdated?: boolean }): string {
  if (state === 'approved' && isOutdated) return `Approval by ${by} has lapsed`
  if (isComposedDraft({ state, by })) return 'Draft, composed by a language model'
  if (state === 'draft' && by === TRANSLATOR) return 'Draft, machine-translated'
  return state === 'draft' ? 'Draft, machine-written' : `${WORK_STATES[state]} by ${by}`
}

/** One status for all of a work's texts, ignoring empty ones. `by` is the last person to edit or approve one. */
export function overallTextStatus(texts: WorkTexts): { state: WorkState; by: string; text: string } {
  const editedOrApproved = Object.values(texts.standing).filter(({ state }) => state !== 'draft')
  const draft = Object.values(texts.standing).find(isComposedDraft) ?? texts.standing.content
  const [latest = draft] = editedOrApproved.sort((a, b) => b.at.localeCompare(a.at))
  const approved = editedOrApproved.filter(isApproved)
  const awaitingCount = listAwaitingParts(texts).length
  const { by } = latest
  if (approved.length && awaitingCount)
    return { state: 'partly', by, text: `${approved.length} of ${approved.length + awaitingCount} texts approved` }
  const [shown = latest] = approved
  return {
    state: shown.state === 'approved' && awaitingCount ? 'edited' : shown.state,
    by: shown.by,
    text: formatTextStatus(shown),
  }
}

/** What a finding is about. The values appear in JSON output. */
type Check =
  | 'source' // A name or number that no source has
  | 'record' // A maker or date that differs from the record's
  | 'unsourced' // A decoder's prose
  | 'doubt' // A dropped hedge, such as "probably"
  | 'life' // A year outside the maker's working life
  | 'ethnicity' // An ethnicity that no source states
  | 'length'
  | 'alt' // A breach of the conventions for alt text
  | 'opening' // A wall label that opens with the maker's life
  | 'spelling'
  | 'article' // Wording from an article that may not be used
  | 'document' // Wording from a document that may not be quoted
  | 'unsupported' // A sentence that no source bears out
  | 'contradicted' // A sentence that a source contradicts
  | 'name' // A name that a translation lacks
  | 'number' // A number that a translation lacks or adds
  | 'subject' // A subject that a translation does not call by the handbook's name
  | 'untranslated' // A sentence that a translation lacks, or leaves in English

/** What a check found, and where: from `start` up to `end` in the text. A `note` needs no correction. */
export interface Finding {
  part: Part
  check: Check
  level: 'warning' | 'note'
  message: string
  start: number
  end: number
  /** Replacements for the flagged words. */
  suggestions?: string[]
}

/** Whether a work's sources bear a sentence out. */
export interface Support {
  verdict: 'supported' | 'contradicted' | 'not found'
  /** Empty if it is supported. */
  reason: string
  /** The passage that supports or contradicts it, or else the nearest one. */
  source: SentenceSource | null
}
export type CheckedSentence = Support & { text: string } & Pick<Finding, 'part' | 'start' | 'end'>

export interface AuditedWork {
  work: string
  /** A description in another language is not checked. */
  isEnglish: boolean
  sentences: (Support & { text: string })[]
}

export const REVIEW_QUEUE_NAMES = {
  all: 'All texts',
  alt: 'Alt text only',
  label: 'Wall labels only',
  long: 'Long descriptions only',
  keywords: 'Keywords only',
  warnings: 'Texts with warnings',
  outdated: 'Texts whose facts changed',
  comments: 'Texts with editors’ comments',
}
export type ReviewQueueKind = keyof typeof REVIEW_QUEUE_NAMES
export const REVIEW_QUEUE_KINDS = Object.keys(REVIEW_QUEUE_NAMES) as ReviewQueueKind[]

/** The texts that a queue shows. A translated wall label is read with its heading. */
export function partsInQueue(kind: ReviewQueueKind): readonly TextPart[] {
  if (kind === 'label') return [...HEADING_PARTS, kind]
  return isPart(kind) ? [kind] : TEXT_PARTS
}

const queueSchema = z.object({
  works: z.array(z.string()),
  kind: z.enum(REVIEW_QUEUE_KINDS),
  /** The default is English, but comments in any language. */
  language: languageSchema.optional(),
})
export type ReviewQueueRequest = z.infer<typeof queueSchema>

/** What a column of the catalogue may be used for. One that has no use is never read by a draft or an export. */
export const COLUMN_USES = {
  notes: 'Notes on the work',
  biography: 'Biography of the maker',
  inscription: 'Inscription',
  public: 'Publish as it is',
}
export type ColumnUse = keyof typeof COLUMN_USES
export const SPELLINGS = { british: 'British', american: 'American', off: 'Not checked' }

const wordCount = z.int().min(1).max(5000)
const styleFields = {
  /** Drafts use no article's wording. */
  factsOnly: z.boolean(),
  /** Word limits. `labelLeast` is a wall label's minimum, and the others are maximums. */
  altWords: wordCount,
  labelLeast: wordCount,
  labelWords: wordCount,
  /** The limit for one sentence of a wall label. */
  sentenceWords: wordCount,
  webWords: wordCount,
  spelling: z.enum(Object.keys(SPELLINGS) as (keyof typeof SPELLINGS)[]),
  /** A few lines of instructions for the language model. */
  voice: z.string().trim().max(1000),
  /** The licence of the museum's own texts. */
  licence: z.string().trim().max(200),
  columns: z.record(z.string(), z.enum(Object.keys(COLUMN_USES) as ColumnUse[])),
}
const styleSchema = z.strictObject(styleFields)
export type HouseStyle = z.infer<typeof styleSchema>

export const DEFAULT_HOUSE_STYLE: HouseStyle = {
  factsOnly: false,
  altWords: 25,
  labelLeast: 50,
  labelWords: 60,
  sentenceWords: 24,
  webWords: 150,
  spelling: 'british',
  voice: '',
  licence: 'All rights reserved',
  columns: {},
}

const work = z.object({ work: z.string() })
const maker = z.object({ maker: z.string() })

export const reviewCalls = {
  /** `typed` is text that is not saved yet. */
  'review.check': takes(work.extend({ typed: typedTextsSchema.default({}) })).returns<Finding[]>(),
  /** Every sentence of a work's texts. It needs the model `entailment`, and takes about a second for each that a person typed. */
  'review.support': takes(work.extend({ typed: typedTextsSchema.default({}) })).returns<CheckedSentence[]>(),
  /** The same check on the earlier descriptions of those `works` that have one. */
  'review.audit': takes(z.object({ works: z.array(z.string()) })).returns<Job<AuditedWork[]>>(),
  /** `seen` is each text as the person read it. If one has changed since, nothing is approved. */
  'review.approve': takes(work.extend({ by: personSchema, seen: typedTextsSchema })).returns<WorkTexts>(),
  /** The ids of those `works` that have texts of this `kind` to review. */
  'review.queue': takes(queueSchema).returns<Job<string[]>>(),
  'style.read': takes(z.void()).returns<HouseStyle>(),
  'style.change': takes(styleSchema.partial()).returns<HouseStyle>(),
  /** The columns that no field of the record was read from. */
  'style.columns': takes(z.void()).returns<{ header: string; example: string }[]>(),
  'makers.readNote': takes(maker).returns<string>(),
  'makers.writeNote': takes(maker.extend({ text: z.string().trim().max(20_000), by: personSchema })).returns(),
}
