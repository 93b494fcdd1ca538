// Folders in which a database is at risk, because another program copies or serves its files while they change.
import { existsSync, statfsSync } from 'node:fs'
import { realPath } from './real-path.ts'

/** A folder named after a sync service, with an optional suffix: `Dropbox`, `OneDrive - Museum`, `Dropbox (Team)`. */
const SYNCED_FOLDER =
  /[/\\](Dropbox|OneDrive|Google ?Drive|My Drive|iCloud ?Drive|Mobile Documents|CloudStorage|Nextcloud|ownCloud|Box(?: Sync)?)(?: [-(][^/\\]*)?[/\\]/i

/** The statfs magic numbers of NFS, SMB, CIFS, SMB 2 and AFS on Linux. */
const NETWORK_FILE_SYSTEMS = [0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x5346414f]

export function riskyLocationWarning(folder: string): string | null {
  if (!existsSync(folder)) return `${folder} is no longer there. Connect its drive, or open it where it is now.`
  const path = realPath(folder)
  const isNetworkDrive =
    path.startsWith('\\\\') || (process.platform === 'linux' && NETWORK_FILE_SYSTEMS.includes(statfsSync(path).type))
  const service = SYNCED_FOLDER.exec(path)?.[1]
  const location = isNetworkDrive ? 'on a network drive' : service && `in a folder that ${service} syncs`
  return location
    ? `${folder} is ${location}, which can damage it. Move it to this computer’s own disk, and keep a backup there instead.`
    : null
}
