// One saved flow: the frame of its tabs, the form that runs it, and its runs.

import { get, RequestError, send, submit } from "./api";
import { batchTab, tableTab } from "./batch";
import { button, crumbs, empty, FieldError, form, link } from "./components";
import { type Child, every, h, update } from "./dom";
import { download } from "./download";
import { editTab } from "./editor";
import { pager, runItem } from "./history";
import { type Icon, icon } from "./icons";
import { type Flow, flowPath, runVariablesOf } from "./library";
import { options } from "./options";
import { confirm, dialog, toast } from "./overlays";
import { entitle, go, type Visit } from "./router";
import { type Schedule, scheduledAs, schedulesOf } from "./scheduling";
import type { RunList } from "./types";

const tabs: [name: string, Icon, label: string][] = [
  ["", "play", "Run"],
  ["table", "list", "Table"],
  ["edit", "edit", "Edit"],
  ["runs", "history", "Runs"],
];

function remove({ id, name }: Flow, schedules: Schedule[]): void {
  if (schedules.length > 0) {
    dialog(
      "This flow is scheduled",
      h("p", {}, "To delete it, first delete each of its schedules."),
      scheduledAs(schedules),
    );
    return;
  }
  const act = async (): Promise<void> => {
    await send("DELETE", flowPath(id));
    go("/flows");
    toast("The flow was deleted.");
  };
  const text = `“${name}” and the results of its tables are removed for good. Its runs stay in the history.`;
  confirm({ title: "Delete this flow?", body: h("p", {}, text), verb: "Delete", grave: true, act });
}

function runTab(flow: Flow, { info }: Visit): Child {
  const variables = runVariablesOf(flow);
  const rare = options({}, info);
  rare.panel.hidden = false;
  const more = h("details", {}, h("summary", {}, "Options"), rare.panel);
  more.addEventListener("invalid", () => more.toggleAttribute("open", true), { capture: true });
  const blame = (error: unknown): unknown => {
    if (!(error instanceof RequestError)) return error;
    if (error.field === "url") return new Error("The flow does not say where to start. Give it an address under Edit.");
    if (error.field !== "allow") return variables.blame(error);
    more.open = true;
    return new FieldError(error.message, rare.allow);
  };
  const start = async (): Promise<void> => {
    const set = rare.read();
    const request = { ...set, allowOwn: set.allow && true, savedFlow: flow.id, vars: variables.read() };
    const run = await submit(request).catch((error) => Promise.reject(blame(error)));
    go(`/runs/${run.id}`);
  };
  const run = h("div.buttons", {}, h("button.button.primary", {}, "Run", icon("arrow")));
  return form({}, start, h("pre.written", {}, flow.task.trimEnd()), variables.element, more, run);
}

async function runsTab({ id }: Flow, { query, signal }: Visit): Promise<Child> {
  const page = Math.max(1, Number.parseInt(query.get("page") ?? "", 10) || 1);
  const results = h("div");
  const load = async (): Promise<void> => {
    const list = await get<RunList>(`/api/runs?flow=${id}&page=${page}`, signal);
    const items = list.runs.map((row) => runItem(row));
    const nothing = empty("history", h("h2", {}, "No runs yet"), "Each run of this flow is listed here.");
    update(results, list.total > 0 ? [h("ol.runs", {}, items), pager(list)] : nothing);
  };
  await load();
  void every(3000, signal, load);
  return results;
}

export async function flowScreen(visit: Visit): Promise<Child> {
  const [id, tab, batch] = visit.parts;
  const flow = await get<Flow>(flowPath(id), visit.signal);
  const schedules = await schedulesOf(flow.id, visit.signal);
  entitle(flow.name);
  const draw = batch ? batchTab : ({ table: tableTab, edit: editTab, runs: runsTab }[tab] ?? runTab);
  const links = tabs.map(([name, sign, label]) => {
    const href = `/flows/${flow.id}${name && `/${name}`}`;
    const attributes = { id: `tab-${label}`, href, "data-stays": "put", "aria-current": name === tab && "page" };
    return h("a", attributes, icon(sign), label);
  });
  const buttons = h(
    "div.buttons",
    {},
    link(`/schedules/new?flow=${flow.id}`, "calendar", "Schedule"),
    download(flowPath(id, "/download"), "Download"),
    button("trash", "Delete", () => remove(flow, schedules)),
  );
  const title = h("div", {}, h("h1", {}, flow.name), flow.url && h("p.facts", {}, flow.url));
  return h(
    "div.page.run.flow",
    {},
    crumbs(["/flows", "Flows"], ["", flow.name]),
    h("div.heading", {}, title, buttons),
    scheduledAs(schedules, " Scheduled runs follow your edits."),
    h("nav.tabs", { "aria-label": "This flow" }, links),
    await draw(flow, visit),
  );
}
