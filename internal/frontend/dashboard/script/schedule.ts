// One schedule: how it stands, its runs and its messages.

import { get, send } from "./api";
import { changeList } from "./changes";
import { button, crumbs, empty, ended, link, notice } from "./components";
import { deliveries } from "./deliveries";
import { type Child, every, h, update } from "./dom";
import { pager, runItem } from "./history";
import { type Icon, icon } from "./icons";
import { attempt, confirm, toast } from "./overlays";
import { entitle, go, type Visit } from "./router";
import { hindrance, moment, type Schedule, type ScheduledRun, schedulePath, timetable } from "./scheduling";
import type { RunList } from "./types";
import { keyNotice } from "./webhook";
import { count, oneLine } from "./words";

async function runs({ id }: Schedule, page: number, signal: AbortSignal): Promise<Child> {
  const list = await get<Omit<RunList, "runs"> & { runs: ScheduledRun[] }>(
    schedulePath(id, `/runs?page=${page}`),
    signal,
  );
  if (list.total === 0) {
    return empty("history", h("h2", {}, "No runs yet"), "Press Run now to try it without waiting for its time.");
  }
  const items = list.runs.map((run) => runItem(run, changeList(run) ?? (run.compared && h("p", {}, "No change."))));
  return [h("ol.runs", {}, items), pager(list)];
}

/** Says whether an edit of the flow reaches the schedule. */
function origin({ flow, task }: Schedule): Child {
  if (!flow) return `It keeps a copy of its steps, which no edit of a flow changes: ${oneLine(task)}`;
  return [
    "It runs ",
    h("a", { href: `/flows/${flow}` }, "a saved flow"),
    ". If you edit that, the next run does the new steps.",
  ];
}

function troubles({ id, problem, obstacle, undelivered, webhook }: Schedule, tab: string): Child {
  const see = !tab && h("div.buttons", {}, link(`/schedules/${id}/messages`, "list", "See why"));
  return [
    obstacle && notice("bad", "failed", "It cannot run", h("p", {}, hindrance(obstacle))),
    problem &&
      !obstacle &&
      notice("warn", "warning", "It did not run at its latest time", h("p", {}, hindrance(problem))),
    undelivered ? notice("warn", "warning", `${count(undelivered, "message")} did not reach ${webhook}`, see) : null,
  ];
}

function tabLinks({ id }: Schedule, shown: string): Child {
  const tabs: [string, Icon, string][] = [
    ["", "history", "Runs"],
    ["messages", "list", "Messages"],
  ];
  return tabs.map(([name, sign, label]) => {
    const href = `/schedules/${id}${name && `/${name}`}`;
    const attributes = { id: `tab-${label}`, href, "data-stays": "put", "aria-current": name === shown && "page" };
    return h("a", attributes, icon(sign), label);
  });
}

function remove({ id, name, webhook }: Schedule): void {
  const act = async (): Promise<void> => {
    await send("DELETE", schedulePath(id));
    go("/schedules");
    toast("The schedule was deleted.");
  };
  const body = h(
    "p",
    {},
    `“${name}” will not run again. Its flow and its runs stay.`,
    webhook && " Its signing key and its messages are removed, even those that have not arrived.",
  );
  confirm({ title: "Delete this schedule?", body, verb: "Delete", grave: true, act });
}

function commands(schedule: Schedule, reload: () => Promise<void>): Child {
  const { id, paused, last } = schedule;
  const post = (route: string, done: string) =>
    attempt(async () => {
      await send("POST", schedulePath(id, route));
      await reload();
      toast(done);
    });
  const busy = Boolean(last && !ended(last));
  // It asks first, as a second press that came after a short run would do the task twice.
  const runNow = (): void => {
    if (busy) return;
    const body = h("p", {}, "errand does the task once now, for real. The schedule's times stay as they are.");
    const act = (): Promise<void> => send("POST", schedulePath(id, "/runs")).then(reload);
    confirm({ title: "Run it now?", body, verb: "Run", grave: false, act });
  };
  return [
    button("play", busy ? "Running…" : "Run now", runNow, { "aria-disabled": busy }),
    paused
      ? button("calendar", "Resume", post("/resume", "It runs again from its next time."))
      : button("rehearsed", "Pause", post("/pause", "It does not run until you resume it.")),
    button("trash", "Delete", () => remove(schedule), { "data-tone": "bad" }),
  ];
}

export async function scheduleScreen({ parts: [id, tab], query, signal }: Visit): Promise<Child> {
  const page = Math.max(1, Number.parseInt(query.get("page") ?? "", 10) || 1);
  const [title, facts, buttons, source] = [h("h1"), h("p.facts"), h("div.buttons"), h("p.aside")];
  const [warnings, tabs, body] = [h("div.stack"), h("nav.tabs", { "aria-label": "This schedule" }), h("div")];
  let loads = 0;
  const load = async (): Promise<void> => {
    const turn = ++loads;
    const schedule = await get<Schedule>(schedulePath(id), signal);
    const list = await (tab ? deliveries(schedule, page, signal, load) : runs(schedule, page, signal));
    // A slow refresh must not undo what a button has just done.
    if (turn < loads) return;
    const { name, next, zone, paused } = schedule;
    const coming = paused
      ? h("span.badge", { "data-tone": "warn" }, icon("rehearsed"), "Paused")
      : next && ["Next: ", moment(next, zone)];
    entitle(name);
    update(title, name);
    update(facts, h("span", {}, timetable(schedule)), h("span", {}, coming));
    update(buttons, commands(schedule, load));
    update(source, origin(schedule));
    update(warnings, troubles(schedule, tab));
    update(tabs, tabLinks(schedule, tab));
    update(body, list);
  };
  await load();
  void every(2000, signal, load);

  const heading = h("div.heading", {}, h("div", {}, title, facts), buttons);
  const trail = crumbs(["/schedules", "Schedules"], ["", title.textContent ?? ""]);
  return h("div.page.run.schedule", {}, trail, heading, source, keyNotice(id), warnings, tabs, body);
}
