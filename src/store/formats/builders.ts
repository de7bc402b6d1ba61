import { type ColumnDataType, type SqlBool, sql } from 'kysely';
import type { Db } from '../bulk.ts';

/** A column's type; a final `?` lets it be null, and `serial` is a key that is never used twice. */
type Column = ColumnDataType | `${'text' | 'bigint' | 'integer'}?`;

export async function createTable(db: Db, name: string, key: string[], columns: Record<string, Column>): Promise<void> {
  let table = db.schema.createTable(name);
  for (const [column, type] of Object.entries(columns)) {
    if (type === 'serial') table = table.addColumn(column, 'integer', (c) => c.primaryKey().autoIncrement());
    else if (type.endsWith('?')) table = table.addColumn(column, type.slice(0, -1) as ColumnDataType);
    else table = table.addColumn(column, type as ColumnDataType, (c) => c.notNull());
  }
  if (key.length > 0) table = table.addPrimaryKeyConstraint(`${name}_key`, key as never[]);
  await table.execute();
}

export async function createIndex(
  db: Db,
  table: string,
  columns: string[],
  options: { unique?: true; where?: string } = {},
): Promise<void> {
  const name = [table, ...columns].join('_').replaceAll(' ', '_');
  let index = db.schema.createIndex(name).on(table).columns(columns);
  if (options.unique) index = index.unique();
  if (options.where) index = index.where(sql.raw<SqlBool>(options.where));
  await index.execute();
}
