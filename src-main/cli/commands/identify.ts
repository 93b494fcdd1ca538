import { resolve } from 'node:path'
import type { Command } from 'commander'
import type { Identification } from '#shared/api/lookup.ts'
import { ATTRIBUTES } from '#shared/api/recognise.ts'
import { Problem } from '#shared/problem.ts'
import { capitalise, count, percent } from '#shared/text.ts'
import { withSession } from '../session.ts'

const row = (heading: string, text: string, confidence: number) =>
  `  ${capitalise(heading).padEnd(10)} ${text} (${percent(confidence)})`

function asText({ image, works, entities, attributes }: Identification): string {
  const guesses = ATTRIBUTES.flatMap((name) => attributes[name].slice(0, 1).map((guess) => ({ name, ...guess })))
  return [
    image,
    ...works.map(({ id, title, byline, confidence }) => row('work', `${id}: ${title}, ${byline}`, confidence)),
    ...entities.map(({ relation, title, confidence }) => row(relation, title, confidence)),
    ...guesses.map(({ name, value, confidence }) => row(`${name}?`, value, confidence)),
  ].join('\n')
}

export function identify(program: Command): void {
  program
    .command('identify')
    .description('say what a picture is and what it shows')
    .argument('<pictures...>')
    .option('--project <project>', 'match against this project’s works, and use its makers and types')
    .option('--no-works', 'do not match against works')
    .action((pictures: string[], { project, works }: { project?: string; works: boolean }, command: Command) =>
      withSession(command, async ({ ask, open, needModel, finish, print, say }) => {
        if (project) await open(project, 'read')
        await needModel()
        const pending = project && works ? await ask('analyse.pending') : 0
        if (pending) say(`${count(pending, 'picture')} of the project may be missed. Run "docent analyse" first.`)
        await finish(ask('lookup.prepare'))
        for (const image of pictures) {
          try {
            const found = { ...(await ask('lookup.picture', { path: resolve(image), works })), image }
            print(found, asText(found))
          } catch (error) {
            if (!(error instanceof Problem)) throw error
            say(error.message)
            process.exitCode = 1
          }
        }
      }),
    )
}
