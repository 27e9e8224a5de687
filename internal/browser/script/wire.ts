// A snapshot's items as two flat lists, which cross to Go several times faster than a tree of objects. wire.go reads them.

import type { Item } from "./item";

export interface Wire {
  /** For each item: id, depth, role, state, box, and which details it has; then the level and the lengths of its lists, if any. */
  numbers: number[];
  texts: string[];
  roles: string[];
}

export function flatten(items: Item[]): Wire {
  const numbers: number[] = [];
  const texts: string[] = [];
  const roles = new Map<string, number>();
  const text = (value: string | undefined, bit: number): number => {
    if (!value) return 0;
    texts.push(value);
    return bit;
  };
  const list = (values: string[] | undefined, bit: number): number => {
    if (!values) return 0;
    numbers.push(values.length);
    for (const value of values) texts.push(value);
    return bit;
  };
  const add = (item: Item, depth: number): void => {
    if (!roles.has(item.role)) roles.set(item.role, roles.size);
    const [x, y, width, height] = item.box;
    const details = numbers.push(item.id, depth, roles.get(item.role) ?? 0, item.state, x, y, width, height, 0) - 1;
    if (item.level) numbers.push(item.level | 0);
    const present =
      (item.level ? 1 : 0) |
      text(item.name, 2) |
      text(item.text, 4) |
      text(item.value, 8) |
      text(item.type, 16) |
      text(item.href, 32) |
      text(item.hints, 64) |
      text(item.testID, 128) |
      list(item.aliases, 256) |
      list(item.options, 512) |
      list(item.optionLabels, 1024) |
      list(item.optionValues, 2048) |
      list(item.notation, 4096);
    numbers[details] = present;
    if (item.children) for (const child of joined(item.children)) add(child, depth + 1);
  };
  for (const item of joined(items)) add(item, 0);
  return { numbers, texts, roles: [...roles.keys()] };
}

/** Makes one reference of cached subtrees that follow one another and have moved alike. Its width counts them. */
function joined(items: Item[]): Item[] {
  if (!items.some((item) => item.role === "cached")) return items;
  const runs: Item[] = [];
  for (const item of items) {
    const run = runs.at(-1);
    const follows = item.role === "cached" && run?.role === "cached" && run.id + run.box[2] === item.id;
    if (follows && run.state === item.state && run.box[0] === item.box[0] && run.box[1] === item.box[1]) run.box[2]++;
    else runs.push(item);
  }
  return runs;
}
