// A model worker with a GPU that passes its trial and then fails.
import { connect } from '#shared/channel.ts'

connect(
  { post: (message) => process.send(message), listen: (receive) => process.on('message', receive) },
  {
    builtInDevices: () => ['webgpu', 'cpu'],
    useAdapter() {},
    keepPreparedWeightsIn() {},
    selfTest: (device) => ({ output: Float32Array.of(1, 2), milliseconds: device === 'cpu' ? 10 : 1 }),
    crashOnGpu: (device) => (device === 'cpu' ? 'done on the CPU' : process.kill(process.pid, 'SIGKILL')),
    crash: () => process.kill(process.pid, 'SIGKILL'),
    quit: () => process.exit(1),
    pid: () => process.pid,
    echo: (value) => value,
  },
)
