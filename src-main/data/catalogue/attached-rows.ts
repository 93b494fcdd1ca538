// The rows of other tables that belong to a work, apart from its pictures: texts, judgements, corrections and so on.
// Removing, merging and undoing move them from one work to another.
import { type Database, sql } from '#platform/project/database.ts'
import { errorCodeOf } from '#platform/project/file-problem.ts'

/**
 * A row without its `id` and `work`, so that it can be attached to any work. On a text, `returned` is 1 if it has been
 * exported back to the museum's system.
 */
export type AttachedRow = Record<string, string | number | null>
/** Keyed by table name, with the oldest row first. */
export type AttachedRows = Record<string, AttachedRow[]>

/** The tables with a foreign key to `works`. They are read from the schema, so a new table is included automatically. */
function listWorkTables(db: Database): string[] {
  const query = `SELECT child.name FROM sqlite_schema AS child, pragma_foreign_key_list(child.name) AS link
    WHERE child.type = 'table' AND link."table" = 'works' AND child.name != 'pictures'`
  return sql<string>(db, query).pluck().all()
}

function readRows(db: Database, table: string, work: string): AttachedRow[] {
  const returnedColumn = table === 'texts' ? ', id IN (SELECT text FROM returned) AS returned' : ''
  const rows = sql<AttachedRow>(db, `SELECT * ${returnedColumn} FROM ${table} WHERE work = ?`).all(work)
  return rows.sort((a, b) => Number(a.id ?? 0) - Number(b.id ?? 0)).map(({ id, work, ...row }) => row)
}

export function readAttachedRows(db: Database, work: string): AttachedRows {
  const tables = listWorkTables(db).map((table) => [table, readRows(db, table, work)] as const)
  return Object.fromEntries(tables.filter(([, rows]) => rows.length))
}

/** Returns the rows that were inserted. A row that the work already has, or whose campaign or set was removed, is skipped. */
export function attachRows(db: Database, work: string, rows: AttachedRows): AttachedRows {
  function insert(table: string, { returned, ...row }: AttachedRow): boolean {
    const columns = Object.keys(row)
    const statement = `INSERT OR IGNORE INTO ${table} (work, ${columns.join(', ')}) VALUES (?${', ?'.repeat(columns.length)})`
    try {
      const { changes, lastInsertRowid } = sql(db, statement).run(work, Object.values(row))
      if (changes && returned) sql(db, 'INSERT INTO returned VALUES (?)').run(lastInsertRowid)
      return changes > 0
    } catch (error) {
      if (errorCodeOf(error) === 'SQLITE_CONSTRAINT_FOREIGNKEY') return false
      throw error
    }
  }
  return Object.fromEntries(
    Object.entries(rows).map(([table, tableRows]) => [table, tableRows.filter((row) => insert(table, row))]),
  )
}

/**
 * Deletes the rows. Listing the work in the table `detaching` suspends the triggers that make texts and judgements append-only, so the caller must
 * save the rows in an undo step.
 */
export function detachRows(db: Database, work: string, rows: AttachedRows): void {
  sql(db, 'INSERT INTO detaching VALUES (?)').run(work)
  for (const [table, tableRows] of Object.entries(rows)) {
    for (const { returned, ...row } of tableRows) {
      const matchesRow = ['work', ...Object.keys(row)].map((column) => `${column} IS ?`).join(' AND ')
      const values = [work, ...Object.values(row)]
      // When two rows are identical, the later one is the copy that a merge added.
      const latest = `(SELECT max(rowid) FROM ${table} WHERE ${matchesRow})`
      if (table === 'texts') sql(db, `DELETE FROM returned WHERE text = ${latest}`).run(values)
      const mayRepeat = [
        'texts',
        'corrections',
        'topic_sentences',
        'fact_decisions',
        'work_notes',
        'link_decisions',
        'comments',
      ].includes(table)
      sql(db, `DELETE FROM ${table} WHERE ${mayRepeat ? `rowid = ${latest}` : matchesRow}`).run(values)
    }
  }
  sql(db, 'DELETE FROM detaching').run()
}
