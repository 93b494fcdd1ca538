// Collects the texts that an export will hold, and those that it must hold back.
import type { WorkTexts } from '#shared/api/describe.ts'
import type { HeldBack, PublicationScope } from '#shared/api/publish.ts'
import type { HouseStyle } from '#shared/api/review.ts'
import { HEADING_PARTS, isPart, type Part, TOPICS } from '#shared/description.ts'
import { ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { Problem } from '#shared/problem.ts'
import type { TextRef } from '#shared/text-keys.ts'
import { mapWithProgress, type ReportProgress } from '#platform/jobs/progress.ts'
import type { Database } from '#platform/project/database.ts'
import type { EngineContext } from '#data/context.ts'
import { readHouseStyle } from '#app/describe/house-style.ts'
import { hasApproval } from '#app/describe/versions.ts'
import { listLanguages } from '#app/translate/translations.ts'
import type { SourcedText } from './exported-text.ts'
import { buildExportedWork, type ExportedWork } from './exported-work.ts'
import { decideHoldBacks } from './hold-back.ts'
import { keepPrintable } from './labels/printable.ts'
import { textsToReturn, versionsToReturn } from './return-file.ts'

export interface GatheredTexts {
  /** The works that have at least one text to export. */
  works: ExportedWork[]
  /** How many works the export lists. A spreadsheet of all imported columns (`ownColumns`) also lists those that have no text. */
  workCount: number
  /** The texts in scope, by language, whether or not any work has them. */
  refs: TextRef[]
  heldBack: HeldBack[]
  style: HouseStyle
  /** For a return file: the ids of the text versions in it. */
  returnedVersionIds: number[]
  /** For a Word file: each work's texts with their sources. */
  sourcedTexts: Map<string, SourcedText[]>
}

const MAX_LABEL_LANGUAGES = 2

function chooseLanguages(db: Database, { format, languages, works }: PublicationScope): string[] {
  const chosen = languages && [...new Set(languages)]
  if (format === 'wall-labels' && chosen && chosen.length > MAX_LABEL_LANGUAGES)
    throw new Problem('A wall label has one language or two. Choose fewer.', 'usage')
  // 'paper' is the dataset format of Explain Me the Painting, which has only the topics, in English.
  if (format === 'paper' && chosen?.some((language) => language !== ORIGINAL_LANGUAGE))
    throw new Problem('Topic sentences are in English alone. Leave out --language.', 'usage')
  const hasAll = format !== 'wall-labels' && format !== 'paper'
  return chosen ?? [ORIGINAL_LANGUAGE, ...(hasAll ? listLanguages(db, works) : [])]
}

function chooseParts({ format, parts }: PublicationScope): Part[] {
  if (format === 'wall-labels') return ['label']
  return format === 'paper' ? TOPICS.filter((topic) => parts.includes(topic)) : parts
}

/** In another language, the heading comes with the texts. */
function chooseTexts(db: Database, scope: PublicationScope): TextRef[] {
  if (scope.format === 'return') return textsToReturn(db, scope)
  return chooseLanguages(db, scope).flatMap((language) =>
    [...(language === ORIGINAL_LANGUAGE ? [] : HEADING_PARTS), ...chooseParts(scope)].map((part) => ({
      part,
      language,
    })),
  )
}

/** A Word file of work in progress has every work, and an empty row for each text that is still to be written. */
export const isForWriting = ({ format, unapproved }: PublicationScope) => format === 'docx' && unapproved

export const languagesOf = ({ refs }: Pick<GatheredTexts, 'refs'>) => [...new Set(refs.map(({ language }) => language))]

interface Gathering {
  readWorkTexts(workId: string): WorkTexts | Promise<WorkTexts>
  report?: ReportProgress
  /** For a preview: the works after so many are passed over. */
  maxWorks?: number
}

export async function gatherTexts(
  context: EngineContext,
  scope: PublicationScope,
  { readWorkTexts, report = () => {}, maxWorks = Infinity }: Gathering,
): Promise<GatheredTexts> {
  const { db } = context.project
  const style = readHouseStyle(db)
  const refs = chooseTexts(db, scope)
  const gathered: GatheredTexts = {
    works: [],
    workCount: 0,
    refs,
    heldBack: [],
    style,
    returnedVersionIds: [],
    sourcedTexts: new Map(),
  }
  await mapWithProgress(scope.works, 'Gathering texts', report, async (id) => {
    if (gathered.works.length >= maxWorks || (!scope.unapproved && !hasApproval(db, id))) return
    const { allowed, heldBack } = await decideHoldBacks(context, await readWorkTexts(id), refs, scope.unapproved)
    gathered.heldBack.push(...heldBack)
    if (scope.format === 'return') {
      const versionIds = versionsToReturn(db, id, allowed, scope.again)
      if (!versionIds.length) return
      gathered.returnedVersionIds.push(...versionIds)
    } else if (!allowed.some(({ part }) => isPart(part)) && !isForWriting(scope)) return
    if (scope.format === 'docx') gathered.sourcedTexts.set(id, allowed)
    gathered.works.push(buildExportedWork(db, id, allowed, style))
  })
  if (scope.format === 'wall-labels') {
    const { works, heldBack } = await keepPrintable(context, gathered.works, {
      ...scope,
      languages: languagesOf(gathered),
    })
    const isKnown = ({ work, part, language }: HeldBack) =>
      gathered.heldBack.some((text) => text.work === work && text.part === part && text.language === language)
    Object.assign(gathered, { works, heldBack: [...gathered.heldBack, ...heldBack.filter((text) => !isKnown(text))] })
  }
  const listsEveryWork = scope.ownColumns && (scope.format === 'csv' || scope.format === 'xlsx')
  return { ...gathered, workCount: listsEveryWork ? scope.works.length : gathered.works.length }
}
