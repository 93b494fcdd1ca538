import { modelsNeededToTranslate, type TranslateRequest } from '#shared/api/translate.ts'
import { languageName } from '#shared/languages.ts'
import { formatCount } from '#shared/text.ts'
import { ask } from '../../engine.ts'
import { useJobStore } from '../../stores/jobs.ts'
import { useNoticeStore } from '../../stores/notices.ts'
import { usePromptStore } from '../../stores/prompts.ts'

/** Offers the download of the language model if it is needed, runs the job and reports on it. */
export async function startTranslating(request: TranslateRequest): Promise<void> {
  if (!(await usePromptStore().ensureModels(modelsNeededToTranslate(await ask('settings.read'))))) return
  const report = (await useJobStore().waitFor(ask('translations.draft', request)))?.result
  if (!report) return
  const { texts, flagged, problems } = report
  const notices = useNoticeStore()
  if (!texts && !problems.length)
    return notices.show('Nothing changed. Every text is translated already, and a person’s is never replaced.')
  const warning = flagged ? `. ${formatCount(flagged, 'has', 'have')} a warning` : ''
  notices.showReport(
    `Translated ${formatCount(texts, 'text')} into ${languageName(request.language)}${warning}`,
    problems,
  )
}
