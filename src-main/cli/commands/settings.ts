import { Option } from 'commander'
import { describeWhatIsSent, isThisComputer, type LanguageServer, toBaseAddress } from '#shared/api/language-server.ts'
import { DEVICES, type UserSettings } from '#shared/api/settings.ts'
import { Problem } from '#shared/problem.ts'
import { parsePositiveInteger } from '../options.ts'
import { CliCommand, type CommandSession } from '../session.ts'

interface ServerOptions {
  server?: string | false
  serverModel?: string
  serverSlots?: number
  serverTimeout?: number
}
type Options = Partial<Pick<UserSettings, 'offline' | 'device' | 'contact'>> & ServerOptions & { checkServer?: boolean }

/** The key comes from the environment, since other users of a computer can read a command's arguments. */
async function changeServer({ ask, printNotice, confirm }: CommandSession, options: ServerOptions): Promise<void> {
  if (options.server === false) return void (await ask('server.set', { server: null }))
  const { server: stored } = await ask('settings.read')
  const typedAddress = options.server ?? stored?.address
  if (typedAddress === undefined)
    throw new Problem('No language server is set. Give its address with --server.', 'usage')
  // The engine explains an address that cannot be read.
  const address = toBaseAddress(typedAddress.trim())
  const kept: Partial<LanguageServer> = stored && stored.address === address ? stored : {}
  if (address && !kept.address && !isThisComputer(address)) {
    printNotice(describeWhatIsSent(address))
    if (!(await confirm('Use this server?'))) throw new Problem('The server was not set.')
  }
  const {
    serverModel: model = kept.model,
    serverSlots: slots = kept.slots,
    serverTimeout: timeout = kept.timeout,
  } = options
  await ask('server.set', {
    server: { address: typedAddress, model, slots, timeout, key: process.env.DOCENT_SERVER_KEY },
  })
}

export const settingsCommand = new CliCommand('settings')
  .description('show or change your settings')
  .option('--offline', 'block every download and fetch, and any language server that is not on this computer')
  .option('--no-offline', 'allow downloads that you ask for')
  .option('--contact <address>', 'your email or web address, which Wikimedia asks for with each request')
  .addOption(new Option('--device <name>', 'where models run').choices(['auto', ...DEVICES]))
  .option('--server <url>', 'write with this language server; its key, if any, is read from DOCENT_SERVER_KEY')
  .option('--no-server', 'write with the built-in model, and forget the key')
  .option('--server-model <name>', 'its model, if it has several')
  .option('--server-slots <n>', 'how many requests to send at once (default: 8)', parsePositiveInteger)
  .option('--server-timeout <seconds>', 'how long it may be silent (default: 120)', parsePositiveInteger)
  .option('--check-server', 'try the server, and say whether its model sees pictures')
  .sessionAction(async (session, options: Options) => {
    const { offline: isOffline, device: chosenDevice, contact: givenContact, checkServer, ...serverOptions } = options
    if (Object.keys(serverOptions).length) await changeServer(session, serverOptions)
    const changes = { offline: isOffline, device: chosenDevice, contact: givenContact }
    const { offline, device, contact, server } = await session.ask('settings.change', changes)
    const check = checkServer ? await session.ask('server.check') : undefined
    const lines = [
      `offline\t${offline}`,
      `device\t${device}`,
      `contact\t${contact}`,
      ...(server ? [`server\t${server.address}\t${server.model}`.trimEnd()] : []),
      ...(check ? [`${check.model} answers, and ${check.seesPictures ? 'sees' : 'does not see'} pictures.`] : []),
    ]
    session.print({ offline, device, contact, server, check }, lines.join('\n'))
  })
