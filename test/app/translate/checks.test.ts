import { expect, test } from 'vitest'
import { DRAFTED_LANGUAGES } from '#shared/languages.ts'
import { HANDBOOK } from '#data/handbook/handbook.ts'
import { loadHandbookTranslation } from '#data/handbook/translations.ts'
import { openDesk } from '../../support/desk.ts'

async function checker() {
  const { ask, edit } = await openDesk()
  return async (english, language, label) => {
    await edit({ label: english })
    const findings = await ask('translations.check', { work: 'A1', language, typed: { label } })
    return findings.map(({ check, level }) => (level === 'note' ? `${check} note` : check))
  }
}

test('a lost doubt, and a changed name or number, are flagged', async () => {
  const check = await checker()
  const cases = [
    ['It was probably made in Utrecht.', 'fr', 'Elle a été faite à Utrecht.', 'doubt'],
    ['It is attributed to Verhaecht.', 'de', 'Es stammt von Verhaecht.', 'doubt'],
    ['Michel ascribes it to 1650.', 'de', 'Michel gibt es 1650 zu.', 'doubt'],
    ['He painted it c. 1620.', 'es', 'Lo pintó en 1620.', 'doubt'],
    ['It comes from the workshop of Verhaecht.', 'it', 'Questo dipinto è di Verhaecht.', 'doubt'],
    ['It was made for Lorenzo Tornabuoni.', 'fr', 'Elle a été faite pour Lorenzo Tornaboni.', 'name'],
    ['It was sold in 1872.', 'de', 'Es wurde 1827 verkauft.', 'number number'],
    ['Three boats lie in the bay.', 'pt', 'Dois barcos estão na baía.', 'number'],
    ['It was made in the 1600s.', 'fr', 'Elle date du XVIe siècle.', 'number number'],
    ['This is the Birth of Venus.', 'de', 'Dies ist die Ankunft der Göttin.', 'subject'],
    ['The boats lie in the quiet bay.', 'fr', 'The boats lie in the quiet bay.', 'untranslated'],
  ]
  for (const [english, language, text, expected] of cases)
    expect([text, (await check(english, language, text)).join(' ')]).toEqual([text, expected])
})

test('a faithful translation is not flagged for its own forms of names and numbers', async () => {
  const check = await checker()
  const cases = [
    ['It was probably made in Venice in the 1600s.', 'fr', 'Elle a sans doute été faite à Venise au XVIIe siècle.'],
    ['Botticelli’s son sold 1,500 prints in 1637–38.', 'de', 'Botticellis Sohn verkaufte 1637/1638 1.500 Drucke.'],
    ['Three Dutch boats lie off Denmark.', 'es', 'Hay tres barcos neerlandeses frente a Dinamarca.'],
    ['An angel appears to Joseph.', 'it', 'Un angelo appare a Giuseppe.'],
  ]
  for (const [english, language, text] of cases)
    expect([text, await check(english, language, text)]).toEqual([text, []])
})

test('in another script the figures are checked, and a note says what cannot be', async () => {
  const check = await checker()
  const english = 'Verhaecht probably sold it in 1872.'
  expect(await check(english, 'ar', 'ربما باعها فيرهاخت في عام ١٨٧٢.')).toEqual(['doubt note', 'name note'])
  expect(await check(english, 'ar', 'ربما باعها فيرهاخت في عام ١٨٢٧.')).toContain('number')
})

test('spelling is checked in a text’s own language, or not at all', async () => {
  const check = await checker()
  expect(await check('The sea is calm.', 'fr', 'La mer est callme.')).toEqual([])
})

test.each(DRAFTED_LANGUAGES)('the handbook has every sentence in %s, with its years', async (language) => {
  const pairs = await loadHandbookTranslation(language)
  const sentences = HANDBOOK.flatMap(({ sentences, things = {} }) => [...sentences, ...Object.values(things)])
  expect(pairs.map(([english]) => english)).toEqual(sentences)
  // A decade may be spelt out.
  const lacksYear = ([english, translated]) =>
    (english.match(/\b1\d{3}\b/g) ?? []).some((year) => !translated.includes(year))
  expect(pairs.filter(lacksYear)).toEqual([])
})
