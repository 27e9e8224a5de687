// Keeps up with a run that has not ended. A browser allows few connections to one server, so only a tab in view
// holds streams open; the others ask now and then.

import { get, runPath, tell } from "./api";
import { ended } from "./components";
import { pause } from "./dom";
import type { JournalEvent, Run } from "./types";

export interface Progress {
  run: Run;
  events: JournalEvent[];
  /** Those that it can be downloaded in, once it has ended. */
  formats: string[];
  /** The browser's picture, as an address, while there is one. */
  frame: string;
  /** Cancel has been pressed here, which the run may not say yet. */
  cancelling?: boolean;
}

/** The events after which the run's own status, question or cost is another. */
const turningPoints = new Set(["run_started", "asked", "told", "model_called"]);

/** The run is read first: if it has ended, its journal is then whole. */
export async function load(id: string, signal: AbortSignal): Promise<Progress> {
  const run = await get<Run>(runPath(id), signal);
  const [{ events }, { formats }] = await Promise.all([
    get<{ events: JournalEvent[] | null }>(runPath(id, "/journal"), signal),
    ended(run) ? get<{ formats: string[] }>(runPath(id, "/export"), signal) : { formats: [] },
  ]);
  const start = (events ?? []).map(({ kind }) => kind).lastIndexOf("run_started");
  return { run, events: events?.slice(Math.max(start, 0)) ?? [], formats, frame: "" };
}

/** Streams into progress until the run ends, the connection breaks or the tab is hidden. Says whether it ended. */
async function stream(progress: Progress, changed: () => void, leaving: AbortSignal): Promise<boolean> {
  const { id } = progress.run;
  const over = new AbortController();
  const signal = AbortSignal.any([leaving, over.signal]);
  const journal = new EventSource(runPath(id, `/events?after=${progress.events.at(-1)?.seq ?? 0}`));
  let pictures: EventSource | undefined;
  const showFrame = (frame: string): void => {
    progress.frame = frame;
    changed();
  };
  const watch = (): void => {
    if (progress.run.status !== "running" || (pictures && pictures.readyState !== EventSource.CLOSED)) return;
    const source = new EventSource(runPath(id, "/live"));
    source.addEventListener("frame", ({ data }) => showFrame(`data:image/jpeg;base64,${data}`));
    source.addEventListener("hidden", () => showFrame(""));
    source.addEventListener("end", () => source.close());
    pictures = source;
  };
  let asked = 0;
  const refresh = async (): Promise<void> => {
    const turn = ++asked;
    const run = await get<Run>(runPath(id), signal).catch(() => over.abort());
    if (!run || turn !== asked || signal.aborted) return;
    if (ended(run)) return over.abort();
    if (run.status !== progress.run.status || run.question?.seq !== progress.run.question?.seq) tell("changed");
    progress.run = run;
    watch();
    changed();
  };
  let finished = false;
  journal.onmessage = ({ data }) => {
    const event: JournalEvent = JSON.parse(data);
    finished = event.kind === "run_finished";
    if (finished) return over.abort();
    if (event.kind === "run_started") progress.events = [];
    progress.events.push(event);
    if (turningPoints.has(event.kind)) void refresh();
    changed();
  };
  journal.onerror = () => over.abort();
  // The run may have turned since it was read, with an event that the journal already had.
  journal.onopen = refresh;
  document.addEventListener("visibilitychange", () => over.abort(), { signal });
  watch();
  // A place in the queue changes without an event.
  for (await pause(2000, signal); !signal.aborted; await pause(2000, signal)) void refresh();
  journal.close();
  pictures?.close();
  return finished;
}

export async function follow(progress: Progress, changed: () => void, signal: AbortSignal): Promise<void> {
  while (!ended(progress.run)) {
    if (document.hidden || !(await stream(progress, changed, signal)))
      await pause(document.hidden ? 2000 : 500, signal);
    Object.assign(progress, await load(progress.run.id, signal));
    changed();
  }
  tell("changed");
}
