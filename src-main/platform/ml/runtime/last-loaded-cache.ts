// Keeps loaded models for the next call, and closes those that have been idle longest when memory runs short.

interface Entry {
  key: string
  loaded: { close(): Promise<void> }
}

/**
 * Before a load, models are closed until the process is under this. A look at a picture needs the most at once, and is
 * just under it when it comes to the last of its four models.
 */
const MAX_BYTES_BEFORE_LOAD = 1.3e9

/** The idlest first. */
const open = new Set<Entry>()

async function close(entry: Entry): Promise<void> {
  if (open.delete(entry)) await entry.loaded.close()
}

/** The latest is spared, since the task that is loading may hold it. */
async function makeRoom(): Promise<void> {
  for (const entry of [...open].slice(0, -1)) if (process.memoryUsage.rss() > MAX_BYTES_BEFORE_LOAD) await close(entry)
}

/** A cache of one entry. Asking for a different key closes the old entry and loads a new entry. */
export function createLastLoadedCache<Loaded extends Entry['loaded']>() {
  let last: (Entry & { loaded: Loaded }) | undefined
  return async (key: unknown, load: () => Promise<Loaded>): Promise<Loaded> => {
    if (last?.key !== JSON.stringify(key) || !open.has(last)) {
      if (last) await close(last)
      await makeRoom()
      last = { key: JSON.stringify(key), loaded: await load() }
    }
    open.delete(last)
    open.add(last)
    return last.loaded
  }
}
