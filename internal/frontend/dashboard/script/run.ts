// One run, from its place in the queue to its replay.

import { runPath } from "./api";
import { commands } from "./commands";
import { badge, crumbs, empty, ended, link, nameOf, stateOf, when } from "./components";
import { type Child, every, h, update } from "./dom";
import { download } from "./download";
import { follow, load, type Progress } from "./follow";
import { editsSent } from "./guideedits";
import { type Icon, icon } from "./icons";
import { outcome } from "./outcome";
import { questionCard } from "./question";
import { entitle, failure, main, type Visit } from "./router";
import type { Run } from "./types";
import { Viewer } from "./viewer";
import { cost, duration, oneLine } from "./words";

const tabs: [name: string, Icon, label: string][] = [
  ["", "list", "Steps"],
  ["replay", "play", "Replay"],
  ["guide", "book", "Guide"],
];

function facts({ run, events }: Progress): Child {
  const seconds = events.length > 0 ? Math.max(0, Math.floor((Date.now() - Date.parse(events[0].time)) / 1000)) : 0;
  const time = ended(run) ? duration(run.duration_ms) : duration(seconds * 1000).replace(".0", "");
  const fact = (text: Child): Child => text && h("span", {}, text);
  return [
    h("span", { role: "status" }, badge(stateOf(run, Boolean(run.question)))),
    fact(run.app),
    fact(when(run.started)),
    fact((ended(run) || (run.status === "running" && seconds > 0)) && time),
    fact((ended(run) || run.model_calls > 0) && cost(run)),
  ];
}

function tabLinks(run: Run, shown: string): Child {
  return tabs.map(([name, sign, label]) => {
    const href = `/runs/${run.id}${name && `/${name}`}`;
    const attributes = { id: `tab-${label}`, href, "data-stays": "put", "aria-current": name === shown && "page" };
    return h("a", attributes, icon(sign), label);
  });
}

function framed(run: Run, tab: string): Child {
  const [sign, name]: [Icon, string] = tab === "replay" ? ["play", "replay"] : ["book", "guide"];
  const lacking = (title: string, text: string): Child => empty(sign, h("h2", {}, title), text);
  if (!ended(run)) return lacking("Not yet", `The ${name} appears here when the run has ended.`);
  if (tab === "replay" && !run.recorded) {
    return lacking("No recording", "This run took no pictures, opened no page, or ran where rrweb is not installed.");
  }
  if (tab === "guide" && run.status !== "succeeded")
    return lacking("No guide", "Only a run that succeeded becomes one.");
  const src = runPath(run.id, tab === "replay" ? "/player/" : "/guide");
  const frame = h("iframe", { src, title: `The run's ${name}`, allow: "fullscreen" });
  const open = link(src, "open", "Open in a new tab", { target: "_blank" });
  if (tab === "replay") return [frame, open];
  const edit = link(`/runs/${run.id}/guide/edit`, "edit", "Edit guide");
  return [
    h("div.buttons.guide-commands", {}, edit, download(runPath(run.id, "/export/html"), "Download HTML"), open),
    frame,
  ];
}

/** Space plays and pauses the replay even while the focus is outside it, unless a control has a use for that key. */
function passSpace(event: KeyboardEvent, frame: HTMLElement): void {
  const player = frame.querySelector("iframe")?.contentWindow;
  if (!player || event.key !== " " || (event.target as Element).closest("button, input, dialog")) return;
  event.preventDefault();
  player.dispatchEvent(new KeyboardEvent("keydown", { key: " " }));
}

export async function runScreen({ parts: [id, tab], query, signal }: Visit): Promise<Child> {
  if (tab === "guide") await editsSent();
  const progress = await load(id, signal);
  const [title, about, buttons] = [h("h1"), h("p.facts"), h("div.buttons")];
  const [asking, results, navigation] = [h("div.stack"), h("div.stack"), h("nav.tabs", { "aria-label": "This run" })];
  const viewer = tab ? undefined : new Viewer(progress, query);
  const body = viewer?.element ?? h("div.framed");

  let [over, question]: [boolean?, number?] = [];
  const draw = (): void => {
    const { run } = progress;
    const inside = main.contains(document.activeElement);
    const task = oneLine(run.title);
    entitle(`${ended(run) ? "" : `${nameOf(stateOf(run, Boolean(run.question)))}: `}${task.slice(0, 80)}`);
    update(title, task);
    title.title = run.task;
    update(about, facts(progress));
    update(results, viewer && ended(run) && outcome(run, progress.events));
    update(navigation, tabLinks(run, tab));
    if (!ended(run)) update(buttons, commands(progress, draw));
    else if (!over) buttons.replaceChildren(...h("div", {}, commands(progress, draw)).childNodes);
    if (question !== run.question?.seq) {
      const card = run.question && questionCard(run.id, run.question);
      asking.replaceChildren(card ?? "");
      // Never the button: a key that was meant for something else must not approve.
      (card?.querySelector("input") ?? card)?.focus();
    }
    [over, question] = [ended(run), run.question?.seq];
    if (viewer) viewer.draw();
    else update(body, framed(run, tab));
    if (inside && document.activeElement === document.body) main.focus({ preventScroll: true });
  };
  // Events come in bursts. A timer, unlike an animation frame, also fires in a hidden tab, whose title matters.
  let due = false;
  const changed = (): void => {
    if (due) return;
    due = true;
    setTimeout(() => {
      due = false;
      if (!signal.aborted) draw();
    }, 40);
  };
  draw();
  if (!over) follow(progress, changed, signal).catch((error) => signal.aborted || main.replaceChildren(failure(error)));
  if (tab === "replay") addEventListener("keydown", (event) => passSpace(event, body), { signal });
  void every(1000, signal, () => update(about, facts(progress)));

  const heading = h("div.heading", {}, h("div", {}, title, about), buttons);
  return h("div.page.run", {}, crumbs(["/runs", "History"], ["", id]), heading, asking, navigation, results, body);
}
