// The datasets, by app and task.

import { get, RequestError } from "./api";
import { crumbs, empty, link, nameOf, sign, stateOf, when } from "./components";
import { type Child, h, update } from "./dom";
import { download } from "./download";
import { icon } from "./icons";
import { entitle, remember, type Visit } from "./router";
import type { DatasetApp, DatasetTask } from "./types";
import { count, folded, oneLine, spaced } from "./words";

/** Among all the apps, each shows this many of its tasks. */
const preview = 8;

export const addressOf = (...names: string[]): string => `/datasets/${names.map(encodeURIComponent).join("/")}`;

export const listApps = async (signal: AbortSignal): Promise<DatasetApp[]> =>
  (await get<{ apps: DatasetApp[] | null }>("/api/datasets", signal)).apps ?? [];

export const noDataset = (): RequestError =>
  new RequestError("There is no such dataset. Its runs may have been deleted.", 404);

function card(app: DatasetApp, task: DatasetTask): HTMLElement {
  const [name, state] = [spaced(task.name), stateOf(task)];
  return h(
    "li.card",
    {},
    h("div.cover", {}, task.cover ? h("img", { loading: "lazy", src: task.cover, alt: "" }) : icon("pictures")),
    h("a.name", { href: addressOf(app.name, task.name), "data-row": true }, name),
    h("p", {}, oneLine(task.title)),
    h(
      "div.foot",
      {},
      sign(state),
      state !== "succeeded" && `${nameOf(state)} ·`,
      when(task.started),
      download(task.download, "", "download", { "aria-label": `Download ${name}`, title: "Download" }),
    ),
  );
}

function section(app: DatasetApp, tasks: DatasetTask[], alone: boolean): HTMLElement {
  const href = addressOf(app.name);
  const shown = alone ? tasks : tasks.slice(0, preview);
  const total = h("span.total", {}, count(app.tasks.length, "task"));
  const all = download(app.download, "Download all", "download", { "aria-label": `Download all of ${app.title}` });
  return h(
    "section.app",
    {},
    h("div.heading", {}, h("div.title", {}, !alone && h("h2", {}, h("a", { href }, app.title)), total), all),
    h(
      "ul.cards",
      {},
      shown.map((task) => card(app, task)),
    ),
    shown.length < tasks.length && link(href + location.search, "arrow", `Show all ${tasks.length}`),
  );
}

export async function datasetsScreen({ parts: [name], query, signal }: Visit): Promise<Child> {
  const apps = (await listApps(signal)).filter((app) => !name || app.name === name);
  if (name && apps.length === 0) throw noDataset();
  const title = name ? apps[0].title : "Datasets";
  entitle(title);
  const heading = h("div.heading", {}, h("h1", {}, title));
  if (apps.length === 0) {
    const text = "Each run leaves its screenshots, marks and snapshots here, by app and task.";
    return h(
      "div.page",
      {},
      heading,
      empty("pictures", h("h2", {}, "No datasets yet"), text, link("/", "plus", "Start a run")),
    );
  }

  const search = h("input", {
    type: "search",
    value: query.get("q") ?? "",
    placeholder: "Search datasets",
    "aria-label": "Search datasets",
    "aria-keyshortcuts": "/",
  });
  const results = h("div");
  const draw = (): void => {
    remember({ q: search.value.trim() });
    const words = folded(search.value).split(/\s+/);
    const sections = apps.flatMap((app) => {
      const tasks = app.tasks.filter(({ name, task, title }) => {
        const text = folded(`${app.title} ${spaced(name)} ${task} ${oneLine(title)}`);
        return words.every((word) => text.includes(word));
      });
      return tasks.length > 0 ? section(app, tasks, Boolean(name)) : [];
    });
    update(
      results,
      sections.length > 0 ? sections : empty("search", h("h2", {}, "No dataset matches"), "Try fewer words."),
    );
  };
  search.oninput = draw;
  draw();
  heading.append(h("div.tools", { role: "search" }, h("label.chip", {}, icon("search"), search)));
  return h("div.page", {}, name && crumbs(["/datasets", "Datasets"], ["", title]), heading, results);
}
