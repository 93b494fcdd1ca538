import type { Fact, WorkFacts } from '#shared/api/facts.ts'
import { PART_NAMES, TOPICS } from '#shared/description.ts'
import { Problem } from '#shared/problem.ts'
import { formatList } from '#shared/text.ts'
import { displayTitle } from '#shared/work.ts'
import { collectRepeated, setOption, workOption } from '../options.ts'
import { CliCommand, type CommandSession } from '../session.ts'
import { lookAtWorks } from './describe.ts'

export function formatSubject({ subject, subjectSetBy, suggestedSubjects }: WorkFacts): string {
  if (subject) return `Subject: ${subject.name}${subject.notation ? ` (${subject.notation})` : ''}. ${subject.reason}`
  if (subjectSetBy) return `No subject, says ${subjectSetBy}.`
  const names = suggestedSubjects.map(({ name }) => name)
  return `No subject is known.${names.length ? ` It may be ${formatList(names, 'disjunction')}.` : ''}`
}

const MARKS = { stated: ' ', suggested: '?', rejected: '×' }

const formatFact = ({ id, text, source, standing, reason }: Fact) =>
  `  ${MARKS[standing]} ${id}  ${text} [${source.kind}${source.title ? `: ${source.title}` : ''}]${reason && ` ${reason}`}`

async function printFacts({ ask, print, readWork }: CommandSession, work: string): Promise<void> {
  const known = await ask('facts.read', { work })
  const byTopic = TOPICS.flatMap((topic) => {
    const facts = known.facts.filter((fact) => fact.topic === topic)
    return facts.length ? [`  ${PART_NAMES[topic]}`, ...facts.map(formatFact)] : []
  })
  print(
    known,
    `${[`${displayTitle(await readWork(work))} (${work})`, `  ${formatSubject(known)}`, ...byTopic].join('\n')}\n`,
  )
}

interface Options extends Partial<Record<'accept' | 'reject' | 'reset', string[]>> {
  work?: string[]
  look?: boolean
  correct?: string
  text?: string
  by?: string
}

function listDecisions({ accept = [], reject = [], reset = [], correct, text }: Options) {
  if (Boolean(correct) !== Boolean(text?.trim()))
    throw new Problem(
      'Give --correct together with --text and the new wording. To take a fact out, use --reject.',
      'usage',
    )
  return [
    ...accept.map((fact) => ({ fact, standing: 'stated' as const })),
    ...reject.map((fact) => ({ fact, standing: 'rejected' as const })),
    ...reset.map((fact) => ({ fact, standing: null })),
    ...(correct ? [{ fact: correct, standing: 'stated' as const, correction: text }] : []),
  ]
}

/** All are checked before any is saved, so that a slip in one changes nothing. */
function requireDecidable({ work, facts }: WorkFacts, ids: string[]): void {
  for (const [index, id] of ids.entries()) {
    const source = facts.find((fact) => fact.id === id)?.source
    if (!source)
      throw new Problem(`The work ${work} has no fact ${id}, so nothing was changed. "docent facts" lists them.`)
    if (source.kind === 'record' && source.title === null)
      throw new Problem(`The fact ${id} is written from the record. Change the record instead.`, 'usage')
    if (ids.indexOf(id) !== index) throw new Problem(`The fact ${id} is named twice. Give it one decision.`, 'usage')
  }
}

export const factsCommand = new CliCommand('facts')
  .description('list each work’s subject and the facts that its drafts are written from, or decide on a fact')
  .addHelpText('after', '\nA suggestion is marked ?, and a fact that is left out ×. Each decision is one step to undo.')
  .argument('<project>')
  .addOption(workOption())
  .addOption(setOption())
  .option('--look', 'first look at each picture; some seconds each, once')
  .option('--accept <fact>', 'state a suggestion, by its id; may be repeated', collectRepeated)
  .option('--reject <fact>', 'keep a fact out of every draft; may be repeated', collectRepeated)
  .option('--correct <fact>', 'give a fact the wording of --text')
  .option('--text <text>', 'the corrected wording')
  .option('--reset <fact>', 'take back the decision on a fact; may be repeated', collectRepeated)
  .option('--by <name>', 'who decides')
  .sessionAction(async (session, project: string, options: Options) => {
    const decisions = listDecisions(options)
    const { by, work: [work, ...otherWorks] = [] } = options
    if (decisions.length && (!by || !work || otherWorks.length))
      throw new Problem('To decide on a fact, give one --work, and --by.', 'usage')
    await session.openProject(project, decisions.length || options.look ? 'write' : 'read')
    const works = await session.selectWorks(options)
    if (options.look) await lookAtWorks(session, works)
    if (work && by && decisions.length) {
      const ids = decisions.map(({ fact }) => fact)
      requireDecidable(await session.ask('facts.read', { work }), ids)
      for (const decision of decisions) await session.ask('facts.decide', { work, by, ...decision })
    }
    for (const id of works) await printFacts(session, id)
  })
