import { onTestFinished } from 'vitest'
import { homeIn } from './engine.ts'
import { launchWindow } from './window.ts'

/** The real window on a test's folders, closed when the test ends. */
export async function openWindow(folder, ...args) {
  const window = await launchWindow(homeIn(folder), args)
  onTestFinished(() => window.app.close().catch(() => {}))
  const { page } = window
  return {
    ...window,
    sees: (text) => page.getByText(text).first().waitFor(),
    inView: () => page.locator('article h2').textContent(),
    judging: (article) => page.getByRole('article').getByRole('heading', { name: article, exact: true }).waitFor(),
    cards: () => page.getByRole('region', { name: 'Works' }).locator('strong').allTextContents(),
  }
}
