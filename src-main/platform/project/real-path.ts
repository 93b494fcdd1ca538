import { realpathSync } from 'node:fs'
import { resolve } from 'node:path'

/**
 * The system's own spelling of a path, with links followed. On Windows a mapped drive becomes its UNC path. Some virtual
 * drives there cannot give one, and the path then stands as it is.
 */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    return resolve(path)
  }
}
