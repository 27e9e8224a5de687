// A run's data: as tables where it is rows of plain values, and else as JSON.

import { runPath } from "./api";
import { notice } from "./components";
import { type Child, h } from "./dom";
import { download } from "./download";
import type { JournalEvent, Run } from "./types";
import { count, sentence } from "./words";

type Rows = Record<string, string | number | boolean | null>[];

const mostRows = 500;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const isRows = (value: unknown): value is Rows =>
  Array.isArray(value) &&
  value.every((row) => isObject(row) && Object.values(row).every((cell) => cell === null || typeof cell !== "object"));

/** The journal has the page's order of the columns. An object would put a heading such as 2031 first. */
function columnsOf(rows: Rows, name: string, events: JournalEvent[]): string[] {
  const read = events.filter(({ columns, text }) => columns && (!name || text === name));
  const keys = new Set(rows.flatMap((row) => Object.keys(row)));
  const listed = read.flatMap(({ columns = [] }) => columns).filter((column) => keys.size === 0 || keys.has(column));
  return [...new Set([...listed, ...keys])];
}

function table(rows: Rows, name: string, events: JournalEvent[]): Child {
  const columns = columnsOf(rows, name, events);
  const size =
    rows.length > mostRows ? `The first ${mostRows} of ${count(rows.length, "row")}` : count(rows.length, "row");
  const cell = (row: Rows[number], column: string): HTMLElement =>
    h("td", { dir: "auto" }, Object.hasOwn(row, column) ? String(row[column] ?? "") : "");
  const head = columns.map((column) => h("th", { scope: "col", dir: "auto" }, column));
  const body = rows.slice(0, mostRows).map((row) =>
    h(
      "tr",
      {},
      columns.map((column) => cell(row, column)),
    ),
  );
  const attributes = { role: "group", "aria-label": name ? `The data: ${name}` : "The data", tabindex: 0 };
  return [
    h("p", {}, name && h("b", {}, `${sentence(name)} · `), size),
    columns.length > 0 &&
      h("div.rows", attributes, h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body))),
  ];
}

export function dataCard({ id, data }: Run, events: JournalEvent[]): Child {
  if (data == null) return null;
  const named = isObject(data) ? Object.entries(data) : [["", data] as const];
  const tables = named.flatMap(([name, rows]) => (isRows(rows) ? [{ name, rows }] : []));
  const file = (format: string, label: string): HTMLElement => download(runPath(id, `/data/${format}`), label);
  if (tables.length === 0 || tables.length < named.length) {
    const json = h("pre", {}, JSON.stringify(data, null, 2));
    return notice(
      "accent",
      "list",
      "Data",
      h("div.passage", { role: "group", "aria-label": "The data", tabindex: 0 }, json),
      h("div.buttons", {}, file("json", "Data as JSON")),
    );
  }
  // A CSV file holds one table, and a workbook has a sheet for each.
  const files = [tables.length === 1 && file("csv", "CSV"), file("xlsx", "Excel"), file("json", "JSON")];
  return notice(
    "accent",
    "list",
    "Data",
    tables.map(({ name, rows }) => table(rows, name, events)),
    h("div.buttons", { role: "group", "aria-label": "Download" }, files),
  );
}
