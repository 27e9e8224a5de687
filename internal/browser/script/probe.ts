// Runs in the page's own world, to tell the timers that an action starts from
// clocks and polls. Every timer still fires when and as it would have. Pages
// replace built-ins, so it uses only those that it took before the page ran.

import { answer, question } from "./probe-channel";

interface Timer {
  due: number;
  action: number;
  repeating: boolean;
  /** How many timers stand between an input and this one; Infinity if none led to it. */
  remove: number;
  ticked: number;
}

const { apply } = Reflect;
const now = performance.now.bind(performance);
const source = Function.prototype.toString;
const dispatch = dispatchEvent.bind(window);
const Message = CustomEvent;

const timers: Record<number, Timer> = Object.create(null);
/** How often each callback has fired, with one delay, since the last input. */
const firings: Record<string, number> = Object.create(null);
let action = 0;
let running: Timer | undefined;
let input: Event | undefined;
let inputAt = Number.NEGATIVE_INFINITY;

// Requests carry the names on the stack that sent them, and so tell that a poll did.
const callers = {
  errandRepeatingTimer: (callback: () => void, self: Window, args: unknown[]): void => apply(callback, self, args),
};

/** A debounce may feed another of the same length, and short timers come in chains for many reasons, so it takes more of them to make a clock. */
const chainLength = (delay: number): number => (delay < 100 ? 8 : 2);

function wrap(native: typeof setTimeout, interval: boolean): typeof setTimeout {
  return new Proxy(native, {
    apply(target, self, args: unknown[]): number {
      const callback = args[0];
      if (typeof callback !== "function") return apply(target, self, args);
      const delay = typeof args[1] === "number" && args[1] > 0 ? args[1] : 0;
      const key = `${delay} ${apply(source, callback, [])}`;
      const handling = input !== undefined && input.eventPhase !== 0;
      const again = (firings[key] ?? 0) >= chainLength(delay);
      const timer: Timer = {
        due: now() + delay,
        action,
        repeating: interval || (!handling && (again || running?.repeating === true)),
        // Frameworks start their timers in effects, a moment after the event.
        remove: handling ? 0 : running ? running.remove + 1 : now() - inputAt < 100 ? 0 : Number.POSITIVE_INFINITY,
        ticked: 0,
      };
      args[0] = function (this: Window, ...rest: unknown[]): void {
        if (interval) timer.due = now() + delay;
        else delete timers[id];
        timer.ticked = now();
        firings[key] = (firings[key] ?? 0) + 1;
        running = timer;
        try {
          if (timer.repeating) callers.errandRepeatingTimer(callback as () => void, this, rest);
          else apply(callback, this, rest);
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

// Copying changes nothing that can be seen.
let copiedIn = -1;
const noteCopy = (): void => {
  copiedIn = action;
};
addEventListener("copy", noteCopy, true);
if ("Clipboard" in window) {
  Clipboard.prototype.writeText = new Proxy(Clipboard.prototype.writeText, {
    apply(target, self, args: [string]): Promise<void> {
      noteCopy();
      return apply(target, self, args);
    },
  });
}

// A page may wait a frame or two before it draws. One that asks for frame after frame is animating.
const longestWait = 4;
const awaitedFrames: Record<number, true> = Object.create(null);
let frameDepth = 0;
window.requestAnimationFrame = new Proxy(requestAnimationFrame, {
  apply(target, self, args: [FrameRequestCallback]): number {
    const [callback, depth] = [args[0], frameDepth + 1];
    if (typeof callback !== "function") return apply(target, self, args);
    const id: number = apply(target, self, [
      function (this: Window, time: number): void {
        delete awaitedFrames[id];
        frameDepth = depth;
        try {
          apply(callback, this, [time]);
        } finally {
          frameDepth = 0;
        }
      },
    ]);
    if (depth <= longestWait && now() - inputAt < 100) awaitedFrames[id] = true;
    return id;
  },
});
window.cancelAnimationFrame = new Proxy(cancelAnimationFrame, {
  apply(target, self, args: [number]): void {
    delete awaitedFrames[args[0]];
    apply(target, self, args);
  },
});

window.setTimeout = wrap(setTimeout, false);
window.setInterval = wrap(setInterval, true);
window.clearTimeout = forgetting(clearTimeout);
window.clearInterval = forgetting(clearInterval);

for (const type of [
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
]) {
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
  for (const id in timers) {
    const timer = timers[id];
    if (!timer) continue;
    const left = `${timer.due > now() ? (timer.due - now()) | 0 : 0},`;
    if (timer.repeating) {
      repeating += left;
      if (timer.ticked < inputAt) overdue += left;
      continue;
    }
    if (asked === "saved" && timer.action === action) timer.remove = Number.POSITIVE_INFINITY;
    if (timer.action === action) started += left;
    if (timer.remove < 4) deferred += left;
  }
  let drawing = "";
  if (now() - inputAt < 200) for (const id in awaitedFrames) drawing = id;
  dispatch(
    new Message(answer, {
      detail: `${started};${deferred};${repeating};${overdue};${copiedIn === action ? 1 : ""};${drawing}`,
    }),
  );
});
