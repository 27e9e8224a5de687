// Runs a flow for each row of a table, and shows what came of the rows.

import { get, RequestError, send } from "./api";
import { badge, button, FieldError, field, form, nameOf, notice, type State, sign, when } from "./components";
import { type Child, every, h, update } from "./dom";
import { download } from "./download";
import { icon } from "./icons";
import { base64, type Flow, flowPath, variablesOf } from "./library";
import { attempt } from "./overlays";
import { go, type Visit } from "./router";
import { count, message } from "./words";

interface Batch {
  id: string;
  filename: string;
  started: string;
  status: "running" | "stopping" | "ended";
  error?: string;
}

interface BatchRow {
  line: number;
  cells: string[];
  outcome: State | "not run";
  answer?: string;
  error?: string;
  run?: string;
  earlier?: boolean;
}

interface Results extends Batch {
  columns: string[];
  rows: BatchRow[];
}

const mostRows = 500;

/** What the server asks when a table can be read in two ways. */
const questions = {
  dates: ["Order of the dates", ["dmy", "The day comes first"], ["mdy", "The month comes first"]],
  similar: [
    "Rows that resemble earlier ones",
    ["new", "They are new: run them"],
    ["same", "They are done: leave them"],
  ],
} as const;

const inFormTerms = (text: string): string =>
  text
    .replace(/give "dates": "dmy" or "mdy"/, "choose the order of the dates")
    .replace(/leave out "dates"/, "choose the other order")
    .replace(/give "similar".*/, "say above what such rows are")
    .replace(/use (--force|"force": true) to do (every row anew|the whole task)/, "tick Do every row again");

function question([label, ...answers]: (typeof questions)[keyof typeof questions]) {
  const choices = [["", "Choose…"], ...answers].map(([value, name]) => h("option", { value }, name));
  const select = h("select", {}, choices);
  return { select, element: h("label.field", { hidden: true }, h("span", {}, label), select) };
}

function earlier(flow: Flow, batches: Batch[]): Child {
  const items = batches.map(({ id, filename, started, status }) =>
    h(
      "li",
      {},
      status === "ended" ? h("span.sign", { "data-tone": "muted" }, icon("file")) : sign("running"),
      h("div.words", {}, h("a", { href: `/flows/${flow.id}/table/${id}`, "data-row": true }, filename)),
      h("p.lately", {}, when(started)),
    ),
  );
  return items.length > 0 && h("section.earlier", {}, h("h2", {}, "Earlier tables"), h("ol.runs", {}, items));
}

export async function tableTab(flow: Flow, { signal }: Visit): Promise<Child> {
  const { batches } = await get<{ batches: Batch[] }>(flowPath(flow.id, "/batches"), signal);
  const names = flow.variables.map(({ name }) => name);
  const columns = names.filter((name) => !name.startsWith("secret."));
  if (columns.length === 0) {
    const text = "The flow has no variable for a table to fill. Under Edit, turn a value into one.";
    return [h("p.lately", {}, text), earlier(flow, batches)];
  }
  const chooser = h("input", { type: "file", required: true, accept: ".csv,.tsv,.txt,.xlsx,.jsonl,.json" });
  const variables = variablesOf(flow, {});
  for (const input of variables.element.querySelectorAll("input")) input.placeholder ||= "From the table";
  const asked = { dates: question(questions.dates), similar: question(questions.similar) };
  // An answer about one table says nothing of the next.
  chooser.onchange = () => {
    for (const { select, element } of Object.values(asked)) [select.value, element.hidden] = ["", true];
  };
  const [rehearse, force] = [h("input", { type: "checkbox" }), h("input", { type: "checkbox" })];
  const tick = (input: HTMLElement, name: string, meaning: string): HTMLElement =>
    h("label.tick", {}, input, h("span", {}, name, " ", h("small", {}, meaning)));

  const blame = (error: unknown): unknown => {
    if (!(error instanceof RequestError)) return error;
    if (error.field.startsWith("vars.")) return variables.blame(error);
    if (error.field === "table") return new FieldError(error.message, chooser);
    if (error.field === "dates" || error.field === "similar") {
      asked[error.field].element.hidden = false;
      asked[error.field].select.focus();
    }
    return new Error(inFormTerms(error.message));
  };
  const start = async (): Promise<void> => {
    const [file] = chooser.files ?? [];
    const request = {
      table: await base64(file),
      filename: file.name,
      vars: variables.read(),
      dates: asked.dates.select.value || undefined,
      similar: asked.similar.select.value || undefined,
      rehearse: rehearse.checked,
      force: force.checked,
    };
    const response = await send("POST", flowPath(flow.id, "/batches"), request).catch((e) => Promise.reject(blame(e)));
    const batch: Batch = await response.json();
    go(`/flows/${flow.id}/table/${batch.id}`);
  };
  const lead = `The flow runs once for each row, and leaves alone the rows that it has done before. The table needs ${
    columns.length === 1 ? "a column" : "the columns"
  } ${columns.map((name) => `“${name}”`).join(", ")}.`;
  const sheet = form(
    {},
    start,
    h("p", {}, lead),
    field("Table, as CSV or Excel", chooser),
    h("section", {}, h("h2", {}, "Or the same value for every row"), variables.element),
    Object.values(asked).map(({ element }) => element),
    tick(rehearse, "Rehearse", "Stop each row before the action that would change something"),
    tick(force, "Do every row again", "Even those that are done already"),
    h("div.buttons", {}, h("button.button.primary", {}, "Run each row", icon("arrow"))),
  );
  return [sheet, earlier(flow, batches)];
}

