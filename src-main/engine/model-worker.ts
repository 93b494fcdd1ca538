// Entry point of the model worker. Each feature that runs a model lists its tasks here.
import { constants, getPriority, setPriority } from 'node:os'
import { connect } from '#shared/channel.ts'
import { encoderTasks } from '../features/recognise/model-tasks.ts'
import { deviceTasks } from '../ml/runtime/self-test.ts'

// A model takes every core. At a lower priority it takes them only while the window does not need them.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL))

connect(
  { post: (message) => process.send?.(message), listen: (receive) => process.on('message', receive) },
  { ...deviceTasks, ...encoderTasks },
)
process.on('disconnect', () => process.exit())
