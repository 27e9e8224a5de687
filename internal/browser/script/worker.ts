// Runs in each worker, where there is no isolated world to ask the probe from.

import "./worker-timers";
import { ask, type Timers } from "./probe-channel";
import { later } from "./timers";

Object.defineProperty(globalThis, Symbol.for("errand:worker"), {
  value: {
    begin: (): Timers => ask("begin"),
    saved: (): Timers => ask("saved"),
    /** It answers in a task of its own, and so after the messages that were posted to the worker before. */
    timers: (): Promise<Timers> => new Promise((resolve) => later(() => resolve(ask("timers")))),
  },
});
