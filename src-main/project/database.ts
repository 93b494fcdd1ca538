import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { Problem } from '#shared/problem.ts'

export type Database = Sqlite.Database

interface Options {
  /** A folder of `001-name.sql` files. The database's `user_version` is how many of them it has run. */
  migrations: string
  readonly?: boolean
  /** Set for what people made: a commit has reached the disk, and a migration is preceded by a backup. */
  precious?: boolean
}

/** Opens a SQLite file, creating it if need be, and brings it to the current format. */
export function openDatabase(file: string, { migrations, readonly = false, precious = false }: Options): Database {
  const db = new Sqlite(file, { readonly, timeout: 15_000 })
  try {
    const steps = readdirSync(migrations).sort()
    const pending = steps.slice(versionOf(db))
    const read = (step: string) => readFileSync(join(migrations, step), 'utf8')
    if (versionOf(db) > steps.length) {
      throw new Problem(`${file} was written by a newer release of Docent. Update Docent to open it.`)
    }
    if (readonly) return pending.length ? upgradedCopy(db, pending.map(read)) : db
    db.pragma('journal_mode = WAL')
    db.pragma(`synchronous = ${precious ? 'FULL' : 'NORMAL'}`)
    db.pragma('foreign_keys = ON')
    for (const step of pending) {
      if (precious && versionOf(db) > 0) backUp(db)
      migrate(db, steps.indexOf(step), read(step))
    }
    return db
  } catch (error) {
    db.close()
    throw error
  }
}

function versionOf(db: Database): number {
  return db.pragma('user_version', { simple: true }) as number
}

function migrate(db: Database, from: number, sql: string): void {
  const step = db.transaction(() => {
    // Two programs may start at once on a shared file: the second finds the step done.
    if (versionOf(db) !== from) return
    db.exec(sql)
    db.pragma(`user_version = ${from + 1}`)
  })
  step.immediate()
}

/** A file of an older format that may not be written to is read through a copy in memory. */
function upgradedCopy(db: Database, steps: string[]): Database {
  // These two bytes of the header say "no write-ahead log", which a database in memory cannot have.
  const copy = new Sqlite(db.serialize().fill(1, 18, 20))
  db.close()
  for (const step of steps) migrate(copy, versionOf(copy), step)
  copy.pragma('query_only = ON')
  return copy
}

function backUp(db: Database): void {
  const copy = join(dirname(db.name), 'backups', `format-${versionOf(db)}.db`)
  mkdirSync(dirname(copy), { recursive: true })
  rmSync(copy, { force: true })
  db.prepare('VACUUM INTO ?').run(copy)
}

const prepared = new WeakMap<Database, Map<string, Sqlite.Statement>>()

/** A prepared statement with typed rows, compiled once for each connection. */
export function sql<Row = never>(db: Database, text: string): Sqlite.Statement<unknown[], Row> {
  const statements = prepared.get(db) ?? new Map<string, Sqlite.Statement>()
  prepared.set(db, statements)
  const statement = statements.get(text) ?? db.prepare(text)
  statements.set(text, statement)
  return statement as Sqlite.Statement<unknown[], Row>
}

/** A user's word as an FTS5 string, in which no character is an operator. */
export function ftsTerm(word: string): string {
  return `"${word.replaceAll('"', '""')}"`
}
