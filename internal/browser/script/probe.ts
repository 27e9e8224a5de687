// Runs in the page's own world, to see what an isolated world cannot: timers, copying and requests for frames.

import "./probe-reports";
import { currentAction, page, sinceInput } from "./timers";

const { apply } = Reflect;

// Copying changes nothing that can be seen.
const noteCopy = (): void => {
  page.copiedIn = currentAction();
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
const { pendingFrames } = page;
let frameDepth = 0;
window.requestAnimationFrame = new Proxy(requestAnimationFrame, {
  apply(target, self, args: [FrameRequestCallback]): number {
    const [callback, depth] = [args[0], frameDepth + 1];
    if (typeof callback !== "function") return apply(target, self, args);
    const id: number = apply(target, self, [
      function (this: Window, time: number): void {
        delete pendingFrames[id];
        frameDepth = depth;
        try {
          apply(callback, this, [time]);
        } finally {
          frameDepth = 0;
        }
      },
    ]);
    pendingFrames[id] = depth <= longestWait && sinceInput() < 100;
    return id;
  },
});
window.cancelAnimationFrame = new Proxy(cancelAnimationFrame, {
  apply(target, self, args: [number]): void {
    delete pendingFrames[args[0]];
    apply(target, self, args);
  },
});
