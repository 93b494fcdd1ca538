// Makes sure that the models which a retriever or a writer uses are installed, offering to download them.
import { modelsNeededToCompose } from '#shared/api/compose.ts'
import { modelsNeededToExplain } from '#shared/api/explain.ts'
import { isRecogniser, RANKER } from '#shared/api/retrieve.ts'
import type { CommandSession } from './session.ts'

const offerDetector = (session: CommandSession) =>
  session.suggestModel('detector', 'SigLIP’s subjects stand in for objects in the query.')

/** 'spotter' is the stored name of the image matcher's role. */
export const offerImageMatcher = (session: CommandSession) =>
  session.suggestModel('spotter', 'A painting will be found only if it fills the whole photograph.')

export async function requireComposingModels(session: CommandSession): Promise<void> {
  for (const role of modelsNeededToCompose(await session.ask('settings.read'))) await session.requireModel(role)
}

export async function requireDecoderModels(session: CommandSession): Promise<void> {
  for (const role of modelsNeededToExplain(await session.ask('trained.list'))) await session.requireModel(role)
  await offerDetector(session)
}

export async function requireRetrieverModels(session: CommandSession, retrievers: string[]): Promise<void> {
  if (retrievers.some(isRecogniser)) await session.requireModel('encoder')
  const usesDecoderQuery = retrievers.some((name) => name.endsWith('+masked'))
  if (usesDecoderQuery) await requireDecoderModels(session)
  else if (retrievers.some((name) => ['bm25-picture', 'drqa-picture'].includes(name))) await offerDetector(session)
}

/** If the ranker was asked for, warns when the linker is standing in for it, or else prints `noticeIfInUse`. */
export async function printRankerNotice(session: CommandSession, retrievers: string[], noticeIfInUse = '') {
  if (!retrievers.includes(RANKER)) return
  const isInUse = (await session.ask('trained.list')).some(({ skill, inUse }) => skill === RANKER && inUse)
  const notice = isInUse
    ? noticeIfInUse
    : 'No ranker is in use, so these are the linker’s results. See "docent trained list".'
  if (notice) session.printNotice(notice)
}
