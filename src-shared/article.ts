import type { Label } from './labels.ts'

/** An article of the library. Its text is untrusted and plain: paragraphs on separate lines, never HTML. */
export interface Article {
  title: string
  url: string
  text: string
}

/** An article that a retriever proposes for a work. */
export interface Candidate {
  title: string
  url: string
  score: number
  /** Its likely label, or null when the retriever has no opinion. */
  relation: Label | null
  /** Why, in a sentence for a curator. */
  reason: string
}

/** `Venus (mythology)` without its bracket. */
export function baseTitle(title: string): string {
  return title.replace(/\s*\([^()]*\)$/, '') || title
}

/** The host of an address that a browser may be sent to. */
export function hostOf(url = ''): string | undefined {
  return /^https?:\/\/(?:[^/?#@\\]*@)?([^/?#:@\\\s]+)/i.exec(url)?.[1]?.toLowerCase()
}

export const isWikipedia = (url?: string) => /(^|\.)wikipedia\.org$/.test(hostOf(url) ?? '')
