// Every run, newest first.

import { get } from "./api";
import { button, empty, ended, link, nameOf, score, sign, stateOf, when } from "./components";
import { type Child, every, h, pause, update } from "./dom";
import { icon } from "./icons";
import { toast } from "./overlays";
import { entitle, remember, type Visit } from "./router";
import type { Row, RunList } from "./types";
import { cost, count, duration, explain, message, oneLine, sentence } from "./words";

const filters = [
  ["", "Any status"],
  ["queued,running,waiting", "In progress"],
  ["waiting", "Waiting for you"],
  ["succeeded", "Succeeded"],
  ["rehearsed", "Rehearsed"],
  ["failed,uncertain", "Failed"],
  ["uncertain", "Uncertain"],
  ["needs_input,waiting", "Needs a person"],
  ["cancelled", "Cancelled"],
];

/** Why a run did not succeed, or else what it did. */
function account({ status, error, summary, judge, reasoning }: Row): string {
  if (error && status !== "cancelled") return message(error);
  // The reasoning of the checks is the same for every run.
  return judge === "checks" ? message(summary) : `${sentence(summary)} ${reasoning}`;
}

export function runItem(row: Row, more?: Child): HTMLElement {
  const state = stateOf(row, row.waiting);
  // The title has them too, but may be cut short before them.
  const values = Object.entries(row.vars)
    .map(([name, value]) => `${name}: ${value}`)
    .join(" · ");
  const words = h(
    "div.words",
    {},
    h("a", { href: `/runs/${row.id}`, "data-row": true }, oneLine(row.title)),
    values && h("p.values", {}, values),
    h("p", {}, state !== "succeeded" && h("b", {}, `${nameOf(state)}. `), account(row)),
    more,
  );
  const figures = h(
    "div.figures",
    {},
    h("div.points", {}, row.score !== null && state !== "rehearsed" && score(row.score)),
    h("div.spent", {}, ended(row) && [h("span", {}, duration(row.duration_ms)), h("span", {}, cost(row))]),
    h("div.origin", {}, when(row.started), h("span", {}, row.app)),
  );
  return h("li", { id: `run-${row.id}` }, sign(state), words, figures);
}

export function pager({ currentPage, totalPages }: Omit<RunList, "runs">): Child {
  const turn = (id: string, page: number, ...label: Child[]): HTMLElement => {
    const query = new URLSearchParams(location.search);
    query.set("page", String(page));
    // Without an address a link could not keep the focus that it had on the page before.
    const way =
      page >= 1 && page <= totalPages
        ? { href: `${location.pathname}?${query}` }
        : { role: "link", "aria-disabled": true, tabindex: -1 };
    return h("a.button", { id, "data-stays": true, ...way }, label);
  };
  return (
    totalPages > 1 &&
    h(
      "nav.pager",
      { "aria-label": "Pages" },
      turn("newer", currentPage - 1, icon("left"), "Newer"),
      h("span", {}, `Page ${currentPage} of ${totalPages}`),
      turn("older", currentPage + 1, "Older", icon("right")),
    )
  );
}

export async function historyScreen({ query, signal }: Visit): Promise<Child> {
  entitle("History");
  let page = Math.max(1, Number.parseInt(query.get("page") ?? "", 10) || 1);
  const search = h("input", {
    type: "search",
    value: query.get("q") ?? "",
    maxlength: 1000,
    placeholder: "Search runs",
    "aria-label": "Search runs",
    "aria-keyshortcuts": "/",
  });
  const choices = filters.map(([value, name]) => h("option", { value, selected: value === query.get("state") }, name));
  const status = h("select", { "aria-label": "Status" }, choices);
  const [total, results] = [h("span.total", { role: "status" }), h("div")];

  const nothing = (): HTMLElement => {
    if (!search.value && !status.value) {
      const text = "Each run is kept here, with its screenshots, checks and recording.";
      return empty("history", h("h2", {}, "No runs yet"), text, link("/", "plus", "Start a run"));
    }
    const clear = button("cross", "Clear the search", () => {
      search.value = status.value = "";
      search.focus();
      narrow();
    });
    return empty("search", h("h2", {}, "No run matches"), "Try fewer words, or another status.", clear);
  };
  let loading = new AbortController();
  const load = async (delay = 0): Promise<void> => {
    loading.abort();
    loading = new AbortController();
    const wanted = AbortSignal.any([signal, loading.signal]);
    await pause(delay, wanted);
    wanted.throwIfAborted();
    const state = { q: search.value.trim(), state: status.value, page: page > 1 ? String(page) : "" };
    remember(state);
    const asked = new URLSearchParams(Object.entries(state).filter(([, value]) => value));
    const list = await get<RunList>(`/api/runs?${asked}`, wanted);
    if (page > Math.max(list.totalPages, 1)) {
      page = Math.max(list.totalPages, 1);
      return load();
    }
    update(total, count(list.total, "run"));
    update(
      results,
      list.runs.length > 0
        ? [
            h(
              "ol.runs",
              {},
              list.runs.map((row) => runItem(row)),
            ),
            pager(list),
          ]
        : nothing(),
    );
  };
  const narrow = (): void => {
    page = 1;
    load(150).catch((error: Error) => error.name === "AbortError" || toast(explain(error), "bad"));
  };
  search.oninput = status.onchange = narrow;
  await load();
  void every(3000, signal, load);

  const tools = h("div.tools", { role: "search" }, h("label.chip", {}, icon("search"), search), status);
  return h("div.page", {}, h("div.heading", {}, h("div.title", {}, h("h1", {}, "History"), total), tools), results);
}
