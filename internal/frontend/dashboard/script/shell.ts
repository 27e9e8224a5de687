// What surrounds every screen: the navigation, the latest runs and the settings.

import { get, send, server, tell } from "./api";
import { iconButton, sign, stateOf } from "./components";
import { every, h, update } from "./dom";
import { type Icon, icon } from "./icons";
import { listShortcuts } from "./keys";
import { attempt } from "./overlays";
import { preference } from "./preferences";
import { main } from "./router";
import type { Info, Row, RunList } from "./types";
import { oneLine } from "./words";

const places: [address: string, Icon, name: string, key: string][] = [
  ["/", "plus", "New run", "N"],
  ["/flows", "flow", "Flows", "F"],
  ["/schedules", "calendar", "Schedules", "S"],
  ["/runs", "history", "History", "H"],
  ["/datasets", "pictures", "Datasets", "D"],
];

const theme = preference("theme", "system");
document.documentElement.dataset.theme = theme.get();

function themeButton(): HTMLElement {
  const control = iconButton("theme", "", {});
  const show = (name: string): void => {
    document.documentElement.dataset.theme = name;
    control.title = control.ariaLabel = `Theme: ${name}`;
  };
  control.onclick = () => {
    // The first press always changes the look.
    const order = matchMedia("(prefers-color-scheme: dark)").matches ? ["light", "dark"] : ["dark", "light"];
    theme.set(order[order.indexOf(theme.get()) + 1] ?? "system");
    show(theme.get());
  };
  show(theme.get());
  return control;
}

const current = (address: string): "page" | undefined =>
  `${location.pathname}/`.startsWith(`${address}/`) ? "page" : undefined;

function recentLink(row: Row): HTMLElement {
  const [href, title] = [`/runs/${row.id}`, oneLine(row.title)];
  const attributes = { id: `recent-${row.id}`, href, title, "aria-current": current(href) };
  return h("a", attributes, sign(stateOf(row, row.waiting)), h("span", {}, title));
}

export const logo = (): HTMLElement => h("img", { src: "/assets/icon.svg", alt: "", width: 22, height: 22 });

export function shell(info: Info, signal: AbortSignal): HTMLElement {
  const navigation = h("nav.places", { "aria-label": "Main" });
  const recent = h("nav.recent", { "aria-label": "Recent runs" });
  let rows: Row[] = [];
  const draw = (): void => {
    const links = places.map(([href, shape, name, key]) =>
      h("a", { href, "aria-current": current(href), "aria-keyshortcuts": key }, icon(shape), h("span", {}, name)),
    );
    update(navigation, links);
    update(recent, rows.length > 0 && h("p", {}, "Recent"), rows.map(recentLink));
  };
  let asking = new AbortController();
  const refresh = async (): Promise<void> => {
    asking.abort();
    asking = new AbortController();
    const list = await get<RunList>("/api/runs?perPage=8", AbortSignal.any([signal, asking.signal])).catch(() => {});
    rows = list?.runs ?? rows;
    draw();
  };
  addEventListener("navigated", draw, { signal });
  server.addEventListener("changed", refresh, { signal });
  void refresh();
  void every(5000, signal, refresh);

  const signOut = attempt(async () => {
    await send("DELETE", "/api/session");
    history.replaceState(null, "", "/");
    tell("locked");
  });
  const skip = (event: Event): void => {
    event.preventDefault();
    main.focus();
  };
  const sidebar = h(
    "header.sidebar",
    {},
    h("a.skip.button", { href: "#main", onclick: skip }, "Skip to the content"),
    h("a.brand", { href: "/", title: `errand ${info.version}` }, logo(), h("span", {}, "errand")),
    navigation,
    recent,
    h(
      "div.settings",
      {},
      h("span", { title: info.model }, info.model || "No model"),
      h("a.button.quiet.square", { href: "/storage", "aria-label": "Storage", title: "Storage" }, icon("disk")),
      iconButton("keyboard", "Keyboard shortcuts", { onclick: listShortcuts, "aria-keyshortcuts": "?" }),
      themeButton(),
      info.token && iconButton("leave", "Sign out", { onclick: signOut }),
    ),
  );
  return h("div.shell", {}, sidebar, main);
}
