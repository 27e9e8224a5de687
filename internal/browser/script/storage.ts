// Reads and restores an origin's web storage, which is where many apps keep their sign-in.

type Entries = [key: string, value: string][];

interface Stored {
  origin: string;
  local: Entries | null;
  session: Entries | null;
}

/** It only says whether there are databases, which take longer to read. */
export async function storage(): Promise<Stored & { indexed: boolean }> {
  const entries = (store: Storage): Entries =>
    Array.from({ length: store.length }, (_, at) => store.key(at) ?? "").map((key) => [key, store.getItem(key) ?? ""]);
  const indexed = (await indexedDB.databases()).length > 0;
  return { origin: location.origin, local: entries(localStorage), session: entries(sessionStorage), indexed };
}

export function seed({ origin, local, session }: Stored): void {
  if (location.origin !== origin || window !== top) return;
  for (const [key, value] of local ?? []) localStorage.setItem(key, value);
  for (const [key, value] of session ?? []) sessionStorage.setItem(key, value);
}
