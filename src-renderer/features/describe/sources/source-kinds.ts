import { BookMarked, BookOpen, Eye, FileText, Sparkles, Tag, User } from '@lucide/vue'
import type { SentenceSource } from '#shared/description.ts'
import { formatPlace } from '../../documents/passage-labels.ts'

/** How each kind of source of a sentence is shown. */
export const SOURCE_KINDS = {
  record: { icon: Tag, name: 'The catalogue record' },
  picture: { icon: Eye, name: 'The picture' },
  document: { icon: FileText, name: 'A document' },
  article: { icon: BookOpen, name: 'An article' },
  handbook: { icon: BookMarked, name: 'Docent’s handbook' },
  model: { icon: Sparkles, name: 'A model, with no source' },
  person: { icon: User, name: 'A person' },
}

/** A handbook entry often has the same title as an article, so it is never named by its title alone. */
export function sourceName({ kind, title, page }: SentenceSource): string {
  const { name } = SOURCE_KINDS[kind]
  if (!title) return name
  if (kind === 'document') return formatPlace(title, page)
  return kind === 'handbook' ? `${name}: ${title}` : title
}

/** The heading over what comes from a source. */
export const sourceHeading = (source: SentenceSource) =>
  source.kind === 'person' ? `Written by ${source.title}` : sourceName(source)
