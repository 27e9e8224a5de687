// The page as it is now or as it was at any action, beside the steps.

import { ask, runPath } from "./api";
import { ended, iconButton, segments } from "./components";
import { type Child, h, update } from "./dom";
import type { Progress } from "./follow";
import { type Icon, icon } from "./icons";
import { remember } from "./router";
import { steps } from "./steps";
import { type Moment, read, type Story } from "./story";
import { explain } from "./words";

type View = "" | "marks" | "snapshot";

const views: [View, string][] = [
  ["", "Screenshot"],
  ["marks", "Marks"],
  ["snapshot", "Snapshot"],
];

const blank = (sign: Icon, text: string): HTMLElement => h("p.blank", {}, icon(sign), text);

export class Viewer {
  private readonly window = h("section.window", { "aria-label": "The page" });
  private readonly list = h("section.steps", { "aria-label": "Steps", tabindex: 0 });
  readonly element = h("div.viewer", {}, this.window, this.list);
  private readonly snapshots = new Map<number, string>();
  private view: View;
  /** The seq of the moment that the user chose; without one, the viewer keeps to the latest. */
  private at: number;
  private revealed = "";

  constructor(
    private readonly progress: Progress,
    query: URLSearchParams,
  ) {
    this.view = views.find(([view]) => view === query.get("view"))?.[0] ?? "";
    this.at = Number(query.get("at"));
  }

  draw(): void {
    const { run, events } = this.progress;
    const story = read(events, run.steps);
    const pinned = story.moments.find(({ seq }) => seq === this.at);
    const live = !ended(run);
    const moment = pinned ?? story.moments.at(-1);
    const choose = ({ seq }: Moment): void => this.set(seq, this.view);
    const chosen = live ? pinned : moment;
    update(this.list, steps(story, { chosen, choose, live, waiting: Boolean(run.question) }));
    const following = live && !pinned;
    update(
      this.window,
      this.bar(
        (following ? story.url : (this.before(moment) ?? moment)?.picture?.url) || story.url || run.url,
        following,
      ),
      h("div.picture", {}, this.view === "snapshot" ? this.snapshot(story, moment) : this.picture(moment, following)),
      this.controls(story, moment, following),
    );
    requestAnimationFrame(() => this.reveal(following ? `live ${events.length}` : `at ${moment?.seq}`));
  }

  private set(at: number, view: View): void {
    [this.at, this.view] = [at, view];
    remember({ at: at ? String(at) : "", view });
    this.draw();
  }

  /** Scrolls the list, and never the page, to what has become current. */
  private reveal(occasion: string): void {
    if (occasion === this.revealed || !this.list.isConnected) return;
    this.revealed = occasion;
    if (occasion.startsWith("live") && this.list.matches(":hover")) return;
    const item = this.list.querySelector("[aria-current=true]")?.parentElement;
    const target = (item ?? [...this.list.querySelectorAll("[data-state=running]")].at(-1))?.getBoundingClientRect();
    const { top, bottom, height } = this.list.getBoundingClientRect();
    if (target && (target.top < top || target.bottom > bottom)) this.list.scrollTop += target.top - top - height / 3;
  }

  private bar(address: string, following: boolean): HTMLElement {
    const { run } = this.progress;
    const back = h("button.live", { type: "button", onclick: () => this.set(0, "") }, "Back to live");
    const live = run.status === "running" && (following ? h("span.live", {}, h("i"), "Live") : back);
    return h("div.bar", {}, h("span.address", { title: address }, address), live);
  }

  /** Marks are for telling which element was meant, and the page after an action may no longer have it. */
  private before(moment: Moment | undefined): Moment["before"] {
    return this.view === "marks" ? moment?.before : undefined;
  }

  private picture(moment: Moment | undefined, following: boolean): Child {
    const { run, frame } = this.progress;
    if (following && frame && this.view === "") return h("img", { src: frame, alt: "The browser, live" });
    const marks = this.view === "marks";
    const before = this.before(moment);
    const shown = before?.picture ?? moment?.picture;
    if (moment && shown?.screenshot) {
      const target = before?.located ? `&target=${moment.seq}` : "";
      const src = runPath(run.id, `/screenshots/${shown.seq}${marks ? `?marks=true${target}` : ""}`);
      const image = h("img", { src, alt: `Screenshot${marks ? " with marks" : ""}: ${moment.label}` });
      return h("a", { href: src, target: "_blank", title: "Open at full size" }, image);
    }
    if (run.status === "queued") {
      return blank("history", (run.position ?? 1) > 1 ? `Number ${run.position} in the queue` : "Next in the queue");
    }
    if (following && !moment) return blank("running", "Opening the page…");
    if (moment?.iteration.length) return blank("pictures", "A step of a loop has a screenshot only of its first time.");
    return blank("pictures", moment ? "No screenshot was taken here." : "This run took no screenshots.");
  }

  private snapshot({ steps }: Story, moment: Moment | undefined): Child {
    const seq = steps[Math.max(moment?.step ?? 1, 1) - 1]?.snapshot;
    if (seq === undefined) return blank("list", "No snapshot was kept of this step.");
    if (!this.snapshots.has(seq)) {
      this.snapshots.set(seq, "");
      void ask(runPath(this.progress.run.id, `/snapshots/${seq}?format=text`))
        .then((response) => response.text())
        .then((text) => {
          this.snapshots.set(seq, text);
          this.draw();
        })
        .catch((error) => {
          this.snapshots.set(seq, explain(error));
          this.draw();
          this.snapshots.delete(seq);
        });
    }
    const text = this.snapshots.get(seq);
    const attributes = { tabindex: 0, role: "group", "aria-label": "Snapshot" };
    return text ? h("pre", attributes, text) : blank("running", "Loading the snapshot…");
  }

  private controls({ moments, doing }: Story, moment: Moment | undefined, following: boolean): HTMLElement {
    const turn = (sign: Icon, label: string, key: string, way: number): HTMLElement => {
      const next = moment && moments[moments.indexOf(moment) + way];
      const onclick = (): void => next && this.set(next.seq, this.view);
      return iconButton(sign, label, { onclick, "aria-disabled": !next, "aria-keyshortcuts": key });
    };
    const choice = segments("View", views, this.view, (view) => this.set(this.at, view));
    choice.children[this.view === "marks" ? 0 : 1].setAttribute("aria-keyshortcuts", "M");
    const start = this.view === "snapshot" && moment && `What errand saw at the start of step ${moment.step || 1}`;
    const label = this.before(moment) ? `Before: ${moment?.label}` : moment?.label;
    return h(
      "div.controls",
      {},
      turn("left", "Previous action", "K", -1),
      turn("right", "Next action", "J", 1),
      h("p", { "aria-live": "polite" }, start || (following && doing) || label),
      choice,
    );
  }
}
