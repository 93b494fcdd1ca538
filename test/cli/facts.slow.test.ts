import { expect, test } from 'vitest'
import { startDocent } from '../support/cli.ts'
import { filledProject, homeIn } from '../support/engine.ts'

async function openTerminal() {
  const { folder, project, close } = await filledProject()
  await close()
  const docent = (command, ...args) => startDocent([command, project, ...args], { env: homeIn(folder) }).ended
  async function json(...args) {
    const { code, stderr, lines } = await docent(...args, '--json')
    expect(code, stderr).toBe(0)
    return lines()
  }
  return { docent, json }
}

test('a note becomes facts, with the JSON fields that scripts rely on, and a fact is decided by its id', async () => {
  const { docent, json } = await openTerminal()
  const note = 'Reapers are resting under an apple tree. A ship sails across the distant bay.'
  expect(await json('note', '--work', 'A2', note, '--by', 'Ada')).toEqual([{ work: 'A2', note }])
  const [venus, harvest] = await json('facts')
  expect(venus).toMatchObject({
    work: 'A1',
    subject: { name: 'Birth of Venus' },
    subjectSetBy: null,
    suggestedSubjects: [],
  })
  const [tree, ship] = harvest.facts
  expect(tree).toEqual({
    id: expect.stringMatching(/^\w{8}$/),
    text: 'Reapers are resting under an apple tree.',
    topic: 'content',
    source: { kind: 'record', title: 'Note on this work', passage: note, fact: tree.id },
    standing: 'stated',
    reason: '',
    decidedBy: null,
  })

  const decisions = ['--work', 'A2', '--reject', ship.id, '--correct', tree.id, '--text', 'Reapers rest.']
  expect(await docent('facts', ...decisions)).toMatchObject({ code: 2, stderr: expect.stringContaining('--by') })
  const slip = await docent('facts', '--work', 'A2', '--reject', tree.id, '--reject', 'deadbeef', '--by', 'Ben')
  expect(slip.stderr).toContain('no fact deadbeef')
  expect((await json('facts', '--work', 'A2'))[0].facts[0].standing).toBe('stated')
  const { stdout } = await docent('facts', ...decisions, '--by', 'Ben')
  expect(stdout).toContain(`× ${ship.id}  ${ship.text}`)
  expect(stdout).toMatch(/Reapers rest\. .*Corrected by Ben/)
})

test('the subject is set in any language, reaches the draft, and can be denied', async () => {
  const { json } = await openTerminal()
  expect(await json('subject', 'A3', 'Fuite en Égypte', '--by', 'Ada')).toMatchObject([
    { work: 'A3', subject: { name: 'Flight into Egypt', article: 'Flight into Egypt', notation: '73B64' } },
  ])
  const [described] = await json('describe', '--work', 'A3')
  expect([described.subject.name, described.content[0].source.kind]).toEqual(['Flight into Egypt', 'handbook'])
  expect(await json('subject', 'A1', '--none', '--by', 'Ada')).toEqual([
    { work: 'A1', subject: null, suggestedSubjects: [] },
  ])
})