const stateOfRow = ({ outcome }: BatchRow): State => (outcome === "not run" ? "pending" : outcome);

function nameOfRow(row: BatchRow): string {
  if (row.outcome === "pending") return "To do";
  return row.earlier && row.outcome === "succeeded" ? "Done earlier" : nameOf(stateOfRow(row));
}

function resultTable({ columns, rows }: Results): HTMLElement {
  const head = ["Line", "Outcome", ...columns, "Result"].map((name) =>
    h("th", { scope: "col", dir: "auto" }, name || "–"),
  );
  const body = rows.slice(0, mostRows).map((row) => {
    const outcome = [h("span", { "aria-hidden": true }, sign(stateOfRow(row))), nameOfRow(row)];
    return h(
      "tr",
      {},
      h("td", {}, String(row.line)),
      h("td", {}, row.run ? h("a.outcome", { href: `/runs/${row.run}` }, outcome) : h("span.outcome", {}, outcome)),
      row.cells.map((cell) => h("td", { dir: "auto" }, cell)),
      h("td.result", { dir: "auto" }, row.error ? message(inFormTerms(row.error)) : row.answer),
    );
  });
  const attributes = { role: "group", "aria-label": "The rows", tabindex: 0 };
  return h("div.rows", attributes, h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)));
}

function tally({ rows }: Results): string {
  const counts = new Map<string, number>();
  for (const name of rows.map(nameOfRow)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return `${count(rows.length, "row")}: ${[...counts].map(([name, n]) => `${n} ${name.toLowerCase()}`).join(", ")}`;
}

export async function batchTab(flow: Flow, { parts: [, , id], signal }: Visit): Promise<Child> {
  const path = flowPath(flow.id, `/batches/${encodeURIComponent(id)}`);
  const body = h("div.batch");
  let over = false;
  const stop = attempt(async () => {
    await send("POST", `${path}/stop`);
    await load();
  });
  const load = async (): Promise<void> => {
    const results = await get<Results>(path, signal);
    const { status, filename, error, rows } = results;
    over = status === "ended";
    const buttons = over
      ? [download(`${path}/results/csv`, "Results as CSV"), download(`${path}/results/xlsx`, "Results for Excel")]
      : button("stop", status === "stopping" ? "Stopping…" : "Stop", stop, { "aria-disabled": status === "stopping" });
    const facts = h("p.facts", {}, h("span", { role: "status" }, tally(results)), !over && badge("running"));
    const runs = h("a", { href: `/flows/${flow.id}/runs` }, "Runs");
    update(
      body,
      h("div.heading", {}, h("div", {}, h("h2", {}, filename), facts), h("div.buttons", {}, buttons)),
      h("div", {}, error && notice("bad", "failed", "It could not go on", h("p", {}, message(inFormTerms(error))))),
      resultTable(results),
      rows.length > mostRows && h("p.lately", {}, `These are the first ${mostRows} rows. The download has them all.`),
      !over &&
        h("p.lately", {}, "The rows go on if you leave. Under ", runs, " you can watch one, or answer its question."),
    );
  };
  await load();
  void every(1000, signal, () => over || load());
  return body;
}
