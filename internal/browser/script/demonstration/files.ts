// Files that the person gives to the page. A script knows only their names, and the debugger their paths.

import { act, type Point } from "./report";

/** The latest files, by their names. */
const given = new Map<string, File[]>();
const reported = new WeakSet<File>();

export function reportFiles(target: Element | null, files = filesOf(target), at?: Point): void {
  if (files.every((file) => reported.has(file))) return;
  for (const file of files) reported.add(file);
  const names = files.map((file) => file.name).join("\n");
  given.set(names, files);
  act("upload", target, { text: names, at });
}

function filesOf(input: Element | null): File[] {
  return input instanceof HTMLInputElement ? [...(input.files ?? [])] : [];
}

export function filesNamed(names: string): File[] {
  return given.get(names) ?? [];
}

/** Follows an input that has asked for files. One that is in no document sends the window no events. */
export function awaitFiles(input: HTMLInputElement): void {
  input.addEventListener("input", () => reportFiles(input), { once: true });
  reportFiles(input);
}
