import { z } from 'zod'
import type { Box } from '../outline.ts'
import { personSchema } from './annotate.ts'
import { takes } from './contract.ts'
import type { Job } from './jobs.ts'

/** Where some text is on a page, in shares of the page's width and height. */
export type PageBox = Box & { page: number }

const termsSchema = z.object({
  /** Whether drafts may use its words. If not, it is only for reading and checking. */
  mayQuote: z.boolean(),
  /** What exports credit it as. Empty for the museum's own writing, which needs no credit. */
  credit: z.string().trim().max(500).default(''),
  /** Empty for the house style's licence. */
  licence: z.string().trim().max(200).default(''),
})
export type DocumentTerms = z.infer<typeof termsSchema>

export const PRIVATE_TERMS: DocumentTerms = { mayQuote: false, credit: '', licence: '' }

export interface DocumentInfo extends DocumentTerms {
  id: number
  name: string
  path: string
  /** 1 for a document without pages. */
  pages: number
  /** How many of the pages were read by OCR. */
  scannedPages: number
  passages: number
  /** How many works it has passages on, not counting those that are in doubt. */
  works: number
  problems: string[]
}

/** A file that could not be read has no `id`, and a problem that says why. */
export type AddedDocument = Omit<DocumentInfo, 'id'> & { id: number | null }

export interface Passage {
  id: number
  /** The document's name. */
  document: string
  page: number | null
  text: string
  /** A code of ISO 639-3, such as `eng`. */
  language: string
  mayQuote: boolean
}

export const PASSAGE_SUBJECTS = ['work', 'maker'] as const
export type About = (typeof PASSAGE_SUBJECTS)[number]

export interface LinkedPassage extends Passage {
  about: About
  /** How it was linked, in a sentence. */
  reason: string
}

/** Passages that may be about a work. They are in no draft until a person says that they are. */
export interface DoubtfulLink {
  work: string
  reason: string
  passages: Passage[]
}

/** A passage in its place. */
export interface DocumentPage {
  passage: Passage
  path: string
  page: number | null
  pages: number
  /** A data URL. Null if the document has no printed pages, or its file has gone or changed. */
  picture: string | null
  /** Where the passage is in the picture. */
  marks: Box[]
  /** The page's text, or the passages around this one. */
  nearby: { id: number; isHeading: boolean; text: string }[]
}

const addSchema = z.object({
  /** Files and folders. A picture is read as a scan. */
  paths: z.array(z.string()).min(1),
  /** Without terms a new document is private, and one that was added before keeps its own. */
  terms: termsSchema.optional(),
  /** Whether the pictures of pages in a folder are read too. */
  withScans: z.boolean().default(true),
})
export type AddDocumentsRequest = z.infer<typeof addSchema>

const decisionSchema = z.object({
  work: z.string(),
  passages: z.array(z.int()).min(1),
  /** `sure` links each passage as Docent would have, and `nothing` says that they are not about this work. */
  about: z.enum([...PASSAGE_SUBJECTS, 'sure', 'nothing']),
  by: personSchema,
})
export type LinkDecisionRequest = z.infer<typeof decisionSchema>

const ids = z.object({ ids: z.array(z.int()).min(1) })

export const documentCalls = {
  /**
   * Sorts what was dropped or given to `import`. `edited` are exports that have come back. A folder or a spreadsheet may be
   * in two lists. Pictures are never `documents`.
   */
  'documents.sort': takes(z.object({ paths: z.array(z.string()) })).returns<{
    documents: string[]
    edited: string[]
    others: string[]
  }>(),
  'documents.add': takes(addSchema).returns<Job<AddedDocument[]>>(),
  'documents.list': takes(z.void()).returns<DocumentInfo[]>(),
  'documents.setTerms': takes(ids.extend({ terms: termsSchema })).returns(),
  /** The files stay. Texts that quote the documents lapse, until they are added again. */
  'documents.remove': takes(ids).returns(),
  /** The best first. */
  'documents.passages': takes(z.object({ work: z.string() })).returns<LinkedPassage[]>(),
  'documents.search': takes(z.object({ query: z.string().max(1000) })).returns<(Passage & { works: string[] })[]>(),
  'documents.doubts': takes(z.void()).returns<{ total: number; links: DoubtfulLink[] }>(),
  /** It can be undone, as a step of the kind `link`. */
  'documents.decide': takes(decisionSchema).returns(),
  /**
   * `passage` is an id, or the `cited` of a sentence's source. `page` turns to another page of its document. Null if the
   * document has been removed.
   */
  'documents.page': takes(
    z.object({ passage: z.union([z.int(), z.string()]), page: z.int().positive().optional() }),
  ).returns<DocumentPage | null>(),
}
