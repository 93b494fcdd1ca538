// The small collection with labels that a person has written, one of them in French and Arabic too.
import { deskAt } from './desk.ts'
import { filledProject } from './engine.ts'

export const SHELL = 'The painting shows a goddess standing on a shell at the edge of the sea.'
export const LABELS = {
  A1: `${SHELL} The water is grey. Nobody knows its first owner.`,
  A2: 'Reapers rest under a pear tree.',
  A3: '=SUM(A1) <b>#set</b> & *more* $5 \\n _x0041_',
}
export const FRENCH = { title: 'La Naissance de Vénus', label: 'Vénus arrive sur une coquille.' }
const ARABIC = { label: 'تصل فينوس إلى الشاطئ على صدفة.' }

export async function exhibitionDesk({ isApproved = true } = {}) {
  const desk = deskAt(await filledProject())
  const { ask } = desk
  async function translate(work, language, texts) {
    await ask('translations.edit', { work, language, by: 'Cy', texts })
    if (isApproved) await ask('translations.approve', { work, language, by: 'Ben', seen: texts })
  }
  for (const [work, label] of Object.entries(LABELS)) {
    await desk.read(work)
    await desk.edit({ label }, work)
    if (isApproved) await desk.approve(work, ['label'])
  }
  await translate('A1', 'fr', FRENCH)
  await translate('A1', 'ar', ARABIC)
  const translated = async (language, work = 'A1') => (await ask('translations.read', { work, language })).texts
  return { ...desk, translate, translated }
}
