// The dashboard's page: asks the server what it is, and then shows the screen of the address.

import { get, server } from "./api";
import { button, empty } from "./components";
import { datasetsScreen } from "./datasets";
import { h, update } from "./dom";
import { flowScreen } from "./flow";
import { flowsScreen } from "./flows";
import { galleryScreen } from "./gallery";
import { guideScreen } from "./guide";
import { historyScreen } from "./history";
import { icon } from "./icons";
import { press } from "./keys";
import { newScheduleScreen } from "./newschedule";
import { toasts } from "./overlays";
import { type Routes, route } from "./router";
import { runScreen } from "./run";
import { scheduleScreen } from "./schedule";
import { schedulesScreen } from "./schedules";
import { shell } from "./shell";
import { startScreen } from "./start";
import { storageScreen } from "./storage";
import { tokenScreen } from "./token";
import type { Info } from "./types";
import { explain } from "./words";

// dashboard.go lists the same addresses.
const routes: Routes = [
  [/^\/$/, startScreen],
  [/^\/flows$/, flowsScreen],
  [/^\/flows\/([^/]+)(?:\/(edit|runs|table)(?:(?<=table)\/([^/]+))?)?$/, flowScreen],
  [/^\/runs$/, historyScreen],
  [/^\/runs\/([^/]+)(?:\/(replay|guide))?$/, runScreen],
  [/^\/runs\/([^/]+)\/guide\/edit$/, guideScreen],
  [/^\/datasets(?:\/([^/]+))?$/, datasetsScreen],
  [/^\/datasets\/([^/]+)\/([^/]+)$/, galleryScreen],
  [/^\/schedules$/, schedulesScreen],
  [/^\/schedules\/new$/, newScheduleScreen],
  [/^\/schedules\/([^/]+)(?:\/(messages))?$/, scheduleScreen],
  [/^\/storage$/, storageScreen],
];

const root = h("div");
const connection = h("div.connection", { role: "status" });
let session = new AbortController();
let signedIn = false;

async function start(): Promise<void> {
  session = new AbortController();
  const { signal } = session;
  try {
    const info = await get<Info>("/api/info", signal);
    signedIn = true;
    root.replaceChildren(shell(info, signal));
    route(routes, info, signal);
  } catch (error) {
    if (signal.aborted) return;
    const [title, again] = [h("h1", {}, "The dashboard could not start"), button("again", "Try again", start)];
    root.replaceChildren(h("main.standalone", {}, empty("warning", title, explain(error), again)));
  }
}

server.addEventListener("locked", () => {
  if (session.signal.aborted) return;
  session.abort();
  // Only a new page is sure to hold no draft or password of whoever was signed in.
  if (signedIn) {
    document.body.replaceChildren();
    return location.reload();
  }
  root.replaceChildren(tokenScreen(start));
  root.querySelector("input")?.focus();
});
server.addEventListener("online", () => update(connection));
server.addEventListener("offline", () =>
  update(connection, h("p", {}, icon("running"), "errand is not answering. Reconnecting…")),
);
addEventListener("keydown", press);
document.body.append(root, connection, toasts);
void start();
