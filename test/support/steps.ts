// As a script, prints the small transformer's losses on the device that it is given.
import { firstState, openLearner } from '../../src-main/ml/train/learner.ts'
import { SMALL, smallLesson } from './small-nets.ts'

/** Takes all of a lesson's steps, one to an epoch, with no checks between them. */
export async function takeSteps(lesson, device = 'cpu') {
  const learner = await openLearner(lesson, device)
  const taken = { losses: [], milliseconds: [] }
  for (let step = 0, state = firstState(lesson.start); step < lesson.settings.epochs; step++) {
    const start = performance.now()
    const result = await learner.step(state, step)
    taken.milliseconds.push(performance.now() - start)
    taken.losses.push(result.loss)
    state = result.state
  }
  await learner.close()
  return taken
}

if (process.argv[1] === import.meta.filename) {
  const { losses } = await takeSteps(smallLesson('transformer', { ...SMALL, dropped: 0.1 }), process.argv[2])
  console.log(JSON.stringify(losses))
}
