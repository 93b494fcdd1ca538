import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { app } from 'electron'

/**
 * The command that runs one of Docent's scripts in plain Node. An installed app bundles its own Node. In development,
 * the launcher passes one in `DOCENT_NODE`, as a JSON array of the executable and its flags.
 */
export function nodeCommand(script: string) {
  const bundledNode = [
    join(process.resourcesPath, 'node/bin/node'),
    '--disable-warning=ExperimentalWarning',
    '--max-semi-space-size=4',
  ]
  const [node = 'node', ...flags] = app.isPackaged
    ? bundledNode
    : (JSON.parse(process.env.DOCENT_NODE ?? '[]') as string[])
  const env = { NODE_COMPILE_CACHE: join(app.getPath('userData'), 'compiled'), ...process.env }
  return { node, args: [...flags, join(app.getAppPath(), script)], env }
}

/** Runs the CLI and exits if `--command-line` is given. An AppImage has only one executable, so it needs this route. */
export function runCommandLineIfAsked(): void {
  const flagIndex = process.argv.indexOf('--command-line')
  if (flagIndex < 0) return
  const { node, args, env } = nodeCommand('src-main/cli/main.ts')
  const { status } = spawnSync(node, [...args, ...process.argv.slice(flagIndex + 1)], { stdio: 'inherit', env })
  process.exit(status ?? 1)
}
