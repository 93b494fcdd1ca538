// Every npm script starts here. It is plain JavaScript for Node 20, and does whatever set-up its task lacks.
import { join } from 'node:path'
import { findElectron, hasDisplay, isRoot, requireSystemPackages } from './electron.mjs'
import { withInstalled } from './installers/trial.mjs'
import { findLlamaServer } from './llama-server.mjs'
import { installPackages, useSuitableNode } from './node.mjs'
import { attempt, foreground, ROOT, say } from './processes.mjs'
import { assembleForWindows, runUnderWine } from './wine.mjs'

const TOOL_SCRIPTS = {
  'electron-vite': 'electron-vite/bin/electron-vite.js',
  vitest: 'vitest/vitest.mjs',
  eslint: 'eslint/bin/eslint.js',
  prettier: 'prettier/bin/prettier.cjs',
  'vue-tsc': 'vue-tsc/bin/vue-tsc.js',
  depcruise: 'dependency-cruiser/bin/dependency-cruiser.mjs',
  knip: 'knip/bin/knip.js',
}

function tasksFor({ node, flags }) {
  const tool = (name, ...args) => [join(ROOT, 'node_modules', TOOL_SCRIPTS[name]), ...args]
  // npm moves to the package's folder; paths on the command line are meant from where the user stood.
  const here = { cwd: process.env.INIT_CWD ?? process.cwd() }
  const docent = (args) => foreground(node, [...flags, join(ROOT, 'src-main/cli/main.ts'), ...args], here)

  function prepareWindow() {
    const electron = findElectron(node)
    requireSystemPackages(electron)
    if (!attempt(node, tool('electron-vite', 'build', '--logLevel', 'warn'))) throw new Error('The build failed.')
    process.env.DOCENT_ELECTRON = electron
    // Some editors' terminals set this, and Electron would then start as a bare Node.
    delete process.env.ELECTRON_RUN_AS_NODE
    return electron
  }

  function withDisplay(args, options) {
    if (hasDisplay()) return foreground(node, args, options)
    const screen = ['--auto-servernum', '--server-args=-screen 0 1600x1000x24']
    return foreground('xvfb-run', [...screen, node, ...args], options)
  }

  function makePackages(targets) {
    prepareWindow()
    return foreground(node, [join(ROOT, 'build/installers/make.mjs'), ...targets])
  }

  /** Runs every check, so that one pass shows all that is wrong. */
  async function all(...checks) {
    let code = 0
    for (const check of checks) code = (await foreground(node, check)) || code
    return code
  }

  return {
    docent,
    start(args) {
      if (hasDisplay()) return foreground(prepareWindow(), [...(isRoot() ? ['--no-sandbox'] : []), ROOT, ...args], here)
      say('There is no display to open the window on. Running the demo instead.')
      return docent(['demo'])
    },
    test: (args) => foreground(node, tool('vitest', 'run', '--project=engine', ...args)),
    'test:slow'(args) {
      prepareWindow()
      return withDisplay(tool('vitest', 'run', '--project=slow', '--project=window', '--tags-filter=!long', ...args))
    },
    // Two test files at once would both download the same models.
    'test:real': (args) =>
      foreground(
        node,
        tool('vitest', 'run', '--project=real', '--no-file-parallelism', '--tags-filter=!long', ...args),
      ),
    async 'test:long'(args) {
      prepareWindow()
      process.env.DOCENT_LLAMA_SERVER = findLlamaServer()
      const long = (...options) => tool('vitest', 'run', '--tags-filter=long', '--passWithNoTests', ...options, ...args)
      return all(long('--project=slow', '--project=installs'), long('--project=real', '--no-file-parallelism'))
    },
    package: makePackages,
    /** The arguments choose among the window's tests. */
    async 'test:packages'(args) {
      // Whoever runs these may not be able to write in the checkout.
      const windows = tool('vitest', 'run', '--project=window', '--configLoader=native', '--no-cache', ...args)
      const code = (await makePackages(['dir'])) || (await withInstalled((options) => withDisplay(windows, options)))
      return (await foreground(node, tool('vitest', 'run', '--project=installs', '--tags-filter=!long'))) || code
    },
    /** The arguments choose among the engine's tests. */
    async 'test:wine'(args) {
      assembleForWindows(node)
      const { code, stdout, stderr } = runUnderWine([
        'node_modules/vitest/vitest.mjs',
        'run',
        '--project=engine',
        ...args,
      ])
      console.log(stdout + stderr)
      return (await foreground(node, tool('vitest', 'run', '--project=wine'))) || code
    },
    bench(args) {
      const command = [...flags, join(ROOT, 'test/bench/main.ts'), ...args]
      if (!['judging', 'large', 'million', 'memory', 'documents', 'reading'].some((name) => args.includes(name)))
        return foreground(node, command, here)
      prepareWindow()
      return withDisplay(command)
    },
    screenshots() {
      prepareWindow()
      return withDisplay([...flags, join(ROOT, 'test/bench/screenshots.ts')])
    },
    format: () => all(tool('prettier', '--write', '--log-level=warn', '.')),
    lint: () =>
      all(
        tool('eslint', '--max-warnings=0', '.'),
        tool('prettier', '--check', '.'),
        tool('depcruise', 'src-main', 'src-renderer', 'src-shared'),
        tool('knip'),
      ),
    typecheck: () => all(...['.', 'src-renderer', 'src-shared'].map((project) => tool('vue-tsc', '-p', project))),
  }
}

try {
  const [task, ...args] = process.argv.slice(2)
  const runtime = useSuitableNode()
  installPackages(runtime.node)
  process.exitCode = await tasksFor(runtime)[task](args)
} catch (error) {
  say(error.message)
  process.exitCode = 1
}
