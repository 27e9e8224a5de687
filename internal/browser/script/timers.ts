// Runs in the page's own world and in workers, to tell the timers that an action starts
// from clocks and polls. Every timer still fires when and as it would have. Pages
// replace built-ins, so it uses only those that it took before the page ran.

import { answer, never, question } from "./probe-channel";

interface Timer {
  due: number;
  action: number;
  repeating: boolean;
  /** How many timers stand between an input and this one; Infinity if none led to it. */
  depth: number;
  /** Whether an input led to it, however long ago. */
  byInput: boolean;
  ticked: number;
}

const { apply } = Reflect;
const now = performance.now.bind(performance);
const source = Function.prototype.toString;
const dispatch = dispatchEvent.bind(globalThis);
const Message = CustomEvent;
/** A setTimeout that is not counted. */
export const later = setTimeout.bind(globalThis);

const timers: Record<number, Timer> = Object.create(null);
/** How often each callback has fired, with one delay, since the last input. */
const firings: Record<string, number> = Object.create(null);
let action = 0;
let running: Timer | undefined;
let input: Event | undefined;
let inputAt = Number.NEGATIVE_INFINITY;

/** What only a page has: the action in which it last copied something, and the frames to come, each with whether input asked for it. */
export const page = { copiedIn: -1, pendingFrames: Object.create(null) as Record<number, boolean> };
/** Whether the page has ever begun work whose end cannot be seen, such as a timer that is given source text. */
let hasUnseenWork = false;
export const noteUnseenWork = (): void => {
  hasUnseenWork = true;
};
export const currentAction = (): number => action;
export const sinceInput = (): number => now() - inputAt;

type Caller = (callback: () => void, self: unknown, args: unknown[]) => void;

// Requests carry the names on the stack that sent them, and so tell what kind of timer did.
const callers: Record<"errandClock" | "errandEarlierInput" | "errandOwnInput", Caller> = {
  errandClock: (callback, self, args) => apply(callback, self, args),
  errandEarlierInput: (callback, self, args) => apply(callback, self, args),
  errandOwnInput: (callback, self, args) => apply(callback, self, args),
};

function callerOf({ repeating, byInput, action: startedIn }: Timer): Caller {
  if (repeating || (!byInput && startedIn !== action)) return callers.errandClock;
  if (!byInput) return apply;
  return startedIn === action ? callers.errandOwnInput : callers.errandEarlierInput;
}

/** A debounce may feed another of the same length, and short timers come in chains for many reasons, so it takes more of them to make a clock. */
const chainLength = (delay: number): number => (delay < 100 ? 8 : 2);

function wrap(native: typeof setTimeout, interval: boolean): typeof setTimeout {
  return new Proxy(native, {
    apply(target, self, args: unknown[]): number {
      const callback = args[0];
      hasUnseenWork ||= typeof callback === "string";
      if (typeof callback !== "function") return apply(target, self, args);
      const delay = typeof args[1] === "number" && args[1] > 0 ? args[1] : 0;
      const key = `${delay} ${apply(source, callback, [])}`;
      const handling = input !== undefined && input.eventPhase !== 0;
      const again = (firings[key] ?? 0) >= chainLength(delay);
      // Frameworks start their timers in effects, a moment after the event.
      const depth = handling ? 0 : running ? running.depth + 1 : sinceInput() < 100 ? 0 : Number.POSITIVE_INFINITY;
      const timer: Timer = {
        due: now() + delay,
        action,
        repeating: interval || (!handling && (again || running?.repeating === true)),
        depth,
        byInput: depth < Number.POSITIVE_INFINITY,
        ticked: 0,
      };
      args[0] = function (this: unknown, ...rest: unknown[]): void {
        if (interval) timer.due = now() + delay;
        else delete timers[id];
        timer.ticked = now();
        firings[key] = (firings[key] ?? 0) + 1;
        running = timer;
        try {
          callerOf(timer)(callback as () => void, this, rest);
        } finally {
          running = undefined;
        }
      };
      const id: number = apply(target, self, args);
      timers[id] = timer;
      return id;
    },
  });
}

function forgetting(native: typeof clearTimeout): typeof clearTimeout {
  return new Proxy(native, {
    apply(target, self, args: [number]): void {
      if (typeof args[0] === "number") delete timers[args[0]];
      apply(target, self, args);
    },
  });
}

globalThis.setTimeout = wrap(setTimeout, false);
globalThis.setInterval = wrap(setInterval, true);
globalThis.clearTimeout = forgetting(clearTimeout);
globalThis.clearInterval = forgetting(clearInterval);

// To a worker, a message from its page is what input is to the page.
const inputs =
  "document" in globalThis
    ? [
        "pointerdown",
        "mousedown",
        "mouseup",
        "click",
        "keydown",
        "keyup",
        "beforeinput",
        "input",
        "change",
        "submit",
        "drop",
      ]
    : ["message"];
for (const type of inputs) {
  addEventListener(
    type,
    (event) => {
      if (!event.isTrusted) return;
      if (!input || input.eventPhase === 0) input = event;
      inputAt = now();
    },
    true,
  );
}

addEventListener(question, (event) => {
  const asked = (event as CustomEvent<string>).detail;
  if (asked === "begin") {
    action++;
    for (const key in firings) if ((firings[key] ?? 0) <= chainLength(Number.parseFloat(key))) delete firings[key];
  }
  let [started, deferred, repeating, overdue] = ["", "", "", ""];
  let next = hasUnseenWork ? 0 : never;
  for (const id in timers) {
    const timer = timers[id];
    if (!timer) continue;
    const due = timer.due > now() ? (timer.due - now()) | 0 : 0;
    if (due < next) next = due;
    const left = `${due},`;
    if (timer.repeating) {
      repeating += left;
      if (timer.ticked < inputAt) overdue += left;
      continue;
    }
    if (asked === "saved" && timer.action === action) timer.depth = Number.POSITIVE_INFINITY;
    if (timer.action === action) started += left;
    if (timer.depth < 4) deferred += left;
  }
  let drawing = "";
  for (const id in page.pendingFrames) {
    next = 0;
    if (page.pendingFrames[id] && sinceInput() < 200) drawing = id;
  }
  dispatch(
    new Message(answer, {
      detail: `${started};${deferred};${repeating};${overdue};${page.copiedIn === action ? 1 : ""};${drawing};${next}`,
    }),
  );
});
