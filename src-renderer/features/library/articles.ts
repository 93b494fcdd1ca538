import { count } from '#shared/text.ts'
import { ask } from '../../engine.ts'
import { useApp } from '../../stores/app.ts'
import { useJobs } from '../../stores/jobs.ts'
import { useNotices } from '../../stores/notices.ts'
import { useQuestions } from '../../stores/questions.ts'

export async function addArticles(paths: string[]): Promise<void> {
  const reports = (await useJobs().finish(ask('library.add', { paths })))?.result
  if (!reports) return
  const summary = reports.map(({ name, articles }) => `${name}: ${count(articles, 'article')}`).join(', ')
  const problems = reports.flatMap((report) => report.problems)
  if (problems.length) useNotices().list(`${summary}. Some lines were left out`, problems)
  else useNotices().say(summary)
}

export async function removeArticles(name: string): Promise<void> {
  const text =
    'Its articles leave the library. The file stays on your disk, and labels and saved descriptions keep their passages.'
  if ((await useQuestions().pose({ title: `Remove ${name}?`, text, confirm: 'Remove' })) === null) return
  await ask('library.remove', { name })
  await useApp().refresh()
}
