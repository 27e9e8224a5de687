import { sentence } from "../../../export/player/script/dom";
import { message, unescaped } from "./advice";
import type { Action, Brief } from "./types";

export { message, sentence };

export const count = (n: number, noun: string): string => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** A name with underscores, as words. */
export const spaced = (name: string): string => sentence(name.replaceAll("_", " "));

export const oneLine = (task: string): string => task.trim().replace(/([^.?!:\s])\s*\n\s*/g, "$1. ");

export const fileName = (path: string): string => path.replace(/.*[\\/]/, "");

/** A text as a search sees it, without case or accents. */
export const folded = (text: string): string =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 59_950) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export const date = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export function ago(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
}

export function cost({ model_calls, tokens }: Brief): string {
  if (model_calls === 0) return "No model calls";
  const total = new Intl.NumberFormat("en", { notation: "compact" }).format(tokens.input + tokens.output);
  return `${count(model_calls, "call")}, ${total} tokens`;
}

const unquoted = new Set(["navigate", "press", "scroll", "wait", "switch_tab", "place_caret"]);

/** Says what an action does, as the terminal does. */
export function describe({ action, target = "", phrase, value = "" }: Action): string {
  const verb = spaced(action);
  const where = phrase ? [`"${phrase}"`, unescaped(target)].filter(Boolean).join(" in ") : unescaped(target);
  const what = value && !unquoted.has(action) ? `"${value}"` : value;
  if (action === "point") return [`Stop before the ${value}`, where].filter(Boolean).join(" on ");
  if (!what || !where) return `${verb} ${where}${what}`.trim();
  if (action === "choose" && where.endsWith(what)) return `${verb} ${where}`;
  if (action === "set") return `${verb} ${where} to ${what}`;
  if (action === "fill") return `${verb} ${where} with ${what}`;
  return `${verb} ${what} in ${where}`;
}

export const explain = (error: unknown): string => message(error instanceof Error ? error.message : String(error));
