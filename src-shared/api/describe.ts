import { z } from 'zod'
import type { ArticleCandidate } from '../article.ts'
import { type Description, isMainPart, type Part, PARTS, type Sentence, TEXT_PARTS, TOPICS } from '../description.ts'
import { ORIGINAL_LANGUAGE } from '../languages.ts'
import { formatList } from '../text.ts'
import { personSchema } from './annotate.ts'
import { languageSchema, takes } from './contract.ts'
import type { WorkFacts } from './facts.ts'
import type { Job } from './jobs.ts'
import type { ModelRole } from './models.ts'

/** For a `draft`, `by` names the method that wrote it. Otherwise `by` is the person who edited or approved it. */
export interface TextStatus {
  state: 'draft' | 'edited' | 'approved'
  by: string
  at: string
}

/** The `by` of a draft that a language model composed. It is stored, and stays until it is composed again or redrafted. */
export const COMPOSED_WRITER = 'composed'

/** The `by` of a draft in another language. */
export const TRANSLATOR = 'translated'

export const isComposedDraft = ({ state, by }: Pick<TextStatus, 'state' | 'by'>) =>
  state === 'draft' && by === COMPOSED_WRITER

export interface TextVersion extends TextStatus {
  id: number
  sentences: Sentence[]
}

export interface WorkTexts {
  work: string
  description: Description
  standing: Record<Part, TextStatus & Staleness>
}

/** Whether the facts behind a text have changed. If they have, its approval has lapsed. */
export interface Staleness {
  isOutdated: boolean
  /** What has changed since the text was saved or approved, each in a sentence. */
  changes: string[]
  /** The text as it was saved, if Docent has since redrafted its machine-written sentences or copied in a correction. */
  was?: string
}

export const isApproved = ({ state, isOutdated }: WorkTexts['standing'][Part]) => state === 'approved' && !isOutdated

/** Whether a text has something in it that awaits approval. */
export const awaitsApproval = ({ description, standing }: WorkTexts, part: Part) =>
  !isApproved(standing[part]) && (description[part].length > 0 || standing[part].was !== undefined)

/** The texts that keep a work from counting as approved. An untouched long description or list of keywords does not. */
export const listAwaitingParts = (texts: WorkTexts) =>
  PARTS.filter((part) => awaitsApproval(texts, part) && (isMainPart(part) || texts.standing[part].state !== 'draft'))

export interface RelatedArticle extends ArticleCandidate {
  /** Whether `relation` is a person's label rather than a prediction. */
  judged: boolean
}

export interface DescribeResult extends WorkTexts, WorkFacts {
  articles: RelatedArticle[]
  /** Whether a look at the picture could still add to a draft. */
  awaitsCaption: boolean
  /** What this computer would need to regenerate the draft. If anything is listed, the stored draft is shown. */
  lacks: string[]
  /** For a short draft: what would give it more to say. */
  wouldHelp: Help[]
}

export type Help = 'look' | 'suggestions' | 'subject' | 'articles' | 'note'

export const storedDraftNotice = (lacks: string[]) =>
  `This is the stored draft, since this computer lacks ${formatList(lacks)}.`

const work = z.object({ work: z.string() })
const part = z.enum(PARTS)
export const typedTextsSchema = z.partialRecord(part, z.string().max(20_000))

const editSchema = work.extend({
  by: personSchema,
  /** The parts that changed. */
  texts: typedTextsSchema,
  /** Titles of articles. A sentence that was taken from one of them is cited to it. */
  articles: z.array(z.string()).max(100).default([]),
})
export type TextEdit = z.infer<typeof editSchema>

/** With `look`, each picture is captioned first. */
const draftingSchema = z.object({ works: z.array(z.string()), look: z.boolean().default(false) })
export type DraftRequest = z.infer<typeof draftingSchema>

export const describeCalls = {
  /** A person's text where there is one, else a draft. */
  'describe.read': takes(work).returns<DescribeResult>(),
  /** Captions the picture, for the next draft. It takes some seconds, once for each picture. */
  'describe.caption': takes(work).returns(),
  /** The models that a look needs. A language server that sees pictures stands in for the captioner. */
  'describe.lookModels': takes(z.void()).returns<ModelRole[]>(),
  'describe.draft': takes(draftingSchema).returns<Job<{ drafted: number; problems: string[] }>>(),
  'describe.edit': takes(editSchema).returns<WorkTexts>(),
  /** Marks these reworded sentences as the person's own, so that their original sources are no longer credited. */
  'describe.markOwnWords': takes(
    work.extend({ sentences: z.array(z.string()), by: personSchema }),
  ).returns<WorkTexts>(),
  /** Drafts again, with the sourced writer, the texts that nobody has edited or approved, and the parts in `discard`. It can be undone. */
  'describe.redraft': takes(work.extend({ discard: z.array(part).default([]) })).returns<DescribeResult>(),
  /** Alternative sentences for a topic, the best first. */
  'describe.candidates': takes(work.extend({ topic: z.enum(TOPICS) })).returns<Sentence[]>(),
  /** The latest first. */
  'describe.history': takes(
    work.extend({ part: z.enum(TEXT_PARTS), language: languageSchema.default(ORIGINAL_LANGUAGE) }),
  ).returns<TextVersion[]>(),
  /** The version may be in any language. The result is the English texts. */
  'describe.restore': takes(work.extend({ version: z.int(), by: personSchema })).returns<WorkTexts>(),
}
