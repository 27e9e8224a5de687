// Writes what IndexedDB can hold as JSON, and reads it back. The tags are those of Playwright's storage
// state; "blob", "view" and "key" are ours, for values that it has none for.

export type Encoded = string | number | boolean | Tagged;

interface Tagged {
  v?: string;
  bi?: string;
  d?: string | null;
  u?: string;
  r?: { p: string; f: string };
  e?: { n: string; m: string; s: string };
  ab?: { b: string };
  ta?: { b: string; k: keyof typeof arrays };
  a?: Encoded[];
  s?: Encoded[];
  o?: { k: string; v: Encoded }[];
  m?: { k: Encoded; v: Encoded }[];
  /** A container has an id, by which a later ref means that same one. */
  id?: number;
  ref?: number;
  view?: string;
  blob?: { b: string; type: string; name?: string; lastModified?: number };
  key?: { jwk: JsonWebKey; algorithm: Encoded; usages: KeyUsage[] };
}

const arrays = {
  i8: Int8Array,
  ui8: Uint8Array,
  ui8c: Uint8ClampedArray,
  i16: Int16Array,
  ui16: Uint16Array,
  i32: Int32Array,
  ui32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
  bi64: BigInt64Array,
  bui64: BigUint64Array,
};

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;

const isScalar = (value: unknown): value is string | number | boolean =>
  typeof value === "string" || typeof value === "boolean" || (Number.isFinite(value) && !Object.is(value, -0));

/** Whether JSON holds the value as it is. */
export function isPlain(value: unknown, seen = new Set<unknown>()): boolean {
  if (value === null || isScalar(value)) return true;
  if (seen.has(value) || !(Array.isArray(value) || isObject(value))) return false;
  seen.add(value);
  return (Array.isArray(value) ? [...value] : Object.values(value)).every((part) => isPlain(part, seen));
}

function toBase64(buffer: ArrayBufferLike, offset?: number, length?: number): string {
  const bytes = new Uint8Array(buffer, offset, length);
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(text);
}

const fromBase64 = (text: string): ArrayBuffer => Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer;

async function inTurn<T, R>(parts: Iterable<T>, convert: (part: T) => Promise<R>): Promise<R[]> {
  const converted: R[] = [];
  for (const part of parts) converted.push(await convert(part));
  return converted;
}

/** It throws for what cannot leave the browser, such as a key that is not extractable. */
export async function encode(value: unknown, ids = new Map<unknown, number>()): Promise<Encoded> {
  if (isScalar(value)) return value;
  if (typeof value === "bigint") return { bi: String(value) };
  if (typeof value !== "object" || value === null) return { v: Object.is(value, -0) ? "-0" : String(value) };
  if (ids.has(value)) return { ref: ids.get(value) };
  if (!(Array.isArray(value) || value instanceof Set || value instanceof Map || isObject(value))) return leaf(value);
  const id = ids.size + 1;
  ids.set(value, id);
  const inner = (part: unknown): Promise<Encoded> => encode(part, ids);
  if (Array.isArray(value)) return { a: await inTurn(value, inner), id };
  if (value instanceof Set) return { s: await inTurn(value, inner), id };
  if (value instanceof Map) {
    return { m: await inTurn(value, async ([k, v]) => ({ k: await inner(k), v: await inner(v) })), id };
  }
  return { o: await inTurn(Object.entries(value), async ([k, v]) => ({ k, v: await inner(v) })), id };
}

async function leaf(value: object): Promise<Tagged> {
  if (value instanceof Date) return { d: value.toJSON() };
  if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
  if (value instanceof Error) return { e: { n: value.name, m: value.message, s: value.stack ?? "" } };
  if (value instanceof ArrayBuffer) return { ab: { b: toBase64(value) } };
  if (ArrayBuffer.isView(value)) {
    const b = toBase64(value.buffer, value.byteOffset, value.byteLength);
    const k = (Object.keys(arrays) as (keyof typeof arrays)[]).find((kind) => value instanceof arrays[kind]);
    if (k) return { ta: { b, k } };
    if (value instanceof DataView) return { view: b };
  }
  if (value instanceof Blob) {
    const file = value instanceof File ? { name: value.name, lastModified: value.lastModified } : {};
    return { blob: { b: toBase64(await value.arrayBuffer()), type: value.type, ...file } };
  }
  if (isSecureContext && value instanceof CryptoKey) {
    const jwk = await crypto.subtle.exportKey("jwk", value);
    return { key: { jwk, algorithm: await encode(value.algorithm), usages: value.usages } };
  }
  throw new TypeError("the value cannot be written down");
}

export async function decode(x: Encoded | null | undefined, made = new Map<unknown, unknown>()): Promise<unknown> {
  if (typeof x !== "object" || x === null) return x;
  const inner = (part: Encoded): Promise<unknown> => decode(part, made);
  const fill = async <C, P>(container: C, parts: P[], add: (into: C, part: P) => Promise<unknown>): Promise<C> => {
    made.set(x.id, container);
    await inTurn(parts, (part) => add(container, part));
    return container;
  };
  if (x.ref !== undefined) return made.get(x.ref);
  if (x.a) return fill<unknown[], Encoded>([], x.a, async (list, v) => list.push(await inner(v)));
  if (x.s) return fill(new Set(), x.s, async (set, v) => set.add(await inner(v)));
  if (x.m) return fill(new Map(), x.m, async (map, { k, v }) => map.set(await inner(k), await inner(v)));
  if (x.o) {
    // Assigning would take a member named __proto__ for the prototype.
    const member = { enumerable: true, writable: true, configurable: true };
    return fill({}, x.o, async (object, { k, v }) =>
      Object.defineProperty(object, k, { ...member, value: await inner(v) }),
    );
  }
  return fromLeaf(x);
}

async function fromLeaf(x: Tagged): Promise<unknown> {
  if (x.v === "undefined") return undefined;
  if (x.v !== undefined) return x.v === "null" ? null : Number(x.v);
  if (x.bi !== undefined) return BigInt(x.bi);
  if (x.d !== undefined) return new Date(x.d ?? Number.NaN);
  if (x.r) return new RegExp(x.r.p, x.r.f);
  if (x.e) return Object.assign(new Error(x.e.m), { name: x.e.n, stack: x.e.s });
  if (x.ab) return fromBase64(x.ab.b);
  if (x.ta) return new arrays[x.ta.k](fromBase64(x.ta.b));
  if (x.view !== undefined) return new DataView(fromBase64(x.view));
  if (x.blob) {
    const { b, name, ...options } = x.blob;
    return name === undefined ? new Blob([fromBase64(b)], options) : new File([fromBase64(b)], name, options);
  }
  if (x.key) {
    return crypto.subtle.importKey("jwk", x.key.jwk, (await decode(x.key.algorithm)) as Algorithm, true, x.key.usages);
  }
  return x.u;
}
