// Finds the works whose texts need a person's review.
import { awaitsApproval, isApproved, listAwaitingParts } from '#shared/api/describe.ts'
import { partsInQueue, type ReviewQueueKind, type ReviewQueueRequest } from '#shared/api/review.ts'
import { translationAwaitsApproval } from '#shared/api/translate.ts'
import { TEXT_PARTS } from '#shared/description.ts'
import { isTranslation } from '#shared/languages.ts'
import { mapWithProgress, type ReportProgress } from '#platform/jobs/progress.ts'
import { mainPicture } from '#data/catalogue/pictures/pictures.ts'
import { isPictureReplaced } from '#data/catalogue/pictures/read-pictures.ts'
import type { EngineContext } from '#data/context.ts'
import { checkTexts } from '#app/describe/checks/check.ts'
import { readTexts } from '#app/describe/texts.ts'
import { latestVersions } from '#app/describe/versions.ts'
import { listComments } from '#app/edits/comments.ts'
import { checkTranslation } from '#app/translate/checks/check.ts'
import { readTranslation, type TranslationRef } from '#app/translate/translations.ts'

type TextQueueKind = Exclude<ReviewQueueKind, 'comments'>

async function needsReview(context: EngineContext, work: string, kind: TextQueueKind): Promise<boolean> {
  const { db } = context.project
  const hasPicture = () => mainPicture(db, work) !== undefined
  // A work that has no draft yet gets one when it is opened, so it will need review then.
  const firstDraftAwaits = {
    all: true,
    label: true,
    keywords: true,
    alt: hasPicture(),
    long: hasPicture(),
    outdated: false,
    warnings: false,
  }
  if (!latestVersions(db, work)[kind === 'long' || kind === 'keywords' ? kind : 'content'])
    return firstDraftAwaits[kind]
  const texts = readTexts(context, work)
  const hasNewPicture = () => isPictureReplaced(db, work)
  switch (kind) {
    case 'all':
      return listAwaitingParts(texts).length > 0 || hasNewPicture()
    case 'alt':
    case 'long':
      return (!isApproved(texts.standing[kind]) && hasPicture()) || hasNewPicture()
    case 'label':
    case 'keywords':
      return !isApproved(texts.standing[kind]) || hasNewPicture()
    case 'outdated': {
      const editedOrApproved = Object.values(texts.standing).filter(({ state }) => state !== 'draft')
      return editedOrApproved.some(({ isOutdated }) => isOutdated) || (editedOrApproved.length > 0 && hasNewPicture())
    }
    case 'warnings':
      return (await checkTexts(context, work)).some(
        ({ part, level }) => level === 'warning' && awaitsApproval(texts, part),
      )
  }
}

async function translationNeedsReview(
  context: EngineContext,
  ref: TranslationRef,
  kind: TextQueueKind,
): Promise<boolean> {
  const { texts } = readTranslation(context, ref)
  const awaiting = TEXT_PARTS.filter((part) => translationAwaitsApproval(texts[part]))
  switch (kind) {
    case 'all':
      return awaiting.length > 0
    case 'outdated':
      return awaiting.some((part) => texts[part].isOutdated)
    case 'warnings':
      return (await checkTranslation(context, { ...ref, typed: {} })).some(
        ({ part, level }) => level === 'warning' && awaiting.includes(part),
      )
    default:
      // A text that is not translated yet is waiting too, for a person to type it.
      return (
        awaiting.some((part) => partsInQueue(kind).includes(part)) ||
        (texts[kind].original !== '' && !texts[kind].sentences.length)
      )
  }
}

export async function buildReviewQueue(
  context: EngineContext,
  { works, kind, language }: ReviewQueueRequest,
  report: ReportProgress,
): Promise<string[]> {
  if (kind === 'comments') {
    const commented = listComments(context.project.db, works).filter(
      (comment) => comment.language === (language ?? comment.language),
    )
    return works.filter((work) => commented.some((comment) => comment.work === work))
  }
  const needsReviewByIndex = await mapWithProgress(works, 'Finding texts to review', report, (work) =>
    isTranslation(language)
      ? translationNeedsReview(context, { work, language }, kind)
      : needsReview(context, work, kind),
  )
  return works.filter((_, index) => needsReviewByIndex[index])
}
