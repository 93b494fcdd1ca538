import { filledProject, openEngine } from './engine.ts'

/** The small collection with a campaign "Study": each work's best three articles, all judged by Ada and Ben. */
export async function studyProject(plan = {}, options = {}) {
  const engine = await filledProject(options)
  const status = await engine.run('campaigns.create', {
    ...{ name: 'Study', retrievers: ['linked'], depth: 3, people: ['Ada', 'Ben'], judges: 2 },
    ...plan,
  })
  return { ...engine, status }
}

/** One person's way through a campaign. */
export function deskOf({ ask }, by, campaign = 'Study') {
  const sheet = (work) => ask('annotate.sheet', { campaign, by, work })
  return {
    sheet,
    say: (work, article, verdict, more = {}) =>
      ask('annotate.answer', { campaign, by, work, article, verdict, ...more }),
    async pairs() {
      const works = (await ask('annotate.queue', { campaign, by })).map(({ work }) => work)
      return (await Promise.all(works.map(sheet))).flatMap(({ work, pairs }) =>
        pairs.map((pair) => ({ work, ...pair })),
      )
    },
  }
}

/** Another computer, with no library and no model, on which a pack has been opened. */
export async function withPack({ person, path }) {
  const engine = openEngine()
  await engine.ask('packs.open', { path })
  let sent = 0
  const send = async () =>
    (await engine.ask('packs.answers', { path: engine.folder.path(`${++sent}.docent-answers`) })).path
  return { ...engine, ...deskOf(engine, person), send }
}
