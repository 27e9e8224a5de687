// Reads and restores an origin's IndexedDB. The shapes are those of package storagestate.

import { decode, type Encoded, encode, isPlain } from "./values";

export { storage } from "./storage";

interface KeyPaths {
  keyPath?: string;
  keyPathArray?: string[];
}

interface Row {
  key?: unknown;
  keyEncoded?: Encoded;
  value?: unknown;
  valueEncoded?: Encoded;
}

interface Store extends KeyPaths {
  name: string;
  autoIncrement: boolean;
  indexes: (KeyPaths & { name: string; multiEntry: boolean; unique: boolean })[];
  records: Row[];
}

interface Database {
  name: string;
  version: number;
  stores: Store[];
}

/** What is left of a database's allowance, and whether a record had to be passed over. */
interface Tally {
  bytes: number;
  partial: boolean;
}

const result = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const pathsOf = ({ keyPath }: IDBObjectStore | IDBIndex): KeyPaths =>
  Array.isArray(keyPath) ? { keyPathArray: keyPath } : { keyPath: keyPath ?? undefined };

/** Returns the databases of up to limit bytes each, and the names of those that are too large or lack a record. */
export async function read(limit: number): Promise<{ databases: Database[]; large: string[]; partial: string[] }> {
  const found = { databases: [] as Database[], large: [] as string[], partial: [] as string[] };
  for (const { name = "" } of await indexedDB.databases()) {
    const opening = indexedDB.open(name);
    // It has been deleted meanwhile, and reading must not bring it back.
    opening.onupgradeneeded = () => opening.transaction?.abort();
    const db = await result(opening);
    db.onversionchange = () => db.close();
    try {
      const tally = { bytes: limit, partial: false };
      const stores: Store[] = [];
      for (const store of db.objectStoreNames) stores.push(await readStore(db, store, tally));
      if (tally.bytes < 0) found.large.push(name);
      else found.databases.push({ name, version: db.version, stores });
      if (tally.partial) found.partial.push(name);
    } finally {
      db.close();
    }
  }
  return found;
}

async function readStore(db: IDBDatabase, name: string, tally: Tally): Promise<Store> {
  const open = (): IDBObjectStore => db.transaction(name).objectStore(name);
  const shape = open();
  const indexes = [...shape.indexNames]
    .map((index) => shape.index(index))
    .map((index) => ({ name: index.name, ...pathsOf(index), multiEntry: index.multiEntry, unique: index.unique }));
  const records: Row[] = [];
  // A page at a time, so that a huge store is given up early.
  const pageSize = 200;
  for (let rest: IDBKeyRange | undefined, more = true; more && tally.bytes >= 0; ) {
    const store = open();
    const [keys, values] = await Promise.all([
      result(store.getAllKeys(rest, pageSize)),
      result(store.getAll(rest, pageSize)),
    ]);
    for (let at = 0; at < keys.length && tally.bytes >= 0; at++) {
      const row = await rowOf(shape.keyPath === null ? keys[at] : undefined, values[at]).catch(() => undefined);
      if (row) records.push(row);
      tally.partial ||= !row;
      tally.bytes -= JSON.stringify(row ?? null).length;
    }
    more = keys.length === pageSize;
    if (more) rest = IDBKeyRange.lowerBound(keys.at(-1), true);
  }
  return { name, autoIncrement: shape.autoIncrement, ...pathsOf(shape), indexes, records };
}

async function rowOf(key: IDBValidKey | undefined, value: unknown): Promise<Row> {
  return {
    ...(key === undefined || isPlain(key) ? { key } : { keyEncoded: await encode(key) }),
    ...(isPlain(value) ? { value } : { valueEncoded: await encode(value) }),
  };
}

/** Makes each database in one transaction, so that it is there whole or not at all. */
export async function restore(databases: Database[]): Promise<void> {
  for (const { name, version, stores } of databases) {
    // A transaction does not outlast a wait, so the values are made first.
    const contents = await Promise.all(stores.map((store) => Promise.all(store.records.map(entryOf))));
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      for (const [at, store] of stores.entries()) create(opening.result, store, contents[at] ?? []);
    };
    (await result(opening)).close();
  }
}

type Entry = [value: unknown, key: IDBValidKey | undefined];

async function entryOf(row: Row): Promise<Entry> {
  const key = "key" in row ? row.key : await decode(row.keyEncoded);
  return ["value" in row ? row.value : await decode(row.valueEncoded), key as IDBValidKey | undefined];
}

function create(db: IDBDatabase, shape: Store, entries: Entry[]): void {
  const keyPath = shape.keyPathArray ?? shape.keyPath;
  const store = db.createObjectStore(shape.name, { keyPath, autoIncrement: shape.autoIncrement });
  for (const { name, multiEntry, unique, ...paths } of shape.indexes) {
    store.createIndex(name, paths.keyPathArray ?? paths.keyPath ?? "", { multiEntry, unique });
  }
  for (const [value, key] of entries) {
    // Two runs may each have added a record that a unique index allows only one of.
    store.put(value, keyPath === undefined ? key : undefined).onerror = (event) => {
      event.preventDefault();
      event.stopPropagation();
    };
  }
}
